"""Random fights in every system, with any command at any moment.

CARDMAT_FIGHTS sets how many are played for each property and system.
"""

import json
import os
from collections import Counter
from functools import cache
from random import Random

import hypothesis
import pytest
from hypothesis import strategies as st

from firmware_host import commands, rules, view
from firmware_host.rules import SYSTEMS, Fight, RuleError, hand_of, order_of
from firmware_host.rules.internal import DECK, JOKERS

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
LURKER = "Lurker"
STEPS = 60
FIGHTS = int(os.environ.get("CARDMAT_FIGHTS", 16))
# Few cards, so that ties, Aces, Jokers, throwbacks and clashes are all common.
COMMON_CARDS = (*JOKERS, *(rank + suit for rank in ("A", "2", "3", "K") for suit in "SHDC"))
MOVES_THE_TURN = {"next", "end_turn", "step_in", "act_now", "new_round"}
CAN_END_OWN_TURN = {"hold", "remove", "mark"}

every_system = pytest.mark.parametrize("system", SYSTEMS)


def seeded(fights):
    """Every property gets the same seeds, so that `play` plays each fight only once."""
    settings = hypothesis.settings(database=None, deadline=None, max_examples=fights)
    given = hypothesis.given(seed=st.integers(0, 2**32))
    return lambda test: hypothesis.seed(0)(settings(given(test)))


def random_sheet(chance, system, name):
    sheet = {"name": name, "side": chance.choice(("player", "ally", "foe"))}
    for trait in chance.sample(system.traits, min(2, len(system.traits))):
        most = 2 if trait.cards else 5
        sheet[trait.key] = chance.randint(max(trait.least, -3), min(trait.most, most))
    if any(sheet.get(one) and sheet.get(other) for one, other in system.clashes):
        return {"name": name}
    return sheet


def random_fight(chance, system):
    house = {rule.key: chance.random() < 0.5 for rule in system.house_rules}
    sheets = [random_sheet(chance, system, name) for name in NAMES[: chance.randint(2, 4)]]
    return rules.set_party(Fight(), {"rules": system.name, "house": house, "combatant": sheets})


def random_command(chance, fight, hiding=True):
    names = [who.name for who in fight.combatants if who.name != LURKER] or NAMES
    name, other, newcomer = chance.choice(names), chance.choice(names), chance.choice(NAMES)
    card = chance.choice(chance.choice((COMMON_CARDS, DECK)))
    held = [card for who in fight.visible for card in who.deal.held] or DECK
    own = chance.choice(
        [c for who in fight.visible if who.name == name for c in who.deal.held] or DECK
    )
    modifier = chance.choice([each.key for each in fight.system.modifiers] or ["none"])
    arrival = random_sheet(chance, fight.system, newcomer)
    arrival["hidden"] = hiding and chance.random() < 0.25
    seen = [{"zone": chance.randint(1, 7), "cards": [card][: chance.randint(0, 1)]}]
    weighted = [
        (14, "next", {}),
        (2 if fight.shown else 40, "deal_for_me", {}),
        (3, "add", {"combatants": [arrival]}),
        (1, "remove", {"name": name}),
        (3, "mark", {"name": name, "condition": chance.choice(("up", "up", "down", "out"))}),
        (2, "swap", {"name": name, "other": other}),
        (2, "move", {"name": name, "before": chance.choice((other, None))}),
        (3, "hold", {"name": name}),
        (3, "step_in", {"name": chance.choice((name, None))}),
        (1, "act_now", {"name": name}),
        (2, "end_turn", {"name": name}),
        (4, "set_card", {"name": name, "card": card}),
        (2, "set_card", {"name": name, "card": card, "replaces": own}),
        (3, "add_card", {"name": name, "card": card}),
        (1, "remove_card", {"name": name, "card": own}),
        (2, "set_roll", {"name": name, "roll": chance.randint(9, 11)}),
        (1, "choose", {"name": name, "card": own}),
        (1, "choose_ace", {"name": name}),
        (1, "modify", {"name": name, "modifier": modifier, "amount": chance.randint(0, 1)}),
        (1, "benny", {"name": name}),
        (2, "give_card", {"name": name, "card": chance.choice((card, *held))}),
        (1, "edit", {"name": name, "changes": random_sheet(chance, fight.system, name)}),
        (1, "add_effect", {"name": name, "label": "Bless", "rounds": 2}),
        (2, "see", {"zones": seen}),
        (0.5, "go_without", {}),
        (0.5, "sweep", {}),
        (0.5, "shuffled", {}),
        (0.5, "new_round", {}),
    ]
    ((_, type_, fields),) = chance.choices(weighted, [weight for weight, _, _ in weighted])
    return commands.parse({"type": type_, **fields})


@cache
def play(system, seed):
    """Each accepted command, with the fight before it and after."""
    chance, steps = Random(seed), []
    fight = random_fight(chance, SYSTEMS[system])
    for _ in range(STEPS):
        command = random_command(chance, fight)
        try:
            after = commands.apply(fight, command, chance)
        except RuleError:
            continue
        steps.append((fight, command, after))
        fight = after
    return steps


def in_progress(fight):
    return {name for turn in fight.acting for name in turn}


def turns_due(fight, who):
    """By the rules, and not by the core's own count of turns taken."""
    hand = hand_of(fight, who.name)
    waits = who.turn.holding and (fight.rules == "swade" or who.hidden)
    if who.condition == "out" or who.turn.too_late or waits or hand.owed:
        return 0
    return 2 if fight.rules.startswith("chaos") and hand.joker else 1


