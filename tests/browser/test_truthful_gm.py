"""The GM's page loses nothing that is typed, gives no secret away, and shows what is so."""

from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, combatant, deal, party
from tests.service.helpers import serving, until
from tests.store.helpers import full_disk

FOE = {"side": "foe"}


def start_a_fight(service):
    service.do("set_party", party=party("Ana", "Bo", Orc=FOE))
    deal(service, Ana="KS", Bo="9H", Orc="4C")
    service.do("next")


def names(service):
    return [who["name"] for who in service.gm_state()["combatants"]]


def test_an_edit_reaches_its_combatant_whatever_another_device_did_meanwhile(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.tap("Bo")

    def overtake(route):
        service.do("edit", name="Bo", changes={"name": "Bob"})
        service.do("edit", name="Ana", changes={"name": "Bo"})
        route.continue_()

    gm.page.route("**/api/gm/commands", overtake, times=1)
    gm.tap("Down")
    assert [combatant(service, name)["condition"] for name in ("Bob", "Bo")] == ["down", "up"]


def test_letters_typed_while_the_table_answers_are_kept(service, visit):
    service.do("set_party", party=party("Ana"))
    gm = visit(service, "/gm#party")
    gm.slow_the_link(250)
    gm.page.get_by_label("A player’s name").press_sequentially("Brannoch\nSeraphina\n", delay=40)
    gm.settle()
    assert names(service) == ["Ana", "Brannoch", "Seraphina"]

    gm.tap("Edit Ana")
    gm.page.get_by_label("Name", exact=True).focus()
    gm.page.keyboard.type("Ann\nabella Lee", delay=40)
    gm.page.keyboard.press("Escape")
    gm.settle()
    assert names(service)[0] == "Annabella Lee"


def test_an_effect_that_is_typed_but_not_confirmed_is_not_dropped(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Ana", "Effect")
    gm.page.get_by_label("Effect", exact=True).fill("Hexed")
    expect(gm(".lengths")).to_have_count(1)
    gm.tap("Hexed for 3", "Bo", "Effect")
    gm.page.get_by_label("Effect", exact=True).fill("Marked")
    gm.tap("Close")
    expect(gm(".toast")).to_contain_text("“Marked” was not added.")
    gm.tap("Add")
    expect(gm(".effect")).to_have_text(["Hexed3", "Marked"])


def test_a_secret_effect_stays_secret_on_the_quick_list(service, visit):
    start_a_fight(service)
    service.do("add_effect", name="Ana", label="Thrall", rounds=1, secret=True)
    gm = visit(service, "/gm")
    gm.tap("Ana", "Effect", "Thrall for 5", "Bo", "Effect", "Thrall for 2")
    expect(gm(".effect.secret")).to_have_text(["Thrall5", "Thrall2"])
    assert [who["effects"] for who in service.state()["combatants"]] == [[], [], []]


def test_every_screen_says_when_nothing_is_being_saved(visit, tmp_path):
    with serving(data=tmp_path) as service:
        gm = visit(service, "/gm", SMALL_PHONE)
        with full_disk():
            start_a_fight(service)
            for screen in "Ana", "Close", "party", "table", "log", "More":
                gm.tap(screen)
                expect(gm(".not-saved")).to_be_in_viewport(ratio=0.99)
        gm.close()


def test_a_joker_has_no_colour_until_that_is_known(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    service.do("see", zones=[{"zone": 1, "cards": ["RJ"], "guessed": ["RJ"]}])
    gm = visit(service, "/gm")
    card = gm(".row", "Ana").locator(".card")
    expect(card).to_have_attribute("aria-label", "Joker")
    gm.tap("Card for Ana", "Black Joker")
    expect(card).to_have_attribute("aria-label", "Black Joker")


def test_did_not_answer_goes_once_the_table_is_heard_again(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.page.route("**/api/gm/commands", lambda route: route.abort())
    gm.tap("Next")
    expect(gm(".toast.refusal")).to_contain_text("did not answer")
    service.do("next")
    expect(gm(".toast.refusal")).to_have_count(0)
    gm.expect_failed_requests("ERR_")


def test_a_move_is_made_for_the_turn_whose_row_was_tapped(service, visit):
    service.do("set_party", party=party("Ana", rules="dragonbane", Troll={"turns": 3, **FOE}))
    deal(service, Ana="AH", Troll="3H 5H 9H")
    service.do("next")
    gm = visit(service, "/gm")

    def tap_in_turn(turn, label):
        gm.page.get_by_label("Troll", exact=True).nth(turn - 1).tap()
        gm.tap(label)

    def troll():
        turns = (who for slot in service.state()["slots"] for who in slot["members"])
        return {who["card"]: who["state"] for who in turns if who["name"] == "Troll"}

    tap_in_turn(3, "Parry or dodge")
    assert troll() == {"3H": "next", "5H": "ready", "9H": "acted"}
    tap_in_turn(2, "Act now")
    assert troll()["5H"] == "now"


def test_after_a_restart_the_highlighted_choice_is_to_carry_on(visit, tmp_path):
    with serving(data=tmp_path) as service:
        start_a_fight(service)
    with serving(data=tmp_path) as service:
        gm = visit(service, "/gm")
        expect(gm(".notice .primary")).to_have_text("Carry on")
        gm.tap("More", "Restart with these foes")
        assert (names(service), service.state()["phase"]) == (["Ana", "Bo", "Orc"], "dealing")
        gm.tap("More", "End the fight")
        assert (names(service), service.state()["resting"]) == (["Ana", "Bo"], True)
        gm.close()


def test_an_encounter_that_starts_hidden_shows_at_once(service, visit):
    start_a_fight(service)
    service.do("save_group", name="Cave", combatants=["Orc"])
    service.do("end_fight")
    gm = visit(service, "/gm", SMALL_PHONE)
    gm.tap("Cave", "Start hidden")
    for shown in gm(".notice", "Hidden from the players: Orc"), gm.control("Reveal", of="Orc"):
        expect(shown).to_be_in_viewport(ratio=0.99)


def test_the_swap_sheet_closes_after_a_swap_and_with_its_round(service, visit):
    start_a_fight(service)
    gm = visit(service, "/gm")
    gm.tap("Bo", "Swap", "Orc")
    expect(gm(".sheet")).to_have_count(0)
    gm.tap("Bo", "Swap", "Next", "Next", "End round")
    expect(gm(".sheet")).to_have_count(0)


def test_two_typed_cards_are_exchanged_in_one_step(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    deal(service, Ana="KS", Bo="9H")
    gm = visit(service, "/gm")
    gm.tap("Card for Bo", "King of spades")
    assert service.state()["cards"] == {"Ana": "9H", "Bo": "KS"}
    expect(gm(".toast")).to_contain_text("Bo and Ana exchanged cards.")
    gm.tap("Undo")
    assert service.state()["cards"] == {"Ana": "KS", "Bo": "9H"}


def test_an_absent_foe_is_brought_back_from_either_tab(service, visit):
    away = {"absent": True, **FOE}
    service.do("set_party", party=party("Ana", Orc=away, Ogre=away))
    gm = visit(service, "/gm")
    expect(gm(".row .state", "Absent")).to_have_count(2)
    gm.tap("Orc", "Here again", "party", "Edit Ogre", "Absent")
    until(lambda: len(service.state()["combatants"]) == 3)


def test_rare_traits_and_zones_are_out_of_sight_until_wanted(service, visit):
    service.do("set_party", party=party("Ana", Bo={"minor_drawbacks": 1}))
    gm = visit(service, "/gm#party")
    gm.tap("Edit Ana")
    expect(gm.control("Alert")).to_be_visible()
    for rare in gm(".field", "Minor drawbacks"), gm(".zones"):
        expect(rare).to_be_hidden()
    gm.tap("Close", "Edit Bo", "Minor drawbacks: less")
    expect(gm(".field", "Minor drawbacks")).to_be_visible()
