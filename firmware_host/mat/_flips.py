"""Ending turns with the card: by flipping it or handing it in, in turn or out of it."""

from itertools import islice

from firmware_host import commands
from firmware_host.mat._context import Context, zones_of
from firmware_host.mat._machine import most
from firmware_host.mat._memory import HandledCard, Role
from firmware_host.rules import Fight, can, to_come, without_hidden

FORGOTTEN_AFTER = 2
"""When this many of the next in line have flipped, whoever is still up has forgotten to."""
HAND_IN_SECONDS = 2.0
DECIDING_SECONDS = 10.0
"""Before the first turn, a card that leaves may be going for a throwback, or to choose another."""


def follow_flips(context: Context) -> None:
    flipped = context.in_use(context.update.changed("face_down", face_down=True))
    for card in sorted(flipped, key=lambda card: _place_of(context, card)):
        name = context.holder(card.zone).id
        context.update.change(card, spent_in=context.fight.round)
        if context.is_up(card.zone):
            _end_turn(context, name)
        elif context.can_now("spend_turn", card.zone):
            _flip_out_of_turn(context, commands.SpendTurn(name=name, card=card.counts_as))


def _end_turn(context: Context, id_: str, *, missed: bool = False) -> None:
    """Those who act with them have no card of their own to flip."""
    followers = [who.id for who in context.fight.visible if who.deal.follows == id_]
    for each in (id_, *followers):
        if can(context.fight, "end_turn", each):
            context.attempt(commands.EndTurn(name=each, missed=missed))


def _place_of(context: Context, card: HandledCard) -> tuple[float, ...]:
    """Sorts cards that were flipped together as their turns come."""
    keys = {place.card: place.key for place in context.holder(card.zone).deal.places}
    return keys.get(card.counts_as) or ()


def _flip_out_of_turn(context: Context, spend: commands.SpendTurn) -> None:
    fight = context.fight
    in_line = spend.name in _next_in_line(fight) and not fight.system.parries
    flip = {context.turn_of(fight.named(spend.name))} if in_line else set()
    context.attempt(spend)
    turns = [context.turn_of(context.fight.named(id_)) for id_ in context.fight.now_ids]
    overtaken = {turn: context.memory.overtaken.get(turn, frozenset()) | flip for turn in turns}
    context.update.record(overtaken=overtaken)
    missed = [turn for turn, by in overtaken.items() if len(by) >= FORGOTTEN_AFTER]
    for id_, *_ in missed:
        _end_turn(context, id_, missed=True)
        context.update.record(missed=dict.fromkeys(missed, context.zoned.now))


def _next_in_line(fight: Fight) -> list[str]:
    up = int(not fight.started)
    slots = islice(to_come(without_hidden(fight)), up, up + 1)
    return [id_ for slot in slots for id_ in slot.ids]


def follow_hand_ins(context: Context) -> None:
    update = context.update
    for card in context.in_use(update.changed("lies", face_down=False)):
        update.change(card, left_on_turn=context.is_up(card.zone))
    for card in context.in_use(update.handled(left_on_turn=True, lies=False)):
        if context.zoned.now - card.left_at >= _hand_in_seconds(context, card.zone):
            if context.is_up(card.zone) and _was_handed_in(context, card):
                update.change(card, spent_in=context.fight.round)
                _end_turn(context, context.holder(card.zone).id)
            update.change(card, left_on_turn=False)


def _hand_in_seconds(context: Context, zone: int) -> float:
    hand = context.fight.hand(context.holder(zone))
    deciding = hand.may_throw_back or context.can("choose", zone)
    return DECIDING_SECONDS if deciding else HAND_IN_SECONDS


def _was_handed_in(context: Context, card: HandledCard) -> bool:
    """It did not go in a sweep, nor to another zone as half of an exchange."""
    others = context.dealt(lies=False, left_on_turn=False)
    gone_too = zones_of(each for each in others if each.left_at > card.left_at - HAND_IN_SECONDS)
    lying = zones_of(context.dealt(lies=True))
    elsewhere = any(card.read in context.arrivals(zone) for zone in context.busy_zones())
    return len(gone_too - lying - {card.zone}) <= len(lying) and not elsewhere


def follow_turning_up(context: Context) -> None:
    """Where cards are dealt once, turning them all face up again starts the next round."""
    fight, update = context.fight, context.update
    if not (fight.started and update.changed("shows", shows=True, spent_in=fight.round)):
        return
    spent = context.in_use(update.handled(spent_in=fight.round))
    # One card turned back up puts a slip right. But the last to act seldom bothers to flip.
    enough = most(spent, context.in_use(update.handled(role=Role.DEALT))) or not fight.acting
    if enough and all(card.shows for card in spent):
        context.attempt(commands.NewRound())
