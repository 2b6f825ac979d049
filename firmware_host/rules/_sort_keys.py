"""Where a card, a roll or a fixed place falls in the order.

A key holds: any end of the order; the value; whatever breaks ties; and a 0 for the GM's moves.
"""

from firmware_host.rules._cards import JOKERS, KING, SUITS, Card, is_ace
from firmware_host.rules._combatant import Combatant, SortKey
from firmware_host.rules._system import System
from firmware_host.rules._traits import End

_BEFORE_ANY_CARD, _AFTER_ANY_CARD = -100, 100
_ENDS: dict[str, SortKey] = {"": (), "first": (-500,), "last": (500,)}
_FIXED_ENDS: dict[str, SortKey] = {"first": (-750, 0), "last": (750, 0)}
_LOSES_TIES = 999
AFTER_EVERYONE: SortKey = (900, 0)
MOVED_TO_THE_END: SortKey = (1000, 0)


def rank_of(system: System, card: Card) -> tuple[int, int]:
    """Sorts the best card first."""
    if card in JOKERS:
        return _AFTER_ANY_CARD if system.backfires(card) else _BEFORE_ANY_CARD, JOKERS.index(card)
    return -system.strength(card), SUITS.index(card[-1])


def card_key(system: System, who: Combatant, card: Card) -> SortKey | None:
    """None for a turn at any time."""
    if card in JOKERS and system.joker == "any time":
        return None
    rank, suit = rank_of(system, card)
    if is_ace(card):
        rank = -system.strength(card, ace_high=who.deal.ace_high)
    if system.first == "lowest" and card not in JOKERS:
        rank += KING + 1  # In a full deck, the key is then the card's own value.
    return _key(system, who, rank, suit)


def roll_key(system: System, who: Combatant, total: int, bonus: int) -> SortKey:
    return _key(system, who, _value_key(system, total), _value_key(system, bonus), who.arrival)


def fixed_key(system: System, place: str | int) -> SortKey:
    if isinstance(place, str):
        return _FIXED_ENDS[place]
    return (_value_key(system, place), _LOSES_TIES, 0)


def end_of(system: System, who: Combatant) -> End:
    """A modifier outranks a trait."""
    traits = system.values(who.traits)
    ends = [each.place for each in system.modifiers if who.modifiers.get(each.key)]
    ends += [each.place for each in system.traits if traits[each.key]]
    return next(filter(None, ends), "")


def _key(system: System, who: Combatant, value: int, *tie: int) -> SortKey:
    if system.ties == "together":
        tie = ()
    elif system.ties != "suits":
        tie = ((who.side == "foe") == (system.ties == "players first"), *tie)
    return (*_ENDS[end_of(system, who)], value, *map(int, tie), 0)


def _value_key(system: System, value: int) -> int:
    """The first number in the key of a total, or of a card of that value."""
    if system.first == "highest":
        return -value
    return value if system.rolled else value + KING - system.top_rank - (system.ace == "high")
