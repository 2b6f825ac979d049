"""Random fights in every system, and in random system files, with any command at any moment.

CARDMAT_FIGHTS sets how many are played for each property and shipped system.
"""

import json
import os
from collections import Counter
from functools import cache
from random import Random

import pytest

from firmware_host import commands, rules, view
from firmware_host.rules import JOKERS, SYSTEMS, Fight, RuleError, hand_of, order_of
from firmware_host.text import parse_system
from tests.rules.chance import NAMES, random_command, random_fight, random_sheet, random_system_file

STEPS = 60
FIGHTS = int(os.environ.get("CARDMAT_FIGHTS", 6))
OWN = "own rules"
MOVES_THE_TURN = {"next", "end_turn", "spend_turn", "step_in", "act_now", "free_action"}
ENDS_THE_ROUND = {"new_round", "end_fight"}
CAN_END_OWN_TURN = {"hold", "remove", "mark", "swap", "move", "exchange"}

pytestmark = pytest.mark.slow
every_system = pytest.mark.parametrize("system", [*SYSTEMS, OWN])


def seeds(system, share=1):
    return range(max(1, FIGHTS * (6 if system == OWN else 1) // share))


def rules_for(system, chance):
    return parse_system(random_system_file(chance), "own.toml") if system == OWN else system


@cache
def play(system, seed):
    """Each accepted command, with the fight before it and after."""
    chance, steps = Random(f"{system} {seed}"), []
    fight = random_fight(chance, rules_for(system, chance))
    for _ in range(STEPS):
        command = random_command(chance, fight)
        after, accepted = attempt(fight, command, chance)
        if accepted:
            steps.append((fight, command, after))
        fight = after
    return steps


def every_step(system, share=1):
    for seed in seeds(system, share):
        yield from play(system, seed)


def attempt(fight, command, dice):
    try:
        return commands.apply(fight, command, dice), True
    except RuleError:
        return fight, False


def in_progress(fight):
    return {name for turn in fight.acting for name in turn}


def is_new_round(before, after):
    return (after.number, after.round) != (before.number, before.round)


def turns_granted(fight, who):
    """By the rules, and not by the core's own list of places."""
    turns = 1 if fight.system.rolled or who.deal.plain else who.turns
    return turns + bool(fight.system.joker == "second turn" and hand_of(fight, who.name).joker)


def turns_due(fight, who):
    waits = who.turn.holding and (fight.system.hold_carries_over or who.hidden)
    if who.condition == "out" or waits or hand_of(fight, who.name).owed:
        return 0
    return turns_granted(fight, who) - sum(place.late for place in who.deal.places)


def turns_ended(before, command):
    """Who, to someone watching the highlight, has just had a turn."""
    goes_out = command.type == "mark" and command.condition == "out"
    if command.type == "spend_turn":
        return [command.name]
    if command.type == "end_turn" or (goes_out and command.name in in_progress(before)):
        names = [command.name]
    else:
        names = before.now if command.type == "next" else ()
    return [name for name in names if not before.named(name).turn.free]


@every_system
def test_everyone_has_exactly_their_turns_in_a_round(system):
    for seed in seeds(system):
        acted, most = Counter(), Counter()
        for before, command, after in play(system, seed):
            ids = {who.name: who.arrival for who in before.combatants}
            acted.update(ids[name] for name in turns_ended(before, command))
            most |= Counter({who.arrival: turns_granted(before, who) for who in before.combatants})
            assert not acted - most, f"someone acted again after {command}, in fight {seed}"
            if command.type == "next" and after.round > before.round:
                due = Counter({who.arrival: turns_due(before, who) for who in before.combatants})
                assert not due - acted, f"someone was skipped in fight {seed}"
            staying = [] if is_new_round(before, after) else [w.arrival for w in after.combatants]
            acted = Counter({who: acted[who] for who in staying})
            most = Counter({who: most[who] for who in staying})


@every_system
def test_only_a_late_arrival_ever_waits_for_the_next_round(system):
    for before, command, after in every_step(system):
        for who in after.combatants:
            old = next((each for each in before.combatants if each.arrival == who.arrival), None)
            if old and old.deal.place and old.condition != "out" and not old.turn.arrived:
                late = [sum(place.late for place in each.deal.places) for each in (old, who)]
                assert late[1] <= late[0], command


@every_system
def test_the_current_turn_never_moves_by_itself(system):
    for before, command, after in every_step(system):
        assert all(after.named(name).condition != "out" for name in in_progress(after))
        if command.type in MOVES_THE_TURN | ENDS_THE_ROUND:
            continue
        assert after.round == before.round
        named = {getattr(command, key, None) for key in ("name", "other")}
        leaving = named if command.type in CAN_END_OWN_TURN else set()
        if leaving & in_progress(before):
            assert set(before.now) - leaving <= in_progress(after), command
        elif before.now or command.type != "hold":
            assert after.now == before.now, command


@every_system
def test_next_is_whoever_acts_next(system):
    for before, command, after in every_step(system, share=2):
        if command.type == "next" and before.now:
            assert tuple(view.gm(before, view.Status())["next"]) == after.now


@every_system
def test_every_card_belongs_and_is_in_one_hand(system):
    for _, command, after in every_step(system):
        held = Counter(card for who in after.combatants for card in who.deal.held)
        used = Counter(card for hand in order_of(after).hands.values() for card in hand.in_use)
        assert max((*held.values(), *used.values()), default=1) == 1, command
        assert set(used) <= set(held) <= set(after.system.cards), command


@every_system
def test_an_optional_throwback_never_worsens_a_place(system):
    for seed in seeds(system, share=2):
        chance = Random(seed)
        fight = random_fight(chance, rules_for(system, chance))
        sheet = random_sheet(chance, fight.system, "Ana")
        sheet["other_traits"] = {"throwback_up_to": chance.randint(5, 13), "throwbacks": 3}
        fight = rules.deal_for_me(rules.add(rules.remove(fight, "Ana"), sheet), chance)
        while hand_of(fight, "Ana").may_throw_back:
            after = rules.draw_card(fight, "Ana", chance)
            while hand_of(after, "Ana").owed:  # The replacement was a Joker, for a second turn.
                after = rules.draw_card(after, "Ana", chance)
            assert strengths("Ana", after) >= strengths("Ana", fight)
            fight = after


def strengths(name, fight):
    cards = hand_of(fight, name).cards
    return [99 if card in JOKERS else fight.system.strength(card) for card in cards]


@every_system
def test_the_public_view_is_the_same_with_or_without_hidden_foes_and_secret_effects(system):
    for seed in seeds(system, share=2):
        chance = Random(seed)
        without = haunted = random_fight(chance, rules_for(system, chance))
        for step in range(STEPS):
            haunted, _ = attempt(haunted, random_secret(chance, haunted), chance)
            command = random_command(chance, without, secrets=False)
            without, accepted = attempt(without, command, Random(step))
            if accepted:
                haunted = commands.apply(haunted, command, Random(step))
            if len(haunted.visible) > len(without.visible):
                assert in_progress(haunted) - in_progress(without), "only its turn may reveal it"
                haunted = without
            shown = [view.public(fight, view.Status()) for fight in (haunted, without)]
            assert shown[0] == shown[1], (seed, command)


def random_secret(chance, fight):
    """A hidden foe whose name or zone a visible one may come to want, or a secret effect."""
    if any(who.hidden for who in fight.combatants) and fight.visible:
        name, label = chance.choice(fight.visible).name, chance.choice(("Bless", "Curse"))
        return commands.AddEffect(name=name, label=label, rounds=chance.randint(1, 2), secret=True)
    name = chance.choice((*NAMES, "Ana 2", "bo 2", "Foe 5", "Foe 6", "Seat 5"))
    sheet = random_sheet(chance, fight.system, name)
    sheet |= {"side": "foe", "hidden": True, "zone": chance.choice((0, 3, 4, 5, 6))}
    return commands.Add(combatants=(sheet,), renumber=True)


@every_system
def test_every_state_can_be_stored_logged_and_shown_and_every_button_works(system):
    for before, command, after in every_step(system, share=6):
        assert Fight.from_json(after.to_json()) == after
        assert commands.parse(command.model_dump(mode="json")) == command
        assert commands.describe(command, before, after)
        assert rules.party_of(rules.set_party(Fight(), party := rules.party_of(after))) == party
        shown = json.loads(json.dumps(view.gm(after, view.Status())))
        assert shown["up"] or not shown["next"]
        buttons = [button for each in (shown, *shown["combatants"]) for button in each["actions"]]
        for button in Random(0).sample(buttons, min(5, len(buttons))):
            commands.apply(after, commands.parse(button["command"]), Random(0))
