"""The GM's screens on the smallest phone, in every language."""

import pytest
from playwright.sync_api import expect

from firmware_host.wording import languages
from tests.browser.helpers import SMALL_PHONE, deal, party

FOE = {"side": "foe"}
TABLE = party(
    Featherstonehaugh={"counters": {"hp": 127}, "alert": True, "note": "AC 15"},
    Bo={},
    Rats={"count": 3, "counters": {"hp": 4}, **FOE},
    Lurker={"hidden": True, **FOE},
)
NTH_CONTROL = ".sheet .grid > button >> nth={}"
# What to tap for each screen, by selector, since the labels differ.
SCREENS = [
    [".row .pick"],
    [".row .who"],
    [".row .counter"],
    [".row:has-text('Rats') .counter"],
    [".row:has-text('Rats') .who"],
    [".row .who", NTH_CONTROL.format(-1)],
    [".row .who", NTH_CONTROL.format(-2)],
    [".thumb-bar button >> nth=2"],
    [".thumb-bar button >> nth=2", NTH_CONTROL.format(0)],
    ["nav a >> nth=1"],
    ["nav a >> nth=3"],
    ["nav a >> nth=2"],
]


def flaws_on(gm, *selectors):
    for selector in selectors:
        gm(selector).first.tap()
        gm.settle()
    gm("details").evaluate_all("(folds) => folds.forEach((each) => (each.open = true))")
    gm.check()
    flaws = gm.flaws()
    gm.page.keyboard.press("Escape")
    return flaws


@pytest.mark.parametrize("language", languages())
def test_nothing_is_cut_off_overlaps_or_breaks_in_mid_word(service, visit, language):
    service.do("set_party", party=TABLE)
    deal(service, Bo="9H")
    gm = visit(service, "/gm", SMALL_PHONE, language=language)
    gm.catch_up(service)
    flaws, tab_bar = flaws_on(gm), gm("nav").bounding_box()
    gm("nav a >> nth=1").tap()
    expect(gm("nav .needing")).to_be_visible()
    assert gm("nav").bounding_box() == tab_bar
    gm("nav a >> nth=0").tap()
    deal(service, Featherstonehaugh="KS QD", Rats="RJ")
    service.do("next")
    gm.catch_up(service)
    for taps in [], *SCREENS:
        flaws += flaws_on(gm, *taps)
    for topic in range(gm(".topics button").count()):
        flaws += flaws_on(gm, f".topics button >> nth={topic}")
    assert not flaws, sorted(set(flaws))
