"""How many taps each job takes, from the Fight tab, and that those taps do the job."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Screen, deal, party
from tests.service.helpers import serving

LURKER = {"side": "foe", "hidden": True}

# The system, the taps, and the line that the log then holds.
AT_MOST_TWO = {
    "choose an Ace": ("chaos-2", ["Ace is 13"], "Bo: A♣, counted as 13"),
    "choose a card": ("dnd", ["Use the 7 of hearts"], "Ana: 7♥"),
    "step in": ("dnd", ["Step in"], "Stepping in: Cy"),
    "hold": ("dnd", ["Ana", "Hold"], "Ana: on hold"),
    "down": ("dnd", ["Bo", "Down"], "Bo: down"),
    "out": ("dnd", ["Bo", "Out"], "Bo: out"),
    "reveal": ("dnd", ["Reveal"], "Lurker: revealed"),
    "end the fight": ("dnd", ["More", "End the fight"], "fight"),
}
AT_MOST_THREE = {
    "set a card": ("dnd", ["Card for Bo", "10 of spades"], "Bo: 10♠"),
    "correct one of a hand": (
        "dnd",
        ["Card for Ana", "Correct the King of spades", "Queen of spades"],
        "Ana: Q♠",
    ),
    "swap": ("dnd", ["Bo", "Swap", "Ana"], "Bo and Ana swap"),
    "move": ("dnd", ["Bo", "Move", "Ana"], "Bo: moved before Ana"),
    "advantage": ("dnd", ["Bo", "Advantage"], "Bo: Advantage"),
    "Effort": ("cypher", ["Bo", "Effort 2"], "Bo: Effort 2"),
    "stunt": ("age", ["Bo", "Improve Initiative 3 (next round)"], "Improve Initiative 3"),
    "Benny": ("swade", ["Bo", "Spend a Benny"], "Bo spent a Benny"),
    "hand over": ("swade", ["Ana", "Hand over", "Bo"], "Bo: handed the 7♥"),
    "penalty card": ("dnd", ["Bo", "Penalty card 1"], "Bo: Penalty card 1"),
    "effect": ("dnd", ["Bo", "Effect", "Poisoned for 3"], "Bo: Poisoned, 3 rounds"),
    "foe": ("dnd", ["Bring in a foe", "Bring in"], "Joining: Foe"),
}


@pytest.fixture(scope="module")
def table(browser):
    with serving() as service:
        gm = Screen(browser, service, "/gm")
        yield service, gm
        gm.context.close()


def set_out(service, gm, rules):
    is_chaos = rules.startswith("chaos")
    ana = {} if is_chaos else {"bonus_cards": 1}
    service.do("set_party", party=party(rules=rules, Ana=ana, Bo={}, Cy={}))
    deal(service, Ana="KS" if is_chaos else "KS 7H", Bo="AC", Cy="5D" if is_chaos else "RJ")
    service.do("add", combatants=[{"name": "Lurker", **LURKER}])
    service.do("set_card", name="Lurker", card="2D")
    gm.catch_up(service)


@pytest.mark.parametrize(
    ("most", "rules", "taps", "logged"),
    [
        pytest.param(most, *job, id=name)
        for most, jobs in ((2, AT_MOST_TWO), (3, AT_MOST_THREE))
        for name, job in jobs.items()
    ],
)
def test_a_job_takes_few_taps(table, most, rules, taps, logged):
    service, gm = table
    set_out(service, gm, rules)
    gm.tap(*taps)
    assert len(taps) <= most
    assert logged in service.gm_state()["log"][0]["text"]
    expect(gm(".sheet")).to_have_count(0)
    gm.check()


@pytest.mark.parametrize(
    ("rules", "offered"),
    [("dnd", ["Advantage"]), ("cypher", ["Effort"]), ("swade", ["Benny"]), ("chaos-2", [])],
)
def test_only_the_chosen_systems_controls_appear(table, rules, offered):
    service, gm = table
    set_out(service, gm, rules)
    gm.tap("Bo")
    sheet = gm(".sheet").inner_text()
    assert [word for word in ("Advantage", "Effort", "Benny") if word in sheet] == offered
    gm.tap("Close")
