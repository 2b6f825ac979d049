"""Whatever lands on the mat and whatever the GM taps, in any order."""

from contextlib import suppress
from random import Random

import pytest

from firmware_host import mat
from firmware_host.rules import RuleError
from tests.mat.helpers import EVERY_SYSTEM, FOE, Table

CARDS = ["AH", "2H", "3H", "4H", "5H", "6H", "7H", "9S", "KS", "RJ"]
PARTIES = [
    {},
    {"Ana": {}, "Bo": {"bonus_cards": 1}, "Orc": FOE},
    {"Ana": {"turns": 2}, "Bo": {}, "Cy": {}, "Di": {}, "Orc": FOE},
]
PHONE = ["next", "next", "new_round", "new_fight", "end_fight", "go_without"]


def random_act(dice, table):
    """Something to do, which can be done to a second table just the same."""
    zone, other = dice.sample(range(1, 7), 2)
    card, there = dice.choice(CARDS), table.lying.get(zone, "")
    name = dice.choice([who.name for who in table.fight.visible] or ["Ana"])
    deal = dice.sample(CARDS, dice.randint(2, 5))
    shown = dice.choice([card, card, f"{there} {card}", "", "", "back", f"{card}?8S", f"({card})"])
    tap, grid = dice.choice(PHONE), dice.choice(["4x2", "4x2", "2x2", "4x1"])
    swapped = table.lying | {zone: table.lying.get(other, ""), other: there}
    return dice.choice(
        [
            *[lambda t: t.put(zone, shown)] * 6,
            *[lambda t: t.lay(*deal), lambda t: t.sweep(), lambda t: t.wait(5.1)] * 2,
            lambda t: t.lay(*(swapped.get(each, "") for each in range(1, 7))),
            lambda t: t.gm(tap),
            lambda t: t.gm("mark", name=name, condition="out"),
            lambda t: t.gm("set_card", name=name, card=card),
            lambda t: t.history[1:] and t.undo(),
            lambda t: t.restart(),
            lambda t: t.set_zones(grid),
        ]
    )


@pytest.mark.parametrize("seed", range(21))
def test_the_mat_comes_to_rest_survives_a_restart_and_betrays_no_hidden_foe(seed):
    dice = Random(seed)
    rules, party = EVERY_SYSTEM[seed % len(EVERY_SYSTEM)], PARTIES[seed % len(PARTIES)]
    plain, haunted = (Table(rules, options={"hand_in": seed % 2}, **party) for _ in range(2))
    haunted.gm("add", combatants=[{"name": "Wraith", **FOE}], hidden=True)
    plain.history.append(plain.fight)
    for _ in range(30):
        act = random_act(dice, plain)
        for table in (plain, haunted):
            with suppress(RuleError):
                act(table)
            table.wait(0.2)
        if any(who.name == "Wraith" for who in haunted.fight.visible):
            break
        assert haunted.public == plain.public

    plain.wait(15)
    fight = plain.fight
    plain.wait(15)
    assert plain.fight == fight
    assert mat.Memory.from_json(plain.memory.to_json()).phase == plain.memory.phase
