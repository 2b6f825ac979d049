"""Random fights in every system, and in random system files, with any command at any moment.

CARDMAT_FIGHTS sets how many are played for each property and shipped system.
"""

import json
import os
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from firmware_host import commands, rules, view
from firmware_host.rules import JOKERS, SYSTEMS, Fight, RuleError, hand_of, order_of
from firmware_host.text import parse_system
from firmware_host.wording import Message, in_language
from tests.rules.chance import NAMES, random_command, random_fight, random_sheet, random_system_file

STEPS = 60
FIGHTS = int(os.environ.get("CARDMAT_FIGHTS", 6))
ID = re.compile("c[0-9a-f]{11}")
OWN = "own rules"
MUCH_ALIKE = {"swade-chase", "cypher", "age", "bb", "savage-worlds", "yze"}
"""They differ from another system only in their traits or reminders."""
MOVES_THE_TURN = {"next", "end_turn", "spend_turn", "step_in", "act_now", "free_action"}
ENDS_THE_ROUND = {"new_round", "end_fight", "new_fight"}
CAN_END_OWN_TURN = {"hold", "remove", "mark", "swap", "move", "exchange", "set_counter", "edit"}

pytestmark = pytest.mark.slow
every_system = pytest.mark.parametrize("system", [*SYSTEMS, OWN])


def seeds(system, share=1):
    weight = 5 if system == OWN else 1 / 3 if system in MUCH_ALIKE else 1
    return range(max(1, int(FIGHTS * weight / share)))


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
    return {each for turn in fight.acting for each in turn}


def is_new_round(before, after):
    return (after.number, after.round) != (before.number, before.round)


def turns_granted(fight, who):
    """By the rules, and not by the core's own list of places."""
    system, hand = fight.system, fight.hand(who)
    turns = 1 if system.rolled or who.deal.plain or not who.needs_cards else who.turns
    if hand.as_dealt:
        turns = max(1, len(hand.cards)) + who.deal.held_over
    turns = max(turns, who.deal.held_over + 1) - sum(map(system.backfires, hand.cards))
    return turns + bool(system.joker == "second turn" and hand.joker)


def turns_due(fight, who):
    leader = fight.find(who.deal.follows) or who
    waits = leader.turn.holding and (fight.system.hold_carries_over or leader.hidden)
    if who.condition == "out" or waits or fight.hand(leader).owed:
        return 0
    if leader is not who and not any(not place.late for place in leader.deal.places):
        return 0
    return turns_granted(fight, who) - sum(place.late for place in who.deal.places)


def turns_ended(before, command, after):
    """Who, to someone watching the highlight, has just had a turn, or given one up for good."""
    if command.type == "spend_turn" or (command.type == "hold" and before.system.sleeve):
        return [command.name]
    if command.type == "add_effect":
        lost = [(who, after.named(who.id)) for who in before.combatants if who.turn.holding]
        return [old.id for old, new in lost for _ in range(new.turn.taken - old.turn.taken)]
    ids = [
        each for each in in_progress(before) if (who := after.find(each)) and who.condition == "out"
    ]
    if command.type in ("end_turn", "next"):
        ids = before.now_ids if command.type == "next" else [command.name]
    return [each for each in ids if not before.named(each).turn.free]


@every_system
def test_everyone_has_exactly_their_turns_in_a_round(system):
    for seed in seeds(system):
        acted, most = Counter(), Counter()
        for before, command, after in play(system, seed):
            acted.update(turns_ended(before, command, after))
            most |= Counter({who.id: turns_granted(before, who) for who in before.combatants})
            assert not acted - most, f"someone acted again after {command}, in fight {seed}"
            if command.type == "next" and after.round > before.round:
                due = Counter({who.id: turns_due(before, who) for who in before.combatants})
                assert not due - acted, f"someone was skipped in fight {seed}"
            staying = [] if is_new_round(before, after) else [who.id for who in after.combatants]
            acted = Counter({who: acted[who] for who in staying})
            most = Counter({who: most[who] for who in staying})


