"""From the cards in each zone to hands: deals, replacements, misdeals and cards too many."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from firmware_host import commands
from firmware_host.mat._memory import NEVER
from firmware_host.mat._moment import Moment, Spot, held_in
from firmware_host.mat._newcomers import SEAT_SECONDS, is_welcome
from firmware_host.rules import Combatant, Hand, card_label, hand_of
from vision.reading import LaidCard, Presence

Cards = tuple[str, ...]

HEAP_SECONDS = 2.0
"""A card moved onto a full hand may be on its way into a heap, and must first lie this long."""
MOST_AT_ONCE = 5
"""More cards than this that land together are taken only if their order cannot matter."""


def follow_hands(moment: Moment) -> None:
    """Tells the rules of every hand that has changed, and the table of any trouble."""
    spots = [spot for spot in moment.spots if _is_open(moment, spot)]
    for spot in spots:
        _catch_up(moment, spot)
    _Dealer(moment, spots).deal()


def _is_open(moment: Moment, spot: Spot) -> bool:
    who = moment.fight.in_zone(spot.number)
    if who and not who.is_dealt_in:
        if spot.arrivals and not who.hidden:
            state = "on Hold" if who.turn.carried else "out"
            moment.say(f"{who.name} is {state}: no card is due", spot)
        return False
    if moment.is_suspended(spot):
        return False
    # After a sweep, a card in a fresh zone may be a newcomer's or the first of the next deal.
    return not moment.memory.swept or moment.still_for >= SEAT_SECONDS


def _catch_up(moment: Moment, spot: Spot) -> None:
    """Takes in what the GM has done to this zone since the last step."""
    who, before = moment.fight.in_zone(spot.number), moment.memory.fight or moment.fight
    held, was_held = held_in(moment.fight, spot.number), held_in(before, spot.number)
    if who and not who.deal.held:  # If the zone has changed hands, its cards go with it.
        spot.forget(*(k for k in spot.playing if k.owner != who.name and k.role == "dealt"))
    if held < was_held:  # If a "?" was settled by the card that has gone, it is a "?" again.
        spot.forget(*(known for known in spot.playing if known.card is None))

    typed = held - was_held
    for card, laid in spot.arrivals.items():
        if card in held and all(known.card != card for known in spot.present):
            spot.remember(laid, moment.now)
    if typed:  # The GM's word settles a "?", and which of too many cards is the real one.
        unread = typed - {known.card for known in spot.present}
        told = moment.memory.report
        doubted = any(doubt.zone == spot.number for doubt in told.doubts)
        troubled = any(note.zone == spot.number for note in told.notes)
        for laid in spot.doubts[: len(unread)] if doubted else ():
            spot.remember(laid, moment.now)
        for laid in spot.arrivals.values() if troubled else ():
            spot.remember(laid, moment.now)


class _Dealer:
    """Works out all the hands together, since a card that joins one may have left another."""

    def __init__(self, moment: Moment, spots: Sequence[Spot]) -> None:
        self.moment, self.fight, self.spots = moment, moment.fight, spots
        self.hands = {spot: self._holder(spot).deal.cards for spot in spots}
        self.trouble: dict[Spot, str] = {}
        self.taken: dict[Spot, Cards] = {}
        self.moved: set[str] = set()

    def deal(self) -> None:
        offered = {spot: self._offered(spot) for spot in self.spots}
        self._follow_moves(offered)
        for spot, cards in offered.items():
            if cards:
                self._fit(spot, cards)
        for spot in self.spots:
            if not self.fight.in_zone(spot.number) and not is_welcome(self.moment, spot):
                self.hands[spot] = ()
                self.taken.pop(spot, None)
                self.trouble.pop(spot, None)
        self._send()
        self._complain()

    def _holder(self, spot: Spot) -> Combatant:
        """The zone's combatant, or the one whom a card there would make."""
        return self.fight.in_zone(spot.number) or Combatant(f"\0{spot.number}", zone=spot.number)

    def _hand(self, spot: Spot, cards: Cards) -> Hand:
        who, fight = self._holder(spot), self.fight
        if fight.in_zone(spot.number) is None:
            fight = replace(fight, combatants=(*fight.combatants, who), swept=False, started=False)
        return hand_of(fight, who.name, cards)

    def _offered(self, spot: Spot) -> list[str]:
        """The zone's new cards, less those that are somewhere else as well."""
        offered = []
        for card in spot.arrivals:
            holder = next((w for w in self.fight.visible if card in _real_cards(w)), None)
            if self._copies(card) > 1:
                self.trouble[spot] = f"the {card_label(card)} is on the mat twice"
            elif holder and not self._may_leave(holder, card):
                self.trouble[spot] = f"the {card_label(card)} is {holder.name}'s"
            else:
                offered.append(card)
        return offered

    def _copies(self, card: str) -> int:
        """A misreading that the GM has corrected is no copy of the real card."""
        return sum(
            sum(laid.card == card and laid.sure for laid in _in_sight(spot))
            + any(k.card == card and card in self._holder(spot).deal.held for k in spot.present)
            for spot in self.moment.spots
        )

    def _may_leave(self, holder: Combatant, card: str) -> bool:
        """Only a card that the camera dealt can be moved: one that the GM typed stays."""
        return (holder.tentative or not holder.deal.settled) and any(
            spot.number == holder.zone and known.card == card
            for spot in self.spots
            for known in spot.absent
        )

    def _follow_moves(self, offered: dict[Spot, list[str]]) -> None:
        in_hands = {card for hand in self.hands.values() for card in hand}
        moving = {card for cards in offered.values() for card in cards} & in_hands
        for spot, cards in offered.items():
            rest = tuple(card for card in self.hands[spot] if card not in moving)
            if moving.isdisjoint(cards):
                continue
            if self._hand(spot, rest).owed or self.moment.zone_still_for(spot) >= HEAP_SECONDS:
                self.moved.update(moving.intersection(cards))
            else:
                offered[spot] = [card for card in cards if card not in moving]
        for spot in self.spots:
            if self._holder(spot).tentative and self.moment.still_for >= SEAT_SECONDS:
                discarded = {known.card for known in spot.absent} & self.moment.margin
                if discarded.issuperset(self.hands[spot]):
                    self.moved.update(self.hands[spot])
            self.hands[spot] = tuple(card for card in self.hands[spot] if card not in self.moved)

    def _fit(self, spot: Spot, cards: list[str]) -> None:
        """Takes all of a zone's new cards, or none: which is the extra one would be a guess."""
        for kept in self._ways_to_make_room(spot, cards):
            orders = permutations(cards) if len(cards) <= MOST_AT_ONCE else [tuple(cards)]
            hands = {kept + order: self._hand(spot, kept + order) for order in orders}
            legal = {cards: hand for cards, hand in hands.items() if not hand.surplus}
            if legal and len({(hand.card, hand.owed) for hand in legal.values()}) == 1:
                self.hands[spot], self.taken[spot] = next(iter(legal)), tuple(cards)
                return
        extra = max(len(self._hand(spot, (*self.hands[spot], *cards)).surplus), 1)
        if self.hands[spot] and not spot.playing and self.fight.started:
            self.trouble[spot] = f"turns have begun, so the {card_label(cards[0])} is not counted"
        else:
            self.trouble[spot] = "one card too many" if extra == 1 else f"{extra} cards too many"

    def _ways_to_make_room(self, spot: Spot, cards: list[str]) -> Iterator[Cards]:
        """What may stay of the hand: all of it, or before the first turn, all but what has gone."""
        hand, who = self.hands[spot], self._holder(spot)
        if who.deal.settled:
            yield hand
            return
        hand = tuple(card for card in hand if card not in who.deal.drawn)
        gone = self._gone(spot, hand)[: len(cards)]
        ways = [tuple(c for c in hand if c not in gone[:count]) for count in range(len(gone) + 1)]
        # A card out of another hand is a misdeal put right, not a replacement from the deck.
        misdeal = self.moved.intersection(cards) and not self._hand(spot, hand).owed
        yield from reversed(ways) if misdeal else ways

    def _gone(self, spot: Spot, hand: Cards) -> list[str]:
        """The cards in play that have left the zone, the latest to leave first."""
        left_at = {known.card: known.present_at for known in spot.absent}
        lying = {known.card for known in spot.playing}
        thrown = self._hand(spot, hand).thrown
        # One that was thrown back but proved the better stays in play without lying here.
        replaced = max((hand.index(card) for card in thrown if card in lying), default=0)
        gone = [card for card in hand[replaced:] if card not in lying and card not in thrown]
        # A card that the GM corrected, or read for the camera, lies here under another name.
        stand_ins = sum(known.card not in hand for known in spot.playing)
        gone.sort(key=lambda card: (card in left_at, -left_at.get(card, NEVER)))
        return gone[stand_ins:]

    def _send(self) -> None:
        changed = {
            spot: commands.Zone(zone=spot.number, cards=hand)
            for spot, hand in self.hands.items()
            if hand != self._holder(spot).deal.cards
        }
        if changed and not self.moment.attempt(commands.See(zones=tuple(changed.values()))):
            for spot, zone in changed.items():  # One zone's muddle must not hold up the others.
                if not self.moment.attempt(commands.See(zones=(zone,))):
                    self.taken.pop(spot, None)
                    self.trouble[spot] = "that card cannot be dealt here"
        for spot in self.spots:
            self._remember(spot)

    def _complain(self) -> None:
        moment = self.moment
        moment.troubled = list(self.trouble)
        dealt = [spot for spot in self.spots if spot.memory.is_dealt]
        redealt = [spot for spot in dealt if spot in self.trouble and not spot.playing]
        if len(redealt) > max(len(dealt) / 2, 1):
            moment.say("New cards, but no sweep was seen. The GM can start a new round with them")
            return
        for spot, trouble in self.trouble.items():
            moment.say(f"{moment.whose(spot)}: {trouble}", spot)

    def _remember(self, spot: Spot) -> None:
        moment, who = self.moment, self.moment.fight.in_zone(spot.number)
        held = who.deal.held if who else ()
        if spot in self.taken:
            just_gone = [known for known in spot.absent if known.present_at == moment.memory.time]
            spot.memory.stacked = any(known.card in held for known in just_gone)
            for card in self.taken[spot]:
                spot.remember(spot.arrivals[card], moment.now).after_sweep = moment.memory.swept
            spot.memory.bare = False
            spot.forget(*(k for k in spot.absent if k.card not in held and k.role != "leftover"))
        if self.moved:
            spot.forget(*(known for known in spot.absent if known.card in self.moved))
        for known in spot.memory.known:
            known.owner = who.name if who else None


def _real_cards(who: Combatant) -> list[str]:
    return [card for card in who.deal.held if card not in who.deal.drawn]


def _in_sight(spot: Spot) -> list[LaidCard]:
    return [laid for laid in spot.strangers if laid.presence is Presence.SEEN]
