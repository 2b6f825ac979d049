"""Commands that say who sits where, and deal what a photo of the table shows."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count, islice, permutations
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from firmware_host import rules
from firmware_host.commands._base import Action, Model, Named, Text, TypedCard
from firmware_host.commands._camera import ZoneNumber
from firmware_host.rules import DECK, MOST_COMBATANTS, Card, Combatant, Fight, Hand, RuleError
from firmware_host.wording import Message, coach, fight_log, refusals, snaps

Offset = Annotated[float, Field(ge=-10_000, le=10_000)]

MOST_ORDERS = 120
"""Cards seen together are tried in this many orders, which is all of them for five."""


class TakeZone(Named):
    """Seats someone in a zone. Whoever had it gets theirs, and a first deal stays where it lies."""

    type: Literal["take_zone"] = "take_zone"
    zone: ZoneNumber

    def run(self, fight: Fight, dice: Random) -> Fight:
        who, other = fight.named(self.name), fight.in_zone(self.zone)
        if who.hidden:
            raise RuleError(snaps.hidden_sits_nowhere(name=who.name))
        fight = _move(fight, who.id, self.zone)
        if fight.under_way or fight.system.rolled or other is who or not who.zone:
            return fight
        lying = {who.zone: who.deal.cards, self.zone: other.deal.cards if other else ()}
        for each in filter(None, (who, other)):
            fight = rules.take_back(fight, each.id)
        for zone, cards in lying.items():
            if cards and fight.in_zone(zone):
                with suppress(RuleError):  # They were dealt more than their new owner is due.
                    fight = rules.see(fight, {zone: cards})
        return fight

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.in_zone(name=self.who(before).name, zone=self.zone)


class PhotoHand(Model):
    zone: ZoneNumber
    cards: tuple[TypedCard, ...] = Field(min_length=1, max_length=len(DECK))
    """From the bottom of the fan to its top."""
    guessed: tuple[TypedCard, ...] = Field((), max_length=len(rules.JOKERS))
    """The Jokers among them whose colour is not known."""
    name: Text | None = None
    """Who takes this zone. A name that nobody has is given to the newcomer that the cards make."""
    at: tuple[Offset, Offset] | None = None
    """In millimetres from the point beneath the lens. Later photos look for them there."""
    facing: float | None = Field(None, ge=0, le=180)
    """The way that the cards lie, in degrees clockwise from upright."""


class DealPhoto(Action):
    """A whole deal at once. With no `hands`, the table fills in those of the last photo."""

    type: Literal["deal_photo"] = "deal_photo"
    hands: tuple[PhotoHand, ...] = Field((), max_length=MOST_COMBATANTS)
    same_round: bool = False
    """Corrects the order that is up, instead of starting the next round."""

    def run(self, fight: Fight, dice: Random) -> Fight:
        if not self.hands:
            raise RuleError(snaps.no_photo())
        fight = deal_hands(before_photo(fight, same_round=self.same_round), self.hands)
        short = [who.id for who in fight.visible if who.zone and fight.hand(who).owed]
        # Where a hand is whatever was dealt, to have none is an ordinary result.
        return (
            rules.go_without(fight, *short) if short and fight.system.hand == "as dealt" else fight
        )

    def describe(self, before: Fight, after: Fight) -> Message:
        holders = filter(None, (after.in_zone(hand.zone) for hand in self.hands))
        hands = fight_log.clauses(parts=[after.hand(who).why.sentence for who in holders])
        return fight_log.snapped(hands=hands)


def before_photo(fight: Fight, *, same_round: bool) -> Fight:
    """The fight that a photo's cards are dealt into."""
    if same_round or not fight.shown or fight.system.rolled:
        return fight
    fight = rules.new_round(fight)
    return rules.collect(fight) if fight.system.dealt_once else fight