@every_system
def test_only_a_late_arrival_ever_waits_for_the_next_round(system):
    for before, command, after in every_step(system):
        for who in after.combatants:
            old = before.find(who.id)
            if (
                old
                and old.deal.place
                and old.condition != "out"
                and not (old.turn.arrived or who.deal.follows)
            ):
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
            leaving |= {who.id for who in before.combatants if who.deal.follows in leaving}
            assert set(before.now_ids) - leaving <= in_progress(after), command
        elif before.now or command.type != "hold":
            assert after.now_ids == before.now_ids, command


@every_system
def test_an_action_that_has_been_shown_is_played_before_anything_else(system):
    for _, command, after in every_step(system):
        locks = ((who, who.turn.lock) for who in after.combatants if who.condition != "out")
        for who, lock in locks:
            if lock and lock.shown and lock.action and lock.turn == who.turn.taken:
                assert rules.can(after, "end_turn", who.id), command


@every_system
def test_no_player_shares_the_slot_of_shown_actions_without_having_locked_in(system):
    for _, command, after in every_step(system):
        if rules.locks_are_shown(after) and any(who.turn.lock.action for who in up(after)):
            assert all(who.side == "foe" or who.turn.lock.action for who in up(after)), command


def up(fight):
    return [
        who
        for who in rules.lockers(fight)
        if who.turn.lock and rules.can(fight, "end_turn", who.id)
    ]


@every_system
def test_a_view_that_reuses_the_last_is_the_same_as_a_new_one(system):
    memo = view.Memo()
    for _, command, after in every_step(system, share=3):
        assert view.gm(after, view.Status(), memo) == view.gm(after, view.Status()), command


@every_system
def test_next_is_whoever_acts_next(system):
    for before, command, after in every_step(system, share=2):
        if command.type == "next" and before.now:
            assert tuple(view.gm(before, view.Status())["next_ids"]) == after.now_ids


@every_system
def test_every_card_belongs_and_is_in_one_hand(system):
    for _, command, after in every_step(system):
        held = Counter(card for who in after.combatants for card in who.cards_out)
        used = Counter(card for hand in order_of(after).hands.values() for card in hand.in_use)
        assert all(held[card] <= after.system.copies(card) for card in held), command
        assert used <= held, command
        assert set(held) <= set(after.system.cards), command


@every_system
def test_an_optional_throwback_never_worsens_a_place(system):
    for seed in seeds(system, share=2):
        chance = Random(seed)
        fight = random_fight(chance, rules_for(system, chance))
        sheet = random_sheet(chance, fight.system, "Ana")
        sheet["place"] = None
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
def test_a_rename_changes_nothing_else(system):
    for seed in seeds(system, share=3):
        chance = Random(seed)
        plain = renamed = random_fight(chance, rules_for(system, chance))
        for step in range(STEPS):
            command = random_command(chance, plain)
            plain, accepted = attempt(plain, command, Random(step))
            if accepted:
                renamed = commands.apply(renamed, command, Random(step))
            for who in chance.sample(renamed.combatants, min(1, len(renamed.combatants))):
                name = f"{chance.choice(('Seat', 'Foe', who.name[:9]))} {step + 100}"
                renamed = rules.edit(renamed, who.id, {"name": name})
                plain = rules.edit(plain, who.id, {})  # Any edit makes a seat stay.
            assert nameless(renamed) == nameless(plain), (seed, command)


def nameless(fight):
    for who in fight.combatants:
        effects = {
            key: tuple(replace(e, counts_on=None) for e in getattr(who, key))
            for key in ("effects", "expired")
        }
        fight = fight.updated(replace(who, name="", asked_name="", unnamed=False, **effects))
    return fight


