"""The players' page on screens from the smallest phone to a TV."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firmware_host import web
from tests.browser.crowd import ARABIC, HEBREW, LONG_NAMES, long_names
from tests.browser.helpers import deal, party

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
