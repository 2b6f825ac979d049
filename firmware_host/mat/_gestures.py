"""Cards as controls. Those that end a turn are in `_flips.py`."""

from itertools import combinations

from firmware_host import commands
from firmware_host.mat import _flips
from firmware_host.mat._context import Context, is_plain, zones_of
from firmware_host.mat._machine import Phase
from firmware_host.mat._memory import HandledCard
from firmware_host.rules import JOKERS

CHOICE_SECONDS = 3.0


def follow_gestures(context: Context) -> None:
    options, system = context.options, context.fight.system
    turning = system.quarter_turn if options.quarter_turn is None else options.quarter_turn
    for follow, is_on in (
        (_follow_choices, context.memory.phase is not Phase.SWEPT),
        (_flips.follow_flips, options.face_down),
        (_flips.follow_hand_ins, options.hand_in),
        (_flips.follow_turning_up, system.dealt_once),
        (_follow_quarter_turns, turning),
    ):
        # What was done while nobody watched may have been done by phone as well.
        if is_on and not context.is_first_look:
            follow(context)


def follow_exchanges(context: Context) -> None:
    """Once turns have begun, two cards that each lie in the other's zone are a swap."""
    # After a sweep they may as well be the first two cards of the next deal.
    zones = (context.holders.keys() & context.busy_zones()) - context.memory.emptied
    for here, there in combinations(sorted(zones), 2):
        went, came = _strayed(context, here, there), _strayed(context, there, here)
        one, two = context.holder(here), context.holder(there)
        if not (one.deal.settled or two.deal.settled):
            continue
        for card, other in zip(went, came, strict=False):
            cards = {"card": card.counts_as, "other_card": other.counts_as}
            if context.attempt(commands.Exchange(name=one.id, other=two.id, **cards)):
                context.update.forget(card, other)
                context.count(here, str(other.read), counts_as=other.counts_as)
                context.count(there, str(card.read), counts_as=card.counts_as)


def _strayed(context: Context, origin: int, zone: int) -> list[HandledCard]:
    cards = context.arrivals(zone)
    return [
        handled for card in cards for handled in context.dealt(zone=origin, read=card, lies=False)
    ]


def _follow_quarter_turns(context: Context) -> None:
    update = context.update
    turned = [k for k in update.changed("angle", shows=True) if update.before(k).angle is not None]
    cards = {k.zone: k.counts_as for k in turned if context.in_use([k]) or context.is_sleeved(k)}
    for zone in sorted(cards, key=lambda zone: "RJ" not in context.holder(zone).deal.held):
        who = context.holder(zone)  # The red Joker goes first.
        # Where there is a sleeve, it matters which card of the hand was turned.
        card = cards[zone] if context.fight.system.sleeve else None
        at_will = card in (None, *JOKERS, who.sleeve and who.sleeve.card)
        if context.can("choose_ace", zone):
            context.attempt(commands.ChooseAce(name=who.id, high=not who.deal.ace_high))
        elif at_will and context.can_now("step_in", zone):
            context.attempt(commands.StepIn(name=who.id, card=card))
        elif context.is_up(zone):
            context.attempt(commands.Hold(name=who.id, card=card))


def _follow_choices(context: Context) -> None:
    for zone in sorted(zones_of(context.dealt())):
        if context.can("choose", zone):
            _follow_choice(context, zone)


def _follow_choice(context: Context, zone: int) -> None:
    """One card of a bonus hand that is left lying alone is the choice, until another joins it."""
    update, who = context.update, context.holder(zone)
    lying = [*map(update.track_of, context.dealt(zone=zone, lies=True)), *update.unhandled(zone)]
    faces = sum(map(is_plain, lying))
    if faces > 1 or not lying:
        update.change(*context.dealt(zone=zone), stacked=False)
    for card in context.dealt(zone=zone, chosen=True):
        if faces > card.shows:
            update.change(card, chosen=False)
            if (who.deal.chosen, who.deal.overruled) == (card.counts_as, False):
                context.attempt(commands.Choose(name=who.id))
    alone = len(lying) == faces == 1 and lying[0].on_top
    if alone and context.zoned.still_for(zone) >= CHOICE_SECONDS:
        for card in context.dealt(zone=zone, lies=True, chosen=False, stacked=False):
            _choose(context, card)


def _choose(context: Context, card: HandledCard) -> None:
    who = context.holder(card.zone)
    hand = context.fight.hand(who)
    context.update.change(card, chosen=True)
    if who.deal.chosen is None and card.counts_as in set(hand.options) - set(hand.in_use):
        context.attempt(commands.Choose(name=who.id, card=card.counts_as))