def turns_ended(before, command, after):
    """Who, to someone watching the highlight, has just had a turn."""
    if command.type == "next":
        return before.now
    out = (
        command.type == "mark"
        and command.condition == "out"
        and command.name in in_progress(before)
    )
    return (command.name,) if command.type == "end_turn" or out else ()


@every_system
@seeded(FIGHTS)
def test_everyone_due_acts_exactly_once_a_round_or_twice_with_a_chaos_joker(system, seed):
    acted, had_joker = Counter(), set()
    for before, command, after in play(system, seed):
        acted.update(turns_ended(before, command, after))
        if system.startswith("chaos"):
            had_joker |= {who.name for who in before.combatants if hand_of(before, who.name).joker}
        for name, turns in acted.items():
            assert turns <= 1 + (name in had_joker), f"{name} acted again after {command}"
        if command.type == "next" and after.round > before.round:
            for who in before.combatants:
                assert acted[who.name] >= turns_due(before, who), f"{who.name} was skipped"
        if after.round > before.round:
            acted, had_joker = Counter(), set()
        acted = Counter({who.name: acted[who.name] for who in after.combatants})


@every_system
@seeded(FIGHTS)
def test_only_a_late_arrival_ever_waits_for_the_next_round(system, seed):
    for before, command, after in play(system, seed):
        on_time = {
            who.name
            for who in before.combatants
            if who.deal.place and who.condition != "out" and not who.turn.too_late
        }
        late = {who.name for who in after.combatants if who.turn.too_late}
        if not command.type.startswith("choose"):
            assert not late & on_time, command


@every_system
@seeded(FIGHTS)
def test_the_current_turn_never_moves_by_itself(system, seed):
    for before, command, after in play(system, seed):
        assert all(after.named(name).condition != "out" for name in in_progress(after))
        if command.type in MOVES_THE_TURN:
            continue
        leaving = command.name if command.type in CAN_END_OWN_TURN else None
        if command.type == "hold" and not before.started:
            continue
        staying = set(before.now) - {leaving}
        if leaving not in before.now:
            assert after.now == before.now, command
        elif staying:
            assert staying <= set(after.now) <= set(before.now), command
        assert after.round == before.round


@every_system
@seeded(FIGHTS)
def test_no_card_is_in_two_hands(system, seed):
    for _, command, after in play(system, seed):
        held = Counter(card for who in after.combatants for card in who.deal.held)
        used = Counter(hand.card for hand in order_of(after).hands.values() if hand.card)
        assert max((*held.values(), *used.values()), default=1) == 1, command


@pytest.mark.parametrize("system", [name for name in SYSTEMS if SYSTEMS[name].modifiers])
@seeded(FIGHTS // 2)
def test_an_optional_throwback_never_worsens_a_place(system, seed):
    chance = Random(seed)
    for _ in range(10):
        sheet = random_sheet(chance, SYSTEMS[system], "Ana")
        sheet |= {"throwback_up_to": chance.randint(5, 13), "throwbacks": 3}
        fight = random_fight(chance, SYSTEMS[system])
        fight = rules.deal_for_me(rules.add(rules.remove(fight, "Ana"), sheet), chance)
        while hand_of(fight, "Ana").may_throw_back:
            after = rules.draw_card(fight, "Ana", chance)
            assert acting_before("Ana", after) <= acting_before("Ana", fight)
            fight = after


def acting_before(name, fight):
    order = order_of(fight)
    names = [*order.anytime, *(slot.names[0] for slot in order.slots)]
    return set(names[: names.index(name)])


@every_system
@seeded(FIGHTS // 2)
def test_the_public_view_is_the_same_with_or_without_a_hidden_foe(system, seed):
    chance = Random(seed)
    without = haunted = random_fight(chance, SYSTEMS[system])
    for step in range(STEPS):
        if LURKER not in [who.name for who in haunted.combatants] and chance.random() < 0.5:
            lurker = {**random_sheet(chance, without.system, LURKER), "hidden": True}
            haunted = commands.apply(haunted, commands.Add(combatants=(lurker,)), chance)
        command = random_command(chance, without, hiding=False)
        without, accepted = attempt(without, command, Random(step))
        haunted, also_accepted = attempt(haunted, command, Random(step))
        assert accepted == also_accepted, command
        if any(who.name == LURKER for who in haunted.visible):
            assert LURKER in haunted.now, "only its own turn may reveal it"
            haunted = without
        assert view.public(haunted, view.Status()) == view.public(without, view.Status()), command


def attempt(fight, command, dice):
    try:
        return commands.apply(fight, command, dice), True
    except RuleError:
        return fight, False


@every_system
@seeded(FIGHTS // 8)
def test_every_state_can_be_stored_logged_and_shown_and_every_button_works(system, seed):
    for before, command, after in play(system, seed):
        assert Fight.from_json(after.to_json()) == after
        assert commands.parse(command.model_dump(mode="json")) == command
        assert commands.describe(command, before, after)
        shown = json.loads(json.dumps(view.gm(after, view.Status())))
        buttons = [button for each in (shown, *shown["combatants"]) for button in each["actions"]]
        for button in Random(seed).sample(buttons, min(5, len(buttons))):
            commands.apply(after, commands.parse(button["command"]), Random(seed))
