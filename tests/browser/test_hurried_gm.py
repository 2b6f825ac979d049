"""The GM's page under a hurried thumb: double taps, slow links, mistaps and Undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import LAPTOP, SMALL_PHONE, deal, party

FOE = {"side": "foe"}
COVERED_BY_THE_TOAST = """() => {
    const toast = document.querySelector(".toast");
    const foot = toast.getBoundingClientRect().bottom;
    return [...document.querySelectorAll("nav, .list, .sheet, .thumb-bar")]
        .filter((each) => each.getBoundingClientRect().top < foot - 1)
        .map((each) => each.className);
}"""


def start_a_fight(service, rules="swade"):
    service.do("set_party", party=party("Ana", "Bo", "Cy", "Di", rules=rules))
    deal(service, Ana="KS", Bo="9H", Cy="7C", Di="5D")
    service.do("next")


def steps(service):
    return [line["text"] for line in service.gm_state()["log"] if not line["undone"]]


def hands(service):
    return {who["name"]: " ".join(who["hand"]) for who in service.gm_state()["combatants"]}


@pytest.mark.parametrize("apart_ms", [60, 300])
def test_a_double_tap_does_one_thing_whatever_slides_under_it(service, visit, apart_ms):
    start_a_fight(service)
    service.do("hold", name="Ana")
    service.do("hold", name="Bo")
    service.do("add", combatants=[{"name": "Orc", **FOE}])
    service.do("save_group", name="Patrol", combatants=["Orc"])
    gm = visit(service, "/gm")
    for *first, last in (
        ["Type the cards", "2 of clubs"],
        ["Step in"],
        ["Next"],
        ["Di", "Effect", "Prone for 3"],
        ["Di", "Out"],
        ["Bring in a foe", "Patrol"],
    ):
        gm.tap(*first)
        before = steps(service)
        gm.tap_quickly(last, apart_ms=apart_ms)
        assert steps(service)[1:] == before, last
        expect(gm(".sheet, .toast")).to_have_count(0)
    gm.tap_quickly("Undo", apart_ms=apart_ms)
    assert steps(service) == before


def test_a_deliberate_second_tap_counts(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.control("Next").tap()
    gm.control("Next").tap()
    gm.settle()
    assert service.state()["now"] == ["Cy"]


def test_a_next_just_after_someone_else_ended_the_turn_skips_nobody(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.catch_up(service)
    gm.stop_the_clock()
    service.table.do({"type": "next"}, by="button")
    gm.catch_up(service)
    expect(gm.control("Next")).to_be_disabled()
    gm.page.clock.resume()
    gm.tap("Next")
    assert service.state()["now"] == ["Cy"]


def test_an_undo_may_follow_a_mistap_that_is_still_on_its_way(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    waiting = []
    gm.page.route("**/api/gm/commands", lambda route: waiting.append(route), times=1)
    gm.control("Hold").tap()
    gm.control("Undo").tap()
    waiting[0].continue_()
    gm.settle()
    assert service.gm_state()["redo"] == "Ana: on hold"


def test_a_tap_is_dropped_if_the_control_changed_under_the_finger(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.control("Hold").dispatch_event("pointerdown")
    gm.control("Next").dispatch_event("click", {"detail": 1})
    gm.settle()
    assert service.state()["now"] == ["Ana"]


def test_quick_taps_on_a_stepper_all_count_on_a_slow_link(service, visit):
    service.do("set_party", party=party("Ana", Rats={"count": 9, **FOE}))
    gm = visit(service, "/gm")
    gm.slow_the_link(150)
    gm.tap_quickly("Rats: one fewer", times=5)
    assert service.state()["combatants"][1]["count"] == 4
    gm.tap("Rats", "Edit")
    gm.tap_quickly("How many: more", times=5)
    assert service.state()["combatants"][1]["count"] == 9


def test_a_late_answer_never_overwrites_newer_state(service, visit):
    start_a_fight(service)
    service.do("pause_camera", paused=True)
    gm = visit(service, "/gm")

    def answer_late(route):
        answer = service.post("/api/gm/commands", route.request.post_data_json)
        expect(gm(".mat-status")).not_to_have_text("Paused")
        service.do("pause_camera", paused=True)  # It changes the state, but not the revision.
        expect(gm(".mat-status")).to_have_text("Paused")
        route.fulfill(json=answer.json)

    gm.page.route("**/api/gm/commands", answer_late)
    gm.tap("Resume")
    assert gm(".mat-status").inner_text() == "Paused"


def test_typed_cards_go_to_the_right_hand_after_an_undo(service, visit):
    service.do("set_party", party=party("Ana", "Bo", "Cy", rules="swade"))
    gm = visit(service, "/gm")
    gm.tap("Type the cards", "4 of spades", "5 of spades", "Undo", "Undo")
    expect(gm(".sheet h2")).to_have_text("Card for Ana")
    gm.tap("9 of spades", "8 of spades", "Undo", "7 of spades", "6 of spades")
    assert hands(service) == {"Ana": "9S", "Bo": "7S", "Cy": "6S"}
    expect(gm(".sheet")).to_have_count(0)


def test_undoing_the_last_typed_card_asks_for_it_again(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="swade"))
    gm = visit(service, "/gm")
    gm.tap("Type the cards", "4 of spades", "5 of spades", "Start", "Undo")
    expect(gm(".sheet")).to_have_count(0)
    gm.tap("Undo", "6 of spades")
    assert hands(service) == {"Ana": "4S", "Bo": "6S"}


def test_the_picker_says_why_another_card_is_owed(service, visit):
    service.do("set_party", party=party(Cy={"dex": -1}, Orcs=FOE))
    gm = visit(service, "/gm")
    gm.tap("Type the cards", "King of hearts")
    expect(gm(".sheet header")).to_contain_text("Card for CyMust throw back the King")
    gm.tap("9 of spades")
    expect(gm(".sheet header")).to_have_text("Card for Orcs")


def test_no_card_is_taken_until_the_table_has_said_whose_is_next(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="swade"))
    gm = visit(service, "/gm")
    gm.tap("Type the cards")
    gm.slow_the_link(400)
    gm.control("4 of spades").tap()
    gm.tap("9 of hearts")
    assert hands(service) == {"Ana": "4S", "Bo": "9H"}


def test_a_sheet_stays_with_its_combatant_or_closes(service, visit):
    start_a_fight(service)
    service.do("remove", name="Cy")
    service.do("add", combatants=[{"name": "Orc", **FOE}])
    gm = visit(service, "/gm")
    gm.tap("Bo")
    service.do("edit", name="Bo", changes={"name": "Bob"})
    service.do("edit", name="Ana", changes={"name": "Bo"})
    gm.catch_up(service)
    expect(gm(".sheet h2")).to_have_text("Bob")
    gm.tap("Undo", "Undo")
    expect(gm(".sheet h2")).to_have_text("Bo")
    gm.tap("Close", "Orc", "Undo")
    expect(gm(".sheet")).to_have_count(0)


def test_a_newcomer_with_no_card_stays_in_view_in_a_long_order(service, visit):
    service.do("set_party", party=party(*(f"Hero {n}" for n in range(11)), rules="swade"))
    for rank, name in zip("AKQJ9876543", hands(service), strict=True):
        service.do("set_card", name=name, card=f"{rank}S")
    service.do("next")
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("More", "Bring in a foe", "Bring in", *["Next"] * 5)
    for shown in gm(".needs .hint", "Foe"), gm(".row[data-state=now]"):
        expect(shown).to_be_in_viewport(ratio=0.99)
    gm.tap(*["Next"] * 5)
    expect(gm.control("End round")).to_contain_text("without Foe")
    gm.tap("party")
    expect(gm("nav .needing")).to_have_text("Fight")
    gm.tap("fight", "Type the cards", "2 of spades")
    assert hands(service)["Foe"] == "2S"
    expect(gm(".needs")).to_be_hidden()


def test_toasts_and_refusals_cover_nothing_and_a_toast_moves_nothing(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Next", "Card for Bo")
    before = gm(".deck").bounding_box()
    gm.tap("Undo")
    assert gm.page.evaluate(COVERED_BY_THE_TOAST) == []
    assert gm(".deck").bounding_box() == before
    refusal = {"status": 409, "json": {"error": "That cannot be done just now. " * 4}}
    gm.page.route("**/api/gm/commands", lambda route: route.fulfill(**refusal))
    gm.tap("Queen of spades")
    expect(gm(".toast.refusal")).to_be_visible()
    assert gm.page.evaluate(COVERED_BY_THE_TOAST) == []
    gm.expect_failed_requests("409")


def test_the_first_back_after_a_sheet_goes_back(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.tap("log", "More", "Close", "More", "Bring in a foe", "Close")
    gm.page.wait_for_function("() => !history.state")
    gm.page.go_back()
    expect(gm("nav [aria-current]")).to_have_text("Fight")


def test_the_log_goes_back_to_the_beginning(service, visit):
    start_a_fight(service)
    for number in range(60):
        service.do("edit", name="Ana", changes={"count": number + 2})
    gm = visit(service, "/gm#log")
    expect(gm(".log li").last).to_contain_text("The table is set")
    gm.tap("Next")
    expect(gm(".log li").first).to_contain_text("Now: Bo")
    expect(gm(".log li").last).to_contain_text("The table is set")


def test_a_clicker_runs_the_fight(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm#party", LAPTOP)
    gm.control("Hold").click()
    gm.control("Undo").click()
    for key, now in (
        ("Space", "Bo"),
        ("ArrowRight", "Cy"),
        ("PageUp", "Bo"),
        ("PageDown", "Cy"),
        ("ArrowLeft", "Bo"),
        ("ArrowUp", "Ana"),
        ("ArrowDown", "Bo"),
    ):
        gm.settle()
        gm.page.keyboard.press(key)
        expect(gm(".row[data-state=now] bdi")).to_have_text(now)


def test_keys_that_bounce_or_are_typed_skip_no_turn(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm", LAPTOP)
    gm.catch_up(service)
    gm.page.keyboard.down("PageDown")
    gm.settle()
    gm.page.keyboard.down("PageDown")
    gm.tap("Bring in a foe")
    gm.page.keyboard.press("ArrowDown")
    gm.page.get_by_label("Name", exact=True).press_sequentially("Old Orc")
    gm.settle()
    assert service.state()["now"] == ["Bo"]


def test_a_laptop_shows_the_order_beside_every_tab(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm#table", LAPTOP)
    order, tab = gm(".order").bounding_box(), gm("main").bounding_box()
    assert order["x"] + order["width"] <= tab["x"]
    assert order["width"] + tab["width"] > 0.95 * LAPTOP["width"]
