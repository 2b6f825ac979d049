"""Cards as controls: a quarter turn, a flip, and one card of several left lying alone."""

from firmware_host import commands
from firmware_host.mat._context import JOKERS, StepContext, ZoneState
from firmware_host.mat._memory import HandledCard
from firmware_host.rules import Combatant, Hand, can, hand_of
from vision.tracking import Presence

QUARTER_TURN = 55.0
"""Degrees from the way it lay, at which a card has been turned and not just nudged."""
LIFTED_SECONDS = 1.0
"""A card that was off the mat for longer has landed afresh, however it lies."""
CHOICE_SECONDS = 3.0


def follow_gestures(context: StepContext) -> None:
    watching = context.memory.fight is not None
    turned, flipped = [], []
    for zone in context.zones:
        who = context.fight.in_zone(zone.number)
        if who is None or not who.deal.held or not zone.memory.is_dealt:
            continue
        hand = hand_of(context.fight, who.name)
        was_turned = _was_turned(context, zone, who, hand)
        if context.is_suspended(zone):
            continue
        if was_turned and context.options.quarter_turn is not False:
            turned.append(who)
        # Asked before any turn ends, so that cards flipped together end only the present turns.
        if _was_flipped(context, zone, who, hand) and _is_up(context, who):
            flipped.append(who)
        _follow_choice(context, zone, who, hand)

    if watching and context.options.face_down:
        for who in flipped:
            context.attempt(commands.EndTurn(name=who.name))
    for who in sorted(turned, key=lambda who: "RJ" not in who.deal.held):  # Red goes first.
        _use_option(context, who)


def _controls(zone: ZoneState, who: Combatant, hand: Hand) -> list[HandledCard]:
    """The cards in use that lie face up, under their own name or the one that the GM gave them."""
    return [
        handled
        for handled in zone.playing
        if handled.role == "dealt"
        and (handled.card not in who.deal.held or handled.card in (hand.card, hand.joker))
    ]


def _was_turned(context: StepContext, zone: ZoneState, who: Combatant, hand: Hand) -> bool:
    turned, controls = False, _controls(zone, who, hand)
    for handled, laid in zone.playing.items():
        if handled.present_at != context.memory.time and (
            context.now - handled.present_at > LIFTED_SECONDS or zone.memory.bare
        ):
            handled.angle = None
        if laid.presence is not Presence.SEEN:
            continue
        if handled.angle is None:
            handled.angle = laid.angle
        elif QUARTER_TURN < (laid.angle - handled.angle) % 180 < 180 - QUARTER_TURN:
            handled.angle = laid.angle
            turned |= handled in controls
    return turned


def _use_option(context: StepContext, who: Combatant) -> None:
    name = who.name
    if can(context.fight, "choose_ace", name):
        context.attempt(commands.ChooseAce(name=name, high=not who.deal.ace_high))
    elif context.memory.shown and can(context.fight, "step_in", name):
        context.attempt(commands.StepIn(name=name))
    elif _is_up(context, who):
        context.attempt(commands.Hold(name=name))


def _is_up(context: StepContext, who: Combatant) -> bool:
    """It is their turn, or they are in the provisional first slot."""
    return context.memory.shown and can(context.fight, "end_turn", who.name)


def _was_flipped(context: StepContext, zone: ZoneState, who: Combatant, hand: Hand) -> bool:
    """A back has taken the place of a card in use. A Chaos Joker's holder has one for each turn."""
    in_use = 2 if context.fight.system.chaos and JOKERS.intersection(who.deal.held) else 1
    missing = max(in_use - len(_controls(zone, who, hand)), 0)
    before = zone.memory.flipped
    zone.memory.flipped = 0 if hand.owed else min(zone.backs - zone.memory.old_backs, missing)
    return zone.memory.flipped > before


def _follow_choice(context: StepContext, zone: ZoneState, who: Combatant, hand: Hand) -> None:
    memory = zone.memory
    lying = [laid for laid in zone.cards if laid not in zone.present.values()]
    lying += zone.playing.values()
    faces = [laid.card for laid in lying if laid.card and laid.presence is Presence.SEEN]
    if len(faces) > 1 or not lying:
        memory.stacked = False
    if context.fight.started:
        return
    if memory.chosen and set(faces) - {memory.chosen}:
        if who.deal.chosen == memory.chosen and not who.deal.overruled:
            context.attempt(commands.Choose(name=who.name))
        memory.chosen = None
    elif (
        len(lying) == len(faces) == 1
        and lying[0].on_top
        and not (memory.chosen or memory.stacked or hand.owed)
        and len(hand.options) > 1
        and faces[0] in hand.options
        and context.zone_still_for(zone) >= CHOICE_SECONDS
    ):
        memory.chosen = faces[0]
        if who.deal.chosen is None and hand.card != memory.chosen:
            context.attempt(commands.Choose(name=who.name, card=memory.chosen))
