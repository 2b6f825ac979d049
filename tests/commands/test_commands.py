import doctest
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host import commands, rules, view
from firmware_host.rules import Fight, RuleError, parse_card
from firmware_host.wording import in_language
from tests.rules.helpers import Table, sheet

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("typed", "card"),
    [("qs", "QS"), ("Q♠", "QS"), ("10h", "10H"), ("TH", "10H"), (" a ♦\ufe0f", "AD"), ("rj", "RJ")],
)
def test_cards_are_read_as_people_type_them(typed, card):
    assert parse_card(typed) == card


@pytest.mark.parametrize("typed", ["", "1S", "11H", "KX", "K", "joker", "KS QS"])
def test_anything_else_is_refused_with_the_way_to_write_it(typed):
    with pytest.raises(RuleError, match=r"Unknown card.*like QS"):
        parse_card(typed)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "JSON object"),
        ({"type": "nxet"}, "Did you mean 'next'"),
        ({"type": "hold"}, "^In hold: 'name' is missing.$"),
        ({"type": "hold", "name": "A" * 201}, "'name' may be 200 characters at most"),
        ({"type": "add", "combatants": []}, "'combatants' needs at least 1"),
        ({"type": "mark", "name": "Ana", "condition": "gone"}, "must be 'up', 'down' or 'out'"),
        ({"type": "see", "zones": [{"cards": []}]}, "'zone' is missing"),
        ({"type": "next", "times": 2}, "'times'"),
        ({"type": "choose", "name": "Ana", "card": "ZZ"}, "Unknown card 'ZZ'"),
        ({"type": "set_roll", "name": "Ana", "roll": True}, "'roll'"),
    ],
)
def test_a_malformed_command_is_named(data, words):
    with pytest.raises(commands.BadCommandError, match=words):
        commands.parse(data)


@pytest.mark.parametrize("name", ["", "  ", "A" * 81, "Ana\x1b[2J", "\u202eanA", "\ud800", 7, None])
def test_a_name_must_be_one_printable_line(name):
    with pytest.raises(RuleError, match="A name") as refusal:
        rules.add(Fight(), {"name": name})
    assert str(refusal.value).isprintable()


WORDS = st.sampled_from(
    ["Ana", "Bo", "KS", "RJ", "dnd", "name", "zone", "dex", "house", "combatant"]
)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("a1 ß\x00{♠", max_size=3)
    | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)
FIGHT = Table(Ana=sheet("5S QD", alert=True), Bo="7H").fight


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(commands.Command.__args__), st.data())
def test_junk_is_only_ever_refused(kind, data):
    fields = {key: JUNK | WORDS for key in kind.model_fields if key != "type"}
    junk = data.draw(st.fixed_dictionaries({}, optional=fields))
    try:
        command = commands.parse({"type": kind.model_fields["type"].default, **junk})
        after = commands.apply(FIGHT, command, Random(0))
    except (commands.BadCommandError, RuleError):
        return
    assert Fight.from_json(after.to_json()) == after
    assert str(commands.describe(command, FIGHT, after)) or after == FIGHT
    json.dumps(in_language(view.gm(after, view.Status())), allow_nan=False)


def test_a_damaged_or_newer_fight_is_refused():
    with pytest.raises(RuleError, match="damaged"):
        Fight.from_json(FIGHT.to_json()[:-9])
    for newer in (replace(FIGHT, format=FIGHT.format + 1), replace(FIGHT, rules="next-year")):
        with pytest.raises(rules.NewerFightError, match="newer"):
            Fight.from_json(newer.to_json())


def test_the_gm_is_offered_only_the_chosen_systems_controls():
    def labels(rules_, card):
        return {button["label"] for button in Table(rules_, Ana=card).seat("Ana")["actions"]}

    always = {"Act now", "Hold", "Down", "Out"}
    assert labels("d20", "9") == always | {"Goes last"}
    assert labels("chaos-2", "AS") == always | {"Ace is 1", "Ace is 13"}
    assert "Spend a Benny" in labels("swade", "AS") - labels("dnd", "AS")
    assert "Advantage" in labels("dnd", "AS") - labels("swade", "AS")


def test_the_examples_in_the_guide_and_the_docstring_run():
    guide = doctest.testfile(str(DOCS / "python-api.md"), module_relative=False, encoding="utf-8")
    assert guide.attempted
    assert not guide.failed + doctest.testmod(rules).failed


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("commands.md", [*commands.TYPES, *view.PublicView.__annotations__]),
        ("rules.md", [t.key for s in rules.SYSTEMS.values() for t in (*s.traits, *s.house_rules)]),
    ],
)
def test_every_public_name_is_documented(page, names):
    documented = re.findall(r"`(\w+)", (DOCS / page).read_text(encoding="utf-8"))
    assert set(names) - set(documented) == set()
