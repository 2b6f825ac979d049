"""What the players' page shows, on screens from the smallest phone to a TV."""

import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from firmware_host import web
from tests.browser.crowd import ARABIC, HEBREW, LONG_NAMES, long_names
from tests.browser.helpers import deal, party
from vision.tracking import LaidCard, Reading, Watcher

SMALL_PHONE, SIDEWAYS, TABLET, TV = SIZES = [(320, 568), (667, 331), (1024, 768), (1920, 1080)]

# The texts that are cut off by a box around them, or lie under something. With `scroll`, each is
# first brought into view. Overlays that let taps through would escape the hit test, so none may.
HIDDEN = """([selector, scroll]) => {
    const styles = new CSSStyleSheet();
    styles.replaceSync(".screen * { pointer-events: auto !important }");
    document.adoptedStyleSheets = [styles];
    const isHidden = (each) => {
        if (scroll) each.scrollIntoView({ block: "center" });
        const text = document.createRange();
        text.selectNodeContents(each);
        const home = each.closest(".now, .next, .row, .seat");
        return [...text.getClientRects()].some(({ left, right, top, height }) =>
            [[left + 2, 0.3], [(left + right) / 2, 0.5], [right - 2, 0.7]].some(([x, down]) =>
                !home.contains(document.elementFromPoint(x, top + height * down))));
    };
    const hidden = [...document.querySelectorAll(selector)].filter(isHidden);
    document.adoptedStyleSheets = [];
    document.querySelectorAll(".order, .seats").forEach((list) => list.scrollTo(0, 0));
    return hidden.map((each) => each.textContent);
}"""
SMALLEST_TYPE = (
    "(all) => Math.min(...all.map((each) => parseFloat(getComputedStyle(each).fontSize)))"
)
LEFT_EDGES = """(line, words) => words.map((word) => {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes(word));
    const [range, at] = [new Range(), texts.currentNode.data.indexOf(word)];
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + word.length);
    return range.getBoundingClientRect().left;
})"""
BROKEN_WORDS = """(names) => names.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map((word) => word[0]))"""


def resize(screen, size):
    screen.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    screen.page.evaluate("document.fonts.ready.then(() => dispatchEvent(new Event('resize')))")


def hidden(screen, selector, *, scroll=False):
    assert screen(selector).count() > 0
    return screen.page.evaluate(HIDDEN, [selector, scroll])


@pytest.mark.parametrize("count", [2, 16])
def test_nothing_covers_now_or_next_and_no_two_rows_read_alike(service, visit, count):
    names = LONG_NAMES[:count]
    service.do("set_party", party=long_names(count, "chaos-2"))
    service.do("set_player_phones", allowed=True)
    screen = visit(service, "/")
    screen.tap("I am…", names[1])
    expect(screen(".seat bdi")).to_have_text(names)
    for size in SIZES:
        resize(screen, size)
        assert hidden(screen, ".seat bdi", scroll=size in (SMALL_PHONE, SIDEWAYS)) == []

    cards = ["AS", "2S", "2H", *(f"{rank}{suit}" for rank in range(3, 10) for suit in "SH")]
    deal(service, **dict(zip(names, cards, strict=False)))
    service.do("add_effect", name=names[0], label="Blessed by the Morning Lord", rounds=9)
    expect(screen(".now bdi").first).to_have_text(names[0])
    expect(screen(".badge").first).to_be_visible()
    for size in SIZES:
        resize(screen, size)
        is_phone = size in (SMALL_PHONE, SIDEWAYS)
        assert hidden(screen, ".stage .names bdi, .stage h2") == []
        assert screen(".row .name bdi").all_inner_texts() == list(names)
        assert hidden(screen, ".row .name bdi", scroll=is_phone) == []
        assert screen(".names, .row .name").evaluate_all(SMALLEST_TYPE) >= (11 if is_phone else 14)
        screen.check()


def test_a_small_phone_shows_the_turns_to_come_beside_a_joker_and_a_throwback(service, visit):
    service.do("set_party", party=party("Ana", "Cy", "Di", "Ed", "Flo", "Gus", Bo={"dex": 3}))
    screen = visit(service, "/", {"width": 375, "height": 553})
    expect(screen(".deal")).to_be_visible()
    screen.stop_the_clock()
    deal(service, Ana="KS", Cy="QS", Ed="JS", Flo="9S", Gus="8S", Bo="2C", Di="RJ")
    expect(screen(".coach")).to_contain_text("throw back")
    screen.page.clock.run_for(1)
    expect(screen(".flourish")).to_be_visible()
    assert hidden(screen, ".stage .names bdi, .stage h2") == []

    screen.page.clock.run_for(3000)
    for _ in range(4):
        service.do("next")
    expect(screen(".now bdi")).to_have_text("Flo")
    assert hidden(screen, ".stage .names bdi, .stage h2") == []
    assert set(hidden(screen, ".row bdi")) <= {"Ana", "Cy", "Ed"}