def seat_for(fight: Fight, hands: Collection[PhotoHand]) -> Fight:
    """Everyone who is named is in their hand's zone, and a new name's zone is free."""
    zones, known = (
        {hand.zone for hand in hands},
        {key for who in fight.visible for key in (who.id, who.name)},
    )
    for hand in sorted(hands, key=lambda hand: hand.name not in known):
        if hand.name:
            fight = _move(fight, hand.name, hand.zone, reserved=zones)
    return fight


def deal_hands(fight: Fight, hands: Collection[PhotoHand]) -> Fight:
    if fight.system.rolled:
        raise RuleError(refusals.no_cards_here())
    fight, zones = seat_for(fight, hands), {hand.zone for hand in hands}
    if len(zones) < len(hands):
        raise RuleError(snaps.two_in_a_zone())
    shown = {card for hand in hands for card in hand.cards}
    if strangers := shown.difference(fight.system.cards):
        ten = fight.system.deck == "ten"
        raise RuleError(
            refusals.does_not_belong(why=coach.does_not_belong(card=min(strangers), ten=ten))
        )
    for who in fight.visible:
        if who.zone not in zones and who.is_dealt_in:
            for card in set(who.deal.held).difference(who.deal.drawn):
                if _copies_dealt(fight, hands, who, card) >= fight.system.copies_in_a_deck(card):
                    fight = rules.take_back(fight, who.id, card)
    guessed = {card for hand in hands for card in hand.guessed}
    fight = rules.see(fight, {hand.zone: _as_dealt(fight, hand) for hand in hands}, guessed)
    for hand in hands:
        holder = fight.in_zone(hand.zone)
        if holder and hand.name and hand.name not in (holder.id, holder.name):
            fight = rules.edit(fight, holder.id, {"name": hand.name})
    return fight


def _copies_dealt(fight: Fight, hands: Collection[PhotoHand], who: Combatant, card: Card) -> int:
    """How many of that card in these hands are from the deck that `who` is dealt from."""
    takers = ((fight.in_zone(hand.zone) or who, hand) for hand in hands)
    deck = fight.deck_name(who)
    return sum(hand.cards.count(card) for taker, hand in takers if fight.deck_name(taker) == deck)


def _move(fight: Fight, name: str, zone: int, reserved: Collection[int] = ()) -> Fight:
    """Frees the zone, and gives it to `name` if they are in the fight."""
    who = next((each for each in fight.visible if name in (each.id, each.name)), None)
    other = fight.in_zone(zone)
    if other is who:
        return fight
    if who:
        fight = rules.edit(fight, who.id, {"zone": 0})
    if other:
        free = next(each for each in count(1) if not fight.in_zone(each) and each not in reserved)
        fight = rules.edit(fight, other.id, {"zone": who.zone if who and who.zone else free})
    return rules.edit(fight, who.id, {"zone": zone}) if who else fight


def _as_dealt(fight: Fight, hand: PhotoHand) -> tuple[Card, ...]:
    """The cards in an order that the rules allow: a photo does not show which came first."""
    who, cards = fight.in_zone(hand.zone), hand.cards
    if who is None:
        return cards
    earlier, forced = who.deal.cards, rules.hand_of(fight, who.id).must_throw_back
    # A card that had to be thrown back may be gone, or its replacement would be thrown back too.
    if set(earlier) - set(cards) <= {forced}:
        cards = earlier + tuple(card for card in cards if card not in earlier)
    return next((order for order, _ in legal_orders(fight, who, cards)), cards)


def legal_orders(
    fight: Fight, who: Combatant, cards: tuple[Card, ...], after: tuple[Card, ...] = ()
) -> Iterator[tuple[tuple[Card, ...], Hand]]:
    """Each whole hand with no card too many that cards seen together make, `after` those held."""
    for order in islice(permutations(cards), MOST_ORDERS):
        if not (hand := rules.hand_of(fight, who.id, after + order)).surplus:
            yield after + order, hand