@every_system
def test_twin_tables_agree_in_public_though_one_has_secrets(system):
    for seed in seeds(system, share=3):
        chance = Random(seed)
        without = haunted = random_fight(chance, rules_for(system, chance), secrets=False)
        for step in range(STEPS):
            haunted, _ = attempt(haunted, random_secret(chance, haunted), chance)
            command = random_command(chance, without, secrets=False)
            if chance.random() < 0.05:
                card = chance.choice([card for card in without.system.cards if card not in JOKERS])
                without, haunted = (ambushed(fight, card) for fight in (without, haunted))
            elif (after := attempt(without, command, Random(step)))[1]:
                haunted = commands.apply(haunted, for_twin(command, without, haunted), Random(step))
                without = after[0]
            if len(haunted.visible) > len(without.visible):
                known = {who.name for who in without.visible}
                assert {haunted.named(each).name for each in in_progress(haunted)} - known, (
                    "only its turn may reveal it"
                )
                haunted = without
            assert in_public(haunted) == in_public(without), (seed, command)


def for_twin(command, fight, twin):
    """With the twin's ids, and another secret action."""
    text = command.model_dump_json().replace("Attack", "Flee")
    ids = {who.id: same.id for who, same in zip(fight.visible, twin.visible, strict=True)}
    return commands.parse(json.loads(ID.sub(lambda id_: ids[id_[0]], text)))


def ambushed(fight, card):
    """A Wolf arrives hidden, is given that card, and is revealed."""
    wolf = commands.Add(combatants=({"name": "Wolf", "side": "foe"},), renumber=True, hidden=True)
    after = commands.apply(fight, wolf, Random(0))
    wolf = after.combatants[-1].id
    typed = commands.SetCard(name=wolf, card="9" if fight.system.rolled else card)
    after, accepted = attempt(after, typed, Random(0))
    return attempt(after, commands.Reveal(name=wolf), Random(0))[0] if accepted else fight


def in_public(fight):
    """Ids are opaque, so each stands as its holder's name."""
    shown = in_language(view.public(fight, view.Status()))
    text = json.dumps(shown)
    if shown["lock_in"] and shown["lock_in"]["shown"]:
        text = text.replace("Flee", "Attack")
    names = {who.id: who.name for who in fight.visible}
    return json.loads(ID.sub(lambda id_: names[id_[0]], text))


def random_secret(chance, fight):
    """A hidden foe whose name or zone may come to be wanted; or a secret about someone visible."""
    if sum(who.hidden for who in fight.combatants) > 1 and fight.visible:
        who, counter = chance.choice(fight.visible), fight.system.counters[0]
        if who.side != "foe" or chance.random() < 0.5:
            label, rounds = chance.choice(("Bless", "Shaken")), chance.randint(1, 2)
            return commands.AddEffect(name=who.id, label=label, rounds=rounds, secret=True)
        if counter.key in who.counters:
            return commands.SetCounter(name=who.id, counter=counter.key, value=chance.randint(1, 9))
        return commands.Edit(name=who.id, changes={"counters": {counter.key: 99}, "note": "AC 15"})
    name = chance.choice((*NAMES, "Ana 2", "bo 2", "Foe 5", "Foe 6", "Seat 5", *["Wolf"] * 9))
    sheet = random_sheet(chance, fight.system, name)
    sheet |= {"side": "foe", "hidden": True, "zone": chance.choice((0, 3, 4, 5, 6))}
    return commands.Add(combatants=(sheet,), renumber=True)


@every_system
def test_every_state_can_be_stored_logged_and_shown_and_every_button_works(system):
    for before, command, after in every_step(system, share=6):
        assert Fight.from_json(after.to_json()) == after
        assert commands.parse(command.model_dump(mode="json")) == command
        line = commands.describe(command, before, after)
        assert str(Message.from_stored(json.loads(json.dumps(line.stored())))) == str(line) != ""
        assert rules.party_of(rules.set_party(Fight(), party := rules.party_of(after))) == party
        shown = in_language(view.gm(after, view.Status()))
        assert shown["up"] or not shown["next"]
        members = [member for slot in shown["slots"] for member in slot["members"]]
        rows = (shown, *shown["combatants"], *members)
        buttons = [button for each in rows for button in each["actions"]] + shown["offers"]
        for button in Random(after.to_json()).sample(buttons, min(5, len(buttons))):
            commands.apply(after, commands.parse(button["command"]), Random(0))
