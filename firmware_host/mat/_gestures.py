"""Cards as controls: a quarter turn, a flip, and one card of several left lying alone."""

from firmware_host import commands
from firmware_host.mat._memory import Known
from firmware_host.mat._moment import JOKERS, Moment, Spot
from firmware_host.rules import Combatant, Hand, can, hand_of
from vision.reading import Presence

QUARTER_TURN = 55.0
"""Degrees from the way it lay, at which a card has been turned and not just nudged."""
LIFTED_SECONDS = 1.0
"""A card that was off the mat for longer has landed afresh, however it lies."""
CHOICE_SECONDS = 3.0


def follow_gestures(moment: Moment) -> None:
    watching = moment.memory.fight is not None
    turned, flipped = [], []
    for spot in moment.spots:
        who = moment.fight.in_zone(spot.number)
        if who is None or not who.deal.held or not spot.memory.is_dealt:
            continue
        hand = hand_of(moment.fight, who.name)
        was_turned = _was_turned(moment, spot, who, hand)
        if moment.is_suspended(spot):
            continue
        if was_turned and moment.options.quarter_turn:
            turned.append(who)
        # Asked before any turn ends, so that cards flipped together end only the present turns.
        if _was_flipped(moment, spot, who, hand) and _is_up(moment, who):
            flipped.append(who)
        _follow_choice(moment, spot, who, hand)

    if watching and moment.options.face_down:
        for who in flipped:
            moment.attempt(commands.EndTurn(name=who.name))
    for who in sorted(turned, key=lambda who: "RJ" not in who.deal.held):  # Red goes first.
        _use_option(moment, who)


def _controls(spot: Spot, who: Combatant, hand: Hand) -> list[Known]:
    """The cards in use that lie face up, under their own name or the one that the GM gave them."""
    return [
        known
        for known in spot.playing
        if known.role == "dealt"
        and (known.card not in who.deal.held or known.card in (hand.card, hand.joker))
    ]


def _was_turned(moment: Moment, spot: Spot, who: Combatant, hand: Hand) -> bool:
    turned, controls = False, _controls(spot, who, hand)
    for known, laid in spot.playing.items():
        if known.present_at != moment.memory.time and (
            moment.now - known.present_at > LIFTED_SECONDS or spot.memory.bare
        ):
            known.angle = None
        if laid.presence is not Presence.SEEN:
            continue
        if known.angle is None:
            known.angle = laid.angle
        elif QUARTER_TURN < (laid.angle - known.angle) % 180 < 180 - QUARTER_TURN:
            known.angle = laid.angle
            turned |= known in controls
    return turned


def _use_option(moment: Moment, who: Combatant) -> None:
    name = who.name
    if can(moment.fight, "choose_ace", name):
        moment.attempt(commands.ChooseAce(name=name, high=not who.deal.ace_high))
    elif moment.memory.shown and can(moment.fight, "step_in", name):
        moment.attempt(commands.StepIn(name=name))
    elif _is_up(moment, who):
        moment.attempt(commands.Hold(name=name))


def _is_up(moment: Moment, who: Combatant) -> bool:
    """It is their turn, or they are in the provisional first slot."""
    return moment.memory.shown and can(moment.fight, "end_turn", who.name)


def _was_flipped(moment: Moment, spot: Spot, who: Combatant, hand: Hand) -> bool:
    """A back has taken the place of a card in use. A Chaos Joker's holder has one for each turn."""
    in_use = 2 if moment.fight.system.chaos and JOKERS.intersection(who.deal.held) else 1
    missing = max(in_use - len(_controls(spot, who, hand)), 0)
    before = spot.memory.flipped
    spot.memory.flipped = 0 if hand.owed else min(spot.backs - spot.memory.old_backs, missing)
    return spot.memory.flipped > before


def _follow_choice(moment: Moment, spot: Spot, who: Combatant, hand: Hand) -> None:
    memory = spot.memory
    lying = [laid for laid in spot.cards if laid not in spot.present.values()]
    lying += spot.playing.values()
    faces = [laid.card for laid in lying if laid.card and laid.presence is Presence.SEEN]
    if len(faces) > 1 or not lying:
        memory.stacked = False
    if moment.fight.started:
        return
    if memory.chosen and set(faces) - {memory.chosen}:
        if who.deal.chosen == memory.chosen and not who.deal.overruled:
            moment.attempt(commands.Choose(name=who.name))
        memory.chosen = None
    elif (
        len(lying) == len(faces) == 1
        and lying[0].on_top
        and not (memory.chosen or memory.stacked or hand.owed)
        and len(hand.options) > 1
        and faces[0] in hand.options
        and moment.zone_still_for(spot) >= CHOICE_SECONDS
    ):
        memory.chosen = faces[0]
        if who.deal.chosen is None and hand.card != memory.chosen:
            moment.attempt(commands.Choose(name=who.name, card=memory.chosen))
