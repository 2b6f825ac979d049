"""From places to the order, and who comes next in it.

No index into the order is stored. Each combatant remembers the turns they have taken, and the
next slot is the first with a turn still to take. So no edit can skip a turn or repeat one.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._combatant import Combatant, SortKey
from firmware_host.rules._fight import Fight, per_fight
from firmware_host.rules._hands import Hand


@dataclass(frozen=True)
class Slot:
    """Those who act together, in party order, each followed by those who act with them."""

    names: tuple[str, ...]
    place: SortKey
    second_turn: bool = False
    turns: tuple[int, ...] = ()
    """For each of them, which of their places this is."""
    ids: tuple[str, ...] = ()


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
    hands = {who.name: fight.hand(who) for who in fight.combatants}
    waiting = {who.name: hands[who.name].owed for who in short_of_cards(fight)}
    if not fight.shown:
        return Order(False, (), (), waiting, hands)
    jokers = [who for who, _, card in _outside_the_order(fight) if card in hands[who.name].cards]
    anytime = dict.fromkeys(each.name for who in jokers for each in (who, *followers(fight, who)))
    return Order(True, slots_of(fight), tuple(anytime), waiting, hands)


def hand_of(fight: Fight, name: str, cards: Iterable[Card] | None = None) -> Hand:
    """What this combatant's cards come to; or what they would, were they `cards` instead."""
    who = fight.named(name)
    hand = fight.hand(who)
    if cards is None:
        return hand
    other = replace(who, deal=replace(who.deal, cards=tuple(map(who.deal.as_dealt, cards))))
    return fight.hand(other, None if fight.throwbacks_open else hand.throwbacks)


def short_of_cards(fight: Fight) -> list[Combatant]:
    return [who for who in fight.combatants if fight.hand(who).owed and not who.deal.skipped]


def followers(fight: Fight, who: Combatant) -> list[Combatant]:
    return [each for each in fight.combatants if each.deal.follows == who.id and each.has_turns]


def in_party_order(fight: Fight) -> list[tuple[int, Combatant]]:
    """Each with a number that rises. A follower has their owner's, and comes after them."""
    numbers = {who.id: number for number, who in enumerate(fight.combatants)}
    numbered = [(numbers.get(who.deal.follows or who.id, 0), who) for who in fight.combatants]
    return sorted(numbered, key=lambda each: (each[0], bool(each[1].deal.follows)))


@per_fight
def slots_of(fight: Fight) -> tuple[Slot, ...]:
    # With a deck for each side, only twins have one key, and they act together.
    together = fight.system.ties == "together" or fight.system.decks == "by side"
    slots: dict[tuple[SortKey, int, int, bool, int], dict[str, int]] = {}
    for number, who in in_party_order(fight):
        behind = (fight.find(who.deal.follows) or who).turn.behind
        for index, place in enumerate(who.deal.places if who.has_turns else ()):
            if place.key:
                at = (place.key, behind.count(place.key), number * (not together), place.second, 0)
                while who.id in slots.setdefault(at, {}):  # Two equal cards are two turns.
                    at = (*at[:-1], at[-1] + 1)
                slots[at][who.id] = index
    return tuple(_slot(fight, slots[at], at[0], second_turn=at[3]) for at in sorted(slots))


def _slot(fight: Fight, turns: Mapping[str, int], place: SortKey, *, second_turn: bool) -> Slot:
    names = tuple(fight.named(each).name for each in turns)
    return Slot(names, place, second_turn, tuple(turns.values()), tuple(turns))


def _outside_the_order(fight: Fight) -> Iterator[tuple[Combatant, int, Card]]:
    for joker in JOKERS:
        for who in fight.combatants:
            for index, place in enumerate(who.deal.places if who.has_turns else ()):
                if place.card == joker and place.key is None:
                    yield who, index, joker


def turns_left(who: Combatant) -> int:
    """This round, the one in progress included."""
    if who.condition == "out":
        return 0
    return sum(not place.late for place in who.deal.places[who.turn.taken :])


def to_come(fight: Fight) -> Iterator[Slot]:
    """The slots that Next will bring, each cut down to those who have that turn still to take."""
    for slot in slots_of(fight):
        turns = {
            each: index
            for each, index in zip(slot.ids, slot.turns, strict=True)
            if _is_to_come(fight, fight.named(each), index)
        }
        if turns:
            yield _slot(fight, turns, slot.place, second_turn=slot.second_turn)


def _is_to_come(fight: Fight, who: Combatant, index: int) -> bool:
    begun, place = fight.turns_begun(who), who.deal.places[index]
    owner = fight.find(who.deal.follows)
    # The turn that a hold puts off is listed next, and a second turn goes with the first.
    is_held = (owner or who).turn.holding and (index == begun or place.second)
    return index >= begun and not place.late and not is_held


def turn_in_hand(who: Combatant) -> int | None:
    """Which of their places they may step in with: the one on hold, or else an unused Joker's."""
    if not turns_left(who) or who.deal.follows:
        return None
    return who.turn.taken if who.turn.holding else _unused_joker(who, who.turn.taken)


def _unused_joker(who: Combatant, start: int) -> int | None:
    unused = list(enumerate(who.deal.places))[start:]
    return next((index for index, place in unused if place.key is None and place.card), None)


def may_step_in(fight: Fight) -> list[Combatant]:
    """Unused Jokers, red first, and then the holders."""
    jokers = [who for who, index, _ in _outside_the_order(fight) if index >= who.turn.taken]
    holders = sorted(
        (who for who in fight.combatants if who.turn.holding), key=lambda who: who.deal.place or ()
    )
    return [
        who
        for who in {who.id: who for who in jokers + holders}.values()
        if turns_left(who) and not fight.is_acting(who.id)
    ]


def last_calls(fight: Fight) -> dict[str, int]:
    """The unused turns that are offered before the round ends. A hidden holder lies in wait."""
    calls = {}
    for who in may_step_in(fight):
        waits = who.turn.holding and (fight.system.hold_carries_over or who.hidden)
        index = _unused_joker(who, who.turn.taken + 1) if waits else turn_in_hand(who)
        if index is not None:
            calls[who.id] = index
    return calls
