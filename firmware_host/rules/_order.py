"""From hands to the order, and keeping that order honest as the fight changes.

No index into the order is stored. Each combatant remembers the turns they have taken, and the
next slot is the first with a turn still to take. So no edit can skip a turn or repeat one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._fight import Combatant, Fight, SortKey
from firmware_host.rules._hands import Hand, resolve


@dataclass(frozen=True)
class Slot:
    """Those who act together, in party order."""

    names: tuple[str, ...]
    place: SortKey
    second_turn: bool = False


@dataclass(frozen=True)
class Order:
    """What the whole deal comes to, hidden foes included."""

    complete: bool
    slots: tuple[Slot, ...]
    """First to last. Empty until `complete`."""
    anytime: tuple[str, ...]
    """Joker holders, who stand outside the order, red first. Empty until `complete`."""
    waiting: Mapping[str, int]
    """The cards still owed, by name."""
    hands: Mapping[str, Hand]


def order_of(fight: Fight) -> Order:
    """The turn order, and every hand that it follows from."""
    hands = {who.name: resolve(fight, who) for who in fight.combatants}
    waiting = {
        who.name: hands[who.name].owed
        for who in fight.combatants
        if hands[who.name].owed and not who.deal.skipped
    }
    if not fight.shown:
        return Order(False, (), (), waiting, hands)
    jokers = {
        hands[who.name].card: who.name
        for who in fight.combatants
        if stands_outside(who, hands[who.name])
    }
    anytime = tuple(jokers[card] for card in JOKERS if card in jokers)
    return Order(True, _slots(fight, hands), anytime, waiting, hands)


def _slots(fight: Fight, hands: Mapping[str, Hand]) -> tuple[Slot, ...]:
    slots: dict[tuple[SortKey, int, int], list[str]] = {}
    for index, who in enumerate(fight.combatants):
        if who.deal.place is not None and who.is_dealt_in:
            apart = 0 if fight.system.chaos else index
            for turn in range(_turns(fight, hands[who.name])):
                slots.setdefault((who.deal.place, apart, turn), []).append(who.name)
    return tuple(Slot(tuple(slots[key]), key[0], second_turn=key[2] > 0) for key in sorted(slots))


def _turns(fight: Fight, hand: Hand) -> int:
    return 2 if fight.system.chaos and hand.joker else 1


def stands_outside(who: Combatant, hand: Hand) -> bool:
    return hand.card in JOKERS and not (hand.owed and who.turn.newcomer)


def turns_left(fight: Fight, who: Combatant, hand: Hand) -> int:
    has_turn = who.deal.place is not None or stands_outside(who, hand) or who.turn.carried
    if who.condition == "out" or who.turn.too_late or not has_turn:
        return 0
    return max(0, _turns(fight, hand) - who.turn.taken)


def to_come(fight: Fight, order: Order) -> list[Slot]:
    """The slots that Next will bring, each cut down to those who have that turn still to take."""
    free = {
        who.name: who.turn.taken + fight.is_acting(who.name)
        for who in fight.combatants
        if not who.turn.holding and not who.turn.too_late
    }
    slots = []
    for slot in order.slots:
        turn = int(slot.second_turn)
        names = tuple(name for name in slot.names if name in free and free[name] <= turn)
        if names:
            slots.append(replace(slot, names=names))
    return slots


def may_step_in(fight: Fight, order: Order) -> list[Combatant]:
    """Unused Jokers, red first, and then the holders."""
    holders = sorted(
        (who for who in fight.combatants if who.turn.holding and who.name not in order.anytime),
        key=lambda who: who.deal.place or (),
    )
    return [
        who
        for who in (*map(fight.named, order.anytime), *holders)
        if turns_left(fight, who, order.hands[who.name]) and not fight.is_acting(who.name)
    ]


def last_calls(fight: Fight, order: Order) -> list[Combatant]:
    """Who is offered an unused turn before the round ends. A hidden holder lies in wait."""
    return [
        who
        for who in may_step_in(fight, order)
        if not (who.turn.holding and (fight.system.hold_carries_over or who.hidden))
    ]


def without_hidden(fight: Fight) -> Fight:
    """The fight as the players know it."""
    return replace(fight, combatants=fight.visible)


def settle(fight: Fight) -> Fight:
    """Gives each hand its place, and puts the order up or takes it down. Ends every change."""
    hands = [resolve(fight, who) for who in fight.combatants]
    combatants = tuple(map(lambda who, hand: _placed(fight, who, hand), fight.combatants, hands))
    counted = [
        (who, hand)
        for who, hand in zip(combatants, hands, strict=True)
        if not who.hidden and who.condition != "out" and not who.deal.skipped
    ]
    short = any(hand.owed and not who.turn.newcomer for who, hand in counted)
    shown = fight.started or (not short and any(not hand.owed for _, hand in counted))
    deck = fight.deck
    if shown:
        deck = replace(deck, shuffle_asked="")
    if deck.returned not in in_hands(fight.visible):
        deck = replace(deck, returned=None)
    return replace(fight, combatants=combatants, shown=shown, deck=deck)


def _placed(fight: Fight, who: Combatant, hand: Hand) -> Combatant:
    deal, turn = who.deal, who.turn
    if not who.is_dealt_in:
        return who
    place: SortKey | None
    if hand.card in JOKERS:
        place = None
    elif hand.owed:
        # A correction must not cost a turn, so in mid-round a short hand keeps the place it had.
        keeps = fight.started and deal.place is not None
        place = (deal.place if deal.moved else hand.place or deal.place) if keeps else None
    else:
        place = deal.place if deal.moved else hand.place
    arriving = deal.place is None and (turn.newcomer or deal.skipped) and not turn.begun
    too_late = (arriving or turn.too_late) and has_passed(fight, place)
    newcomer = turn.newcomer and bool(hand.owed or not fight.started)
    skipped = deal.skipped and bool(hand.owed)
    if (place, skipped, too_late, newcomer) == (
        deal.place,
        deal.skipped,
        turn.too_late,
        turn.newcomer,
    ):
        return who
    return replace(
        who,
        deal=replace(deal, place=place, moved=deal.moved and place is not None, skipped=skipped),
        turn=replace(turn, too_late=too_late, newcomer=newcomer),
    )


def has_passed(fight: Fight, place: SortKey | None) -> bool:
    return place is not None and fight.reached is not None and place <= fight.reached


def in_hands(combatants: tuple[Combatant, ...]) -> dict[Card, Combatant]:
    return {card: who for who in combatants for card in who.deal.held}
