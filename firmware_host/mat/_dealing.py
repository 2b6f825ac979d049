"""From the cards in each zone to hands: deals, replacements, misdeals and cards too many."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import replace

from firmware_host.commands import legal_orders
from firmware_host.mat._context import Cards, Context, is_plain, real_cards, without
from firmware_host.mat._machine import IN_DOUBT, PAUSE_SECONDS
from firmware_host.mat._zoned_reading import MARGIN, NEVER
from firmware_host.rules import Combatant, DeckName, Fight, Hand, hand_of
from firmware_host.wording import Message, mat_notes

HEAP_SECONDS = 2.0
"""A card moved onto a full hand may be on its way into a heap, and must first lie this long."""


def follow_hands(context: Context, zones: Set[int]) -> dict[int, Message]:
    """Tells the rules of every hand that has changed in these zones. Returns their troubles."""
    dealer = _Dealer(context, [zone for zone in sorted(zones) if context.holder(zone).is_dealt_in])
    dealer.deal()
    return dealer.trouble


class _Dealer:
    """Works out all the hands together, since a card that joins one may have left another."""

    def __init__(self, context: Context, zones: list[int]) -> None:
        self.context, self.fight = context, context.fight
        self.hands = {zone: context.holder(zone).deal.cards for zone in zones}
        self.trouble: dict[int, Message] = {}
        self.taken: dict[int, Cards] = {}
        self.moved = self._discarded()
        """Each card that leaves a hand, with the zone that it leaves."""

    def deal(self) -> None:
        busy = sorted(self.hands.keys() & self.context.busy_zones())
        offered = {zone: self._offered(zone) for zone in busy}
        for zone, cards in offered.items():
            offered[zone] = self._follow_moves(zone, cards)
        for zone, hand in self.hands.items():
            # A spare that was passed on stays in the hand that drew it.
            gone = {card for origin, card in self.moved if origin == zone}
            self.hands[zone] = without(hand, gone & {*self.context.holder(zone).deal.held})
        for zone, cards in offered.items():
            if cards:
                self._fit(zone, cards)
        self._send()
        self._remember()

    def _taker(self, zone: int) -> tuple[Fight, Combatant]:
        """The zone's holder, or the one whom its cards would make; and a fight that has them."""
        who, fight = self.context.holder(zone), self.fight
        if zone not in self.context.holders:
            fight = replace(fight, combatants=(*fight.combatants, who), swept=False, started=False)
        return fight, who

    def _hand(self, zone: int, cards: Cards) -> Hand:
        fight, who = self._taker(zone)
        return hand_of(fight, who.id, cards)

    def _offered(self, zone: int) -> Cards:
        """The zone's new cards, less those that are somewhere else as well."""
        offered, whose = [], self.context.whose(zone)
        copies, needed = self._copies(zone), self._needed_elsewhere(zone)
        for card in self.context.arrivals(zone):
            if copies[card] > self._most_copies(zone, card):
                self.trouble[zone] = mat_notes.card_twice(**whose, card=card)
            elif card in needed and not self._may_leave(needed[card], card):
                holder = self.context.holder(needed[card]).name
                self.trouble[zone] = mat_notes.card_held(**whose, card=card, holder=holder)
            else:
                offered.append(card)
        return tuple(offered)

    def _needed_elsewhere(self, zone: int) -> dict[str, int]:
        """The cards of which other hands have every copy, and a zone that has each."""
        others = sorted(self.context.holders.keys() & self._rivals(zone) - {zone})
        needs = [
            (card, other) for other in others for card in self._needs(self.context.holder(other))
        ]
        held = Counter(card for card, _ in needs)
        # Of two who have it, the one whose copy has left their zone comes last, and counts.
        needs.sort(key=lambda need: not self.context.dealt(zone=need[1], read=need[0], lies=True))
        return {card: other for card, other in needs if held[card] >= self._most_copies(zone, card)}

    def _deck(self, zone: int) -> DeckName | None:
        """None for a seat that has no side yet, which may be dealt from either."""
        who = self.context.holders.get(zone)
        return self.fight.deck_name(who) if who and who.side else None

    def _rivals(self, zone: int) -> set[int]:
        """The zones that are dealt from the same deck as this one, or may be."""
        deck, zones = self._deck(zone), self.context.zones | self.context.holders.keys()
        is_alone = len(self.fight.decks) == 1
        return {other for other in zones if is_alone or deck in (None, self._deck(other))}

    def _most_copies(self, zone: int, card: str) -> int:
        system = self.fight.system
        return system.copies_in_a_deck(card) if self._deck(zone) else system.copies(card)

    def _needs(self, who: Combatant) -> set[str]:
        """In some systems the spare card of a full hand goes back into the deck."""
        if self.fight.system.spares_return and not (hand := self.fight.hand(who)).owed:
            return real_cards(who) & set(hand.in_use)
        return real_cards(who)

    def _copies(self, near: int) -> Counter[str | None]:
        """A misreading that the GM has corrected is no copy of the real card."""
        context, rivals = self.context, self._rivals(near)
        new = (laid for zone in rivals & context.zones for laid in context.update.unhandled(zone))
        copies = Counter(laid.card for laid in new if is_plain(laid))
        for zone in rivals & context.holders.keys():
            showing = {card.read for card in context.dealt(zone=zone, shows=True)}
            copies.update(real_cards(context.holder(zone)) & showing)
        return copies

    def _may_leave(self, zone: int, card: str) -> bool:
        """Only a card that the camera dealt can be moved: one that the GM typed stays."""
        who = self.context.holder(zone)
        is_open = zone in self.hands and (who.tentative or not who.deal.settled)
        return is_open and bool(self.context.dealt(zone=zone, read=card))

    def _follow_moves(self, zone: int, cards: Cards) -> Cards:
        """Takes cards out of the hands that they came from. Returns those that need not wait."""
        context = self.context
        origins = self._needed_elsewhere(zone)
        moving = origins.keys() & cards
        leaving = [card for other in context.busy_zones() for card in context.arrivals(other)]
        is_short = self._hand(zone, without(self.hands[zone], leaving)).owed
        if not is_short and context.zoned.still_for(zone) < HEAP_SECONDS:
            return without(cards, moving)
        self.moved |= {(origins[card], card) for card in moving}
        return cards

    def _discarded(self) -> set[tuple[int, str]]:
        """A combatant whom a card made, and who has yet to act, goes if it goes to the discards."""
        context = self.context
        margin = {laid.card for laid in context.zoned.cards_in(MARGIN)}
        margin -= {card.read for card in context.dealt(lies=True)}
        paused = context.zoned.still_for() >= PAUSE_SECONDS
        return {
            (zone, card)
            for zone, hand in self.hands.items()
            if paused and context.holder(zone).tentative and margin.issuperset(hand)
            for card in hand
        }

    def _fit(self, zone: int, cards: Cards) -> None:
        """Takes all of a zone's new cards, or none: which is the extra one would be a guess."""
        for kept in self._ways_to_make_room(zone, cards):
            legal = dict(legal_orders(*self._taker(zone), cards, after=kept))
            if len({(frozenset(hand.in_use), hand.owed) for hand in legal.values()}) == 1:
                self.hands[zone], self.taken[zone] = next(iter(legal)), cards
                return
        context = self.context
        if context.holder(zone).deal.settled and not context.dealt(zone=zone, lies=True):
            self.trouble[zone] = mat_notes.too_late(**context.whose(zone), card=cards[0])
        else:
            extra = max(len(self._hand(zone, self.hands[zone] + cards).surplus), 1)
            self.trouble[zone] = mat_notes.too_many(**context.whose(zone), count=extra)

    def _ways_to_make_room(self, zone: int, cards: Cards) -> Iterator[Cards]:
        """What may stay of the hand: all of it, or before the first turn, all but what has gone."""
        hand, who = self.hands[zone], self.context.holder(zone)
        if who.deal.settled:
            yield hand
            return
        hand = without(hand, who.deal.drawn)
        gone = self._gone(zone, hand)[: len(cards)]
        ways = [without(hand, gone[:count]) for count in range(len(gone) + 1)]
        # A card out of another hand is a misdeal put right, not a replacement from the deck.
        misdeal = any(card in cards for _, card in self.moved) and not self._hand(zone, hand).owed
        yield from reversed(ways) if misdeal else ways

    def _gone(self, zone: int, hand: Cards) -> Cards:
        """The cards in play that have left the zone, the latest to leave first."""
        left_at = {card.counts_as: card.left_at for card in self.context.dealt(zone=zone)}
        lying = {card.counts_as for card in self.context.dealt(zone=zone, shows=True)}
        thrown = set(self._hand(zone, hand).thrown)
        # One that was thrown back but proved the better stays in play without lying here.
        replaced = max(map(hand.index, thrown & lying), default=0)
        gone = without(hand[replaced:], lying | thrown)
        return tuple(sorted(gone, key=lambda card: (card in left_at, -left_at.get(card, NEVER))))

    def _send(self) -> None:
        if self.context.see(self.hands):
            return
        for zone, hand in self.hands.items():  # One zone's muddle must not hold up the others.
            if not self.context.see({zone: hand}):
                self.taken.pop(zone, None)
                self.trouble[zone] = mat_notes.cannot_deal(**self.context.whose(zone))

    def _remember(self) -> None:
        context, update = self.context, self.context.update
        for zone, card in self.moved:
            update.forget(*context.dealt(zone=zone, counts_as=card))
        for zone, cards in self.taken.items():
            away = [k for k in context.dealt(zone=zone, lies=False) if not context.is_sleeved(k)]
            update.forget(*(card for card in away if card.counts_as not in self.hands[zone]))
            for card in cards:
                context.count(zone, card, late=context.memory.phase in IN_DOUBT, stacked=bool(away))