def test_a_right_to_left_name_leaves_the_coachs_line_in_order(service, visit):
    service.do("set_party", party=party(HEBREW, **{ARABIC: {"alert": True}}))
    screen = visit(service, "/", {"width": 1024, "height": 768})
    for name, words in (HEBREW, ["2", "גובלין", ":", "1", "card"]), (ARABIC, ["عبد", ":", "2"]):
        edges = screen(".coach li", name).evaluate(LEFT_EDGES, words)
        assert edges == sorted(edges)


def test_now_and_next_make_sense_on_a_rounds_last_turn(service, visit):
    screen = visit(service, "/")
    service.do("set_party", party=party("Ana", "Ogre"))
    deal(service, Ana="KS", Ogre="2S")
    service.do("end_turn", name="Ana")
    service.do("hold", name="Ogre")
    expect(screen(".now h2, .now bdi, .next .names")).to_have_text(
        ["Now · holding", "Ogre", "New round"]
    )

    service.do("set_party", party=party("Ana", "Ogre", rules="d20"))
    for name, roll in ("Ana", 15), ("Ogre", 3):
        service.do("set_roll", name=name, roll=roll)
    service.do("end_turn", name="Ana")
    expect(screen(".stage .names bdi")).to_have_text(["Ogre", "Ana"])
    expect(screen(".next small")).to_have_text("round")


def test_cards_that_lie_face_down_are_to_be_turned_and_not_shuffled(service, visit, monkeypatch):
    service.do("set_party", party=party("Ana", "Bo", rules="chaos-2"))
    deal(service, Ana="KS", Bo="2S")
    service.do("new_round")
    screen = visit(service, "/")
    expect(screen(".coach")).to_contain_text("Shuffle first")
    backs = tuple(LaidCard(None, (x, 0.25), id=at) for at, x in enumerate((0.1, 0.3), 1))
    monkeypatch.setattr(Watcher, "watch", lambda self, frame, now: Reading(now, backs * (now > 2)))
    for now in range(6):
        service.table.see(np.zeros((8, 8, 3), np.uint8), now)
    expect(screen(".coach li")).to_have_text(["Turn the cards over"])


def test_several_turns_an_endless_effect_and_the_end_of_the_fight(service, visit):
    troll = {"side": "foe", "turns": 2}
    service.do("set_party", party=party("Ana", rules="dragonbane", Troll=troll))
    deal(service, Ana="5H", Troll="7H 2H")
    service.do("add_effect", name="Troll", label="Prone")
    service.do("add_effect", name="Troll", label="Cursed", secret=True)
    service.do("end_turn", name="Troll")
    screen = visit(service, "/")
    expect(screen(".row .why b")).to_have_text(["Turn 1 of 2", "Turn 2 of 2"])
    expect(screen(".next .card")).to_have_attribute("aria-label", "7 of hearts")
    service.do("next")
    expect(screen(".now h2")).to_have_text("Now · Turn 2 of 2")
    expect(screen(".now .badge")).to_have_text(["Prone"])
    service.do("end_fight")
    expect(screen(".welcome h2")).to_have_text("The fight is over")


def test_the_players_page_uses_nothing_newer_than_ios_15():
    too_new = re.compile(
        r"\.at\(|AbortSignal\.timeout|structuredClone|findLast|hasOwn\(|toSorted|randomUUID"
        r"|:has\(|color-mix|\dcq[whib]|@container|contain(er-type)?:|\d[sdl]v[hw]\b|: clip\b"
        r"|: safe |wrap: anywhere"
    )
    static = Path(web.__file__).parent / "static"
    places = ("js/players/*", "js/shared/*", "css/players/*", "css/*.css")
    texts = {file.name: file.read_text() for place in places for file in static.glob(place)}
    assert {name: found[0] for name, text in texts.items() if (found := too_new.search(text))} == {}


def test_a_name_shrinks_before_it_breaks_in_mid_word(service, visit):
    names = ["Maximilianderdritte Hohenzollern", "Wolpertingerschwarm"]
    service.do("set_party", party=party(*names, "Bo", "Cy"))
    screen = visit(service, "/", {"width": 320, "height": 568})
    deal(service, **dict(zip([*names, "Bo", "Cy"], ["KS", "QS", "3S", "2S"], strict=True)))
    expect(screen(".now bdi")).to_have_text(names[0])
    for size in SIZES:
        resize(screen, size)
        assert screen("bdi").evaluate_all(BROKEN_WORDS) == []


def test_a_summons_a_reminder_and_the_join_code_leave_now_and_next_in_sight(service, visit):
    wolf, rats = {"side": "ally", "acts_with": "Mira"}, {"side": "foe", "count": 3}
    service.do("set_party", party=party("Mira", rules="swade-chase", Wolf=wolf, Rats=rats))
    deal(service, Mira="KC", Rats="4H")
    service.do("show_join_code", shown=True)
    screen = visit(service, "/")
    expect(screen(".now .names p")).to_have_text(["Mira", "Wolf"])
    expect(screen(".now .card")).to_have_count(1)
    expect(screen(".next .names")).to_have_text("Rats ×3")
    expect(screen(".reminders")).to_contain_text("Complication")
    for size in SIZES:
        resize(screen, size)
        assert hidden(screen, ".stage .names bdi, .stage h2, .reminders li") == []
        expect(screen(".join img")).to_be_in_viewport(ratio=1)
