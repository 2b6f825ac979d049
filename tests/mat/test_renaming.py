"""A name is a label: whoever is renamed, and whenever, the mat does just the same."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from firmware_host.rules import RuleError, edit
from tests.mat.helpers import EVERY_SYSTEM, FOE, Table, in_order

NAMES = ("Ana", "Bo", "Cy", "Orc")
NEW_NAMES = (*NAMES, "Seat 2", "Foe 4", "Zoë")


def random_act(dice, cards):
    zone, card, row = dice.randint(1, 4), dice.choice(cards), dice.sample(cards, 4)
    return dice.choice(
        [
            lambda t: t.lay(*row),
            lambda t: (t.sweep(), t.lay(*row)),
            lambda t: t.put(zone, "back"),
            lambda t: t.put(zone, "back"),
            lambda t: t.put(zone, card),
            lambda t: t.put(zone, t.lying.get(zone, "").strip(">") + ">" * bool(t.lying.get(zone))),
            lambda t: t.gm("next"),
            lambda t: t.gm("remove_card", name=t.fight.in_zone(zone).id),
            lambda t: t.restart(),
        ]
    )


def nameless(table):
    fight = table.fight
    everyone = tuple(replace(who, name=who.id) for who in fight.combatants)
    notes = [(note.zone, note.message.code) for note in table.report.notes]
    return replace(fight, combatants=everyone), notes, table.report.dealing


@pytest.mark.parametrize("seed", range(14))
def test_renaming_people_at_random_changes_nothing_else(seed):
    dice, rules = Random(seed), EVERY_SYSTEM[seed % len(EVERY_SYSTEM)]
    plain, renamed = (Table(rules, Ana={}, Bo={}, Cy={}, Orc=FOE) for _ in range(2))
    for _ in range(20):
        act = random_act(dice, in_order(rules))
        with suppress(RuleError):  # That name is taken.
            who = dice.choice(renamed.fight.combatants)
            renamed.fight = edit(renamed.fight, who.id, {"name": dice.choice(NEW_NAMES)})
        for table in (plain, renamed):
            with suppress(RuleError):
                act(table)
            table.wait(0.2)
        assert nameless(renamed) == nameless(plain)
