"""From the cards in each zone to hands: deals, replacements, misdeals and cards too many."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from firmware_host import commands
from firmware_host.mat._context import StepContext, ZoneState, held_in
from firmware_host.mat._memory import NEVER
from firmware_host.mat._newcomers import SEAT_SECONDS, is_welcome
from firmware_host.rules import Combatant, Hand, hand_of
from firmware_host.wording import Message, mat_notes
from vision.tracking import LaidCard, Presence

Cards = tuple[str, ...]

HEAP_SECONDS = 2.0
"""A card moved onto a full hand may be on its way into a heap, and must first lie this long."""
MOST_AT_ONCE = 5
"""More cards than this that land together are taken only if their order cannot matter."""


def follow_hands(context: StepContext) -> None:
    """Tells the rules of every hand that has changed, and the table of any trouble."""
    zones = [zone for zone in context.zones if _is_open(context, zone)]
    for zone in zones:
        _catch_up(context, zone)
    _Dealer(context, zones).deal()


def _is_open(context: StepContext, zone: ZoneState) -> bool:
    who = context.fight.in_zone(zone.number)
    if who and not who.is_dealt_in:
        if zone.arrivals and not who.hidden:
            context.say(mat_notes.no_card_due(name=who.name, on_hold=who.turn.carried), zone)
        return False
    if context.is_suspended(zone):
        return False
    # After a sweep, a card in a fresh zone may be a newcomer's or the first of the next deal.
    return not context.memory.swept or context.still_for >= SEAT_SECONDS


def _catch_up(context: StepContext, zone: ZoneState) -> None:
    """Takes in what the GM has done to this zone since the last step."""
    who, before = context.fight.in_zone(zone.number), context.memory.fight or context.fight
    held, was_held = held_in(context.fight, zone.number), held_in(before, zone.number)
    if who and not who.deal.held:  # If the zone has changed hands, its cards go with it.
        zone.forget(*(k for k in zone.playing if k.owner != who.name and k.role == "dealt"))
    if held < was_held:  # If a "?" was settled by the card that has gone, it is a "?" again.
        zone.forget(*(handled for handled in zone.playing if handled.card is None))

    typed = held - was_held
    for card, laid in zone.arrivals.items():
        if card in held and all(handled.card != card for handled in zone.present):
            zone.remember(laid, context.now)
    if typed:  # The GM's word settles a "?", and which of too many cards is the real one.
        unread = typed - {handled.card for handled in zone.present}
        told = context.memory.report
        doubted = any(doubt.zone == zone.number for doubt in told.doubts)
        troubled = any(note.zone == zone.number for note in told.notes)
        for laid in zone.doubts[: len(unread)] if doubted else ():
            zone.remember(laid, context.now)
        for laid in zone.arrivals.values() if troubled else ():
            zone.remember(laid, context.now)


class _Dealer:
    """Works out all the hands together, since a card that joins one may have left another."""

    def __init__(self, context: StepContext, zones: Sequence[ZoneState]) -> None:
        self.context, self.fight, self.zones = context, context.fight, zones
        self.hands = {zone: self._holder(zone).deal.cards for zone in zones}
        self.trouble: dict[ZoneState, Message] = {}
        self.taken: dict[ZoneState, Cards] = {}
        self.moved: set[str] = set()

    def deal(self) -> None:
        offered = {zone: self._offered(zone) for zone in self.zones}
        self._follow_moves(offered)
        for zone, cards in offered.items():
            if cards:
                self._fit(zone, cards)
        for zone in self.zones:
            if not self.fight.in_zone(zone.number) and not is_welcome(self.context, zone):
                self.hands[zone] = ()
                self.taken.pop(zone, None)
                self.trouble.pop(zone, None)
        self._send()
        self._complain()

    def _holder(self, zone: ZoneState) -> Combatant:
        """The zone's combatant, or the one whom a card there would make."""
        return self.fight.in_zone(zone.number) or Combatant(f"\0{zone.number}", zone=zone.number)

    def _hand(self, zone: ZoneState, cards: Cards) -> Hand:
        who, fight = self._holder(zone), self.fight
        if fight.in_zone(zone.number) is None:
            fight = replace(fight, combatants=(*fight.combatants, who), swept=False, started=False)
        return hand_of(fight, who.name, cards)

    def _offered(self, zone: ZoneState) -> list[str]:
        """The zone's new cards, less those that are somewhere else as well."""
        offered = []
        for card in zone.arrivals:
            holder = next((w for w in self.fight.visible if card in _real_cards(w)), None)
            if self._copies(card) > 1:
                self.trouble[zone] = mat_notes.card_twice(**self.context.whose(zone), card=card)
            elif holder and not self._may_leave(holder, card):
                self.trouble[zone] = mat_notes.card_held(
                    **self.context.whose(zone), card=card, holder=holder.name
                )
            else:
                offered.append(card)
        return offered

    def _copies(self, card: str) -> int:
        """A misreading that the GM has corrected is no copy of the real card."""
        return sum(
            sum(laid.card == card and laid.sure for laid in _in_sight(zone))
            + any(k.card == card and card in self._holder(zone).deal.held for k in zone.present)
            for zone in self.context.zones
        )

    def _may_leave(self, holder: Combatant, card: str) -> bool:
        """Only a card that the camera dealt can be moved: one that the GM typed stays."""
        return (holder.tentative or not holder.deal.settled) and any(
            zone.number == holder.zone and handled.card == card
            for zone in self.zones
            for handled in zone.absent
        )

    def _follow_moves(self, offered: dict[ZoneState, list[str]]) -> None:
        in_hands = {card for hand in self.hands.values() for card in hand}
        moving = {card for cards in offered.values() for card in cards} & in_hands
        for zone, cards in offered.items():
            rest = tuple(card for card in self.hands[zone] if card not in moving)
            if moving.isdisjoint(cards):
                continue
            if self._hand(zone, rest).owed or self.context.zone_still_for(zone) >= HEAP_SECONDS:
                self.moved.update(moving.intersection(cards))
            else:
                offered[zone] = [card for card in cards if card not in moving]
        for zone in self.zones:
            if self._holder(zone).tentative and self.context.still_for >= SEAT_SECONDS:
                discarded = {handled.card for handled in zone.absent} & self.context.margin
                if discarded.issuperset(self.hands[zone]):
                    self.moved.update(self.hands[zone])
            self.hands[zone] = tuple(card for card in self.hands[zone] if card not in self.moved)

    def _fit(self, zone: ZoneState, cards: list[str]) -> None:
        """Takes all of a zone's new cards, or none: which is the extra one would be a guess."""
        for kept in self._ways_to_make_room(zone, cards):
            orders = permutations(cards) if len(cards) <= MOST_AT_ONCE else [tuple(cards)]
            hands = {kept + order: self._hand(zone, kept + order) for order in orders}
            legal = {cards: hand for cards, hand in hands.items() if not hand.surplus}
            if legal and len({(hand.card, hand.owed) for hand in legal.values()}) == 1:
                self.hands[zone], self.taken[zone] = next(iter(legal)), tuple(cards)
                return
        extra = max(len(self._hand(zone, (*self.hands[zone], *cards)).surplus), 1)
        if self.hands[zone] and not zone.playing and self.fight.started:
            self.trouble[zone] = mat_notes.too_late(**self.context.whose(zone), card=cards[0])
        else:
            self.trouble[zone] = mat_notes.too_many(**self.context.whose(zone), count=extra)

    def _ways_to_make_room(self, zone: ZoneState, cards: list[str]) -> Iterator[Cards]:
        """What may stay of the hand: all of it, or before the first turn, all but what has gone."""
        hand, who = self.hands[zone], self._holder(zone)
        if who.deal.settled:
            yield hand
            return
        hand = tuple(card for card in hand if card not in who.deal.drawn)
        gone = self._gone(zone, hand)[: len(cards)]
        ways = [tuple(c for c in hand if c not in gone[:count]) for count in range(len(gone) + 1)]
        # A card out of another hand is a misdeal put right, not a replacement from the deck.
        misdeal = self.moved.intersection(cards) and not self._hand(zone, hand).owed
        yield from reversed(ways) if misdeal else ways

    def _gone(self, zone: ZoneState, hand: Cards) -> list[str]:
        """The cards in play that have left the zone, the latest to leave first."""
        left_at = {handled.card: handled.present_at for handled in zone.absent}
        lying = {handled.card for handled in zone.playing}
        thrown = self._hand(zone, hand).thrown
        # One that was thrown back but proved the better stays in play without lying here.
        replaced = max((hand.index(card) for card in thrown if card in lying), default=0)
        gone = [card for card in hand[replaced:] if card not in lying and card not in thrown]
        # A card that the GM corrected, or read for the camera, lies here under another name.
        stand_ins = sum(handled.card not in hand for handled in zone.playing)
        gone.sort(key=lambda card: (card in left_at, -left_at.get(card, NEVER)))
        return gone[stand_ins:]

    def _send(self) -> None:
        changed = {
            zone: commands.Zone(zone=zone.number, cards=hand)
            for zone, hand in self.hands.items()
            if hand != self._holder(zone).deal.cards
        }
        if changed and not self.context.attempt(commands.See(zones=tuple(changed.values()))):
            for zone, hand in changed.items():  # One zone's muddle must not hold up the others.
                if not self.context.attempt(commands.See(zones=(hand,))):
                    self.taken.pop(zone, None)
                    self.trouble[zone] = mat_notes.cannot_deal(**self.context.whose(zone))
        for zone in self.zones:
            self._remember(zone)

    def _complain(self) -> None:
        context = self.context
        context.troubled = list(self.trouble)
        dealt = [zone for zone in self.zones if zone.memory.is_dealt]
        redealt = [zone for zone in dealt if zone in self.trouble and not zone.playing]
        if len(redealt) > max(len(dealt) / 2, 1):
            context.say(mat_notes.no_sweep_seen())
            return
        for zone, trouble in self.trouble.items():
            context.say(trouble, zone)

    def _remember(self, zone: ZoneState) -> None:
        context, who = self.context, self.context.fight.in_zone(zone.number)
        held = who.deal.held if who else ()
        if zone in self.taken:
            just_gone = [
                handled for handled in zone.absent if handled.present_at == context.memory.time
            ]
            zone.memory.stacked = any(handled.card in held for handled in just_gone)
            for card in self.taken[zone]:
                zone.remember(zone.arrivals[card], context.now).after_sweep = context.memory.swept
            zone.memory.bare = False
            zone.forget(*(k for k in zone.absent if k.card not in held and k.role != "leftover"))
        if self.moved:
            zone.forget(*(handled for handled in zone.absent if handled.card in self.moved))
        for handled in zone.memory.known:
            handled.owner = who.name if who else None


def _real_cards(who: Combatant) -> list[str]:
    return [card for card in who.deal.held if card not in who.deal.drawn]


def _in_sight(zone: ZoneState) -> list[LaidCard]:
    return [laid for laid in zone.unhandled if laid.presence is Presence.SEEN]
