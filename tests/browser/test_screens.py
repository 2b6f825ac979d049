"""Every screen, with twenty combatants and the most awkward names."""

import pytest
from playwright.sync_api import expect

from tests.browser.crowd import CROWD, LONGEST, MARKUP, UNBROKEN
from tests.browser.helpers import PHONE, PHONE_ON_ITS_SIDE, TV, deal, party

OUT_OF_SIGHT = """([selector, scroll]) => [...document.querySelectorAll(selector)]
    .filter((each) => {
        const list = each.closest("[data-fit]");
        if (scroll && ["auto", "scroll"].includes(getComputedStyle(list).overflowY)) {
            list.scrollBy(0, each.getBoundingClientRect().top - list.getBoundingClientRect().top);
        }
        const box = each.getBoundingClientRect();
        const room = list.getBoundingClientRect();
        return box.bottom > Math.min(room.bottom, innerHeight) + 4 || box.right > room.right + 4;
    })
    .map((each) => each.textContent)"""

NOTES_PLAYED = """() => {
    const pitches = [];
    window.OscillatorNode = class extends OscillatorNode {
        constructor(audio, note) { super(audio, note); pitches.push(note.frequency); }
    };
    return pitches;
}"""


def expect_in_sight(screen, selector, *, scroll=False):
    """With `scroll`, each may be scrolled to: a phone does that, rather than cut a name short."""
    assert screen(selector).count() > 0
    screen.page.evaluate("document.fonts.ready")
    assert screen.page.evaluate(OUT_OF_SIGHT, [selector, scroll]) == []
    screen.check()


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE, TV], ids=["phone", "sideways", "tv"])
def test_the_players_page_holds_a_crowd(service, visit, size):
    service.do("set_party", party=CROWD | {"rules": "chaos-2"})
    players = visit(service, "/", size)
    expect(players(".seat")).to_have_count(20)
    expect_in_sight(players, ".seat", scroll=size is not TV)

    deal(service, **{LONGEST: "2S", UNBROKEN: "2H", MARKUP: "2D", "Ana": "2C"})
    service.do("deal_for_me")
    while LONGEST not in service.do("next")["now"]:
        pass
    expect(players(".now .names bdi")).to_have_text([LONGEST, UNBROKEN, MARKUP, "Ana"])
    expect_in_sight(players, ".names bdi")
    expect_in_sight(players, ".order .row", scroll=size is not TV)
    expect(players("img")).to_have_count(0)


def test_now_and_next_are_large_on_a_phone(service, visit):
    service.do("set_party", party=party("Brannoch", "Ana"))
    deal(service, Brannoch="KS", Ana="4H")
    players = visit(service, "/")
    expect(players(".now bdi")).to_have_text("Brannoch")
    size_of = "(name) => parseFloat(getComputedStyle(name).fontSize)"
    assert players(".now bdi").evaluate(size_of) >= 56
    assert players(".next bdi").evaluate(size_of) >= 44


def test_every_screen_of_the_gms_page_holds_a_crowd(service, visit):
    service.do("set_party", party=CROWD)
    service.do("deal_for_me")
    service.do("add_effect", name=UNBROKEN, label=UNBROKEN, rounds=10)
    service.do("save_party", name=UNBROKEN)
    service.do("save_group", name=UNBROKEN, combatants=["Orc 1"])
    gm = visit(service, "/gm")
    walks = [
        *([UNBROKEN, sheet, "Close"] for sheet in ("Set card", "Effect", "Edit")),
        *(["Ana", sheet, "Close"] for sheet in ("Swap", "Move")),
        [LONGEST, "More", "Bring in a foe", "More", "Close"],
        ["party", "D&D", "Close", "Save these foes", "Close", f"Start {UNBROKEN}", "Close"],
        [f"Open {UNBROKEN}", "Edit Orc 1", "Close", "Close"],
        ["table", "log", "fight"],
    ]
    for label in (label for walk in walks for label in walk):
        gm.tap(label)
        gm.check()
        for always_there in "Undo", "Start":
            expect(gm.control(always_there)).to_be_in_viewport(ratio=1)
    expect(gm("img")).to_have_count(0)


def test_the_gms_list_follows_the_turn(service, visit):
    service.do("set_party", party=CROWD)
    service.do("deal_for_me")
    gm = visit(service, "/gm")
    for _ in range(15):
        service.do("next")
    gm.catch_up(service)
    expect(gm(".row[data-state=now]")).to_be_in_viewport(ratio=1)


def test_sound_is_on_request_and_a_cheer_is_not_a_dread(service, visit):
    service.do("set_party", party=party("Ana", "Bo", Orc={"side": "foe"}))
    players = visit(service, "/")
    played = players.page.evaluate_handle(NOTES_PLAYED)

    def heard_for(name, signal):
        before = len(played.json_value())
        deal(service, **{name: "RJ"})
        expect(players(f".flourish.{signal}")).to_contain_text(name)
        service.do("undo")
        expect(players(".flourish")).to_have_count(0)
        return played.json_value()[before:]

    expect(players(".deal")).to_be_visible()
    assert heard_for("Bo", "cheer") == []
    players.tap("Sound")
    assert min(heard_for("Ana", "cheer")) > max(heard_for("Orc", "dread"))


def test_a_joker_that_is_taken_back_is_cheered_no_longer(service, visit):
    service.do("set_party", party=party("Ana", "Bo"))
    players = visit(service, "/")
    expect(players(".deal")).to_be_visible()
    players.stop_the_clock()
    deal(service, Ana="RJ")
    players.page.wait_for_selector(".card.joker")
    players.page.clock.run_for(10)
    expect(players(".flourish")).to_be_visible()
    service.do("undo")
    expect(players(".flourish")).to_have_count(0)


def test_reduced_motion_shows_a_chaos_order_at_once_and_still(service, visit):
    service.do("set_party", party=party("Ana", "Bo", rules="chaos-2"))
    players = visit(service, "/", motion=False)
    expect(players(".deal")).to_be_visible()
    players.stop_the_clock()
    deal(service, Ana="9S", Bo="9H")
    expect(players(".banner")).to_be_visible()
    assert players.page.evaluate("document.getAnimations().length") == 0
