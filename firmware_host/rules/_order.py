"""From places to the order, and who comes next in it.

No index into the order is stored. Each combatant remembers the turns they have taken, and the
next slot is the first with a turn still to take. So no edit can skip a turn or repeat one.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from firmware_host.rules._cards import JOKERS, Card
from firmware_host.rules._fight import Combatant, Effect, Fight, SortKey
from firmware_host.rules._hands import Hand, resolve
from firmware_host.rules._places import placed, turns_begun


@dataclass(frozen=True)
class Slot:
    """Those who act together, in party order."""

    names: tuple[str, ...]
    place: SortKey
    second_turn: bool = False
    turns: tuple[int, ...] = ()
    """For each name, which of their places this is."""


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
    anytime = [
        who.name for who, _, card in _outside_the_order(fight) if card in hands[who.name].cards
    ]
    return Order(True, slots_of(fight), tuple(dict.fromkeys(anytime)), waiting, hands)


def slots_of(fight: Fight) -> tuple[Slot, ...]:
    together = fight.system.ties == "together"
    slots: dict[tuple[SortKey, int, bool, int], dict[str, int]] = {}
    for position, who in enumerate(fight.combatants):
        for index, place in enumerate(who.deal.places if who.is_dealt_in else ()):
            if place.key:
                at = (place.key, 0 if together else position, place.second, 0)
                while who.name in slots.setdefault(at, {}):  # Two equal cards are two turns.
                    at = (*at[:-1], at[-1] + 1)
                slots[at][who.name] = index
    return tuple(
        Slot(tuple(slots[at]), at[0], at[2], tuple(slots[at].values())) for at in sorted(slots)
    )


def _outside_the_order(fight: Fight) -> Iterator[tuple[Combatant, int, Card]]:
    for joker in JOKERS:
        for who in fight.combatants:
            for index, place in enumerate(who.deal.places if who.is_dealt_in else ()):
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
            name: index
            for name, index in zip(slot.names, slot.turns, strict=True)
            if _is_to_come(fight, fight.named(name), index)
        }
        if turns:
            yield replace(slot, names=tuple(turns), turns=tuple(turns.values()))


def _is_to_come(fight: Fight, who: Combatant, index: int) -> bool:
    begun, place = turns_begun(fight, who), who.deal.places[index]
    # A hold puts off their earliest turn, and a second turn goes with the first.
    is_held = who.turn.holding and (index == begun or place.second)
    return index >= begun and not place.late and not is_held


def turn_in_hand(who: Combatant) -> int | None:
    """Which of their places they may step in with: the one on hold, or else an unused Joker's."""
    if not turns_left(who):
        return None
    if who.turn.holding:
        return who.turn.taken
    unused = list(enumerate(who.deal.places))[who.turn.taken :]
    return next((index for index, place in unused if place.key is None), None)


def may_step_in(fight: Fight) -> list[Combatant]:
    """Unused Jokers, red first, and then the holders."""
    jokers = [who for who, index, _ in _outside_the_order(fight) if index >= who.turn.taken]
    holders = sorted(
        (who for who in fight.combatants if who.turn.holding), key=lambda who: who.deal.place or ()
    )
    return [
        who
        for who in {who.name: who for who in jokers + holders}.values()
        if turns_left(who) and not fight.is_acting(who.name)
    ]


def last_calls(fight: Fight) -> list[Combatant]:
    """Who is offered an unused turn before the round ends. A hidden holder lies in wait."""
    return [
        who
        for who in may_step_in(fight)
        if not (who.turn.holding and (fight.system.hold_carries_over or who.hidden))
    ]


def without_hidden(fight: Fight) -> Fight:
    """The fight as the players know it."""
    hidden = {who.name for who in fight.combatants if who.hidden}

    def known(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(
            replace(effect, counts_on=None) if effect.counts_on in hidden else effect
            for effect in effects
            if not effect.secret
        )

    combatants = (
        replace(who, effects=known(who.effects), expired=known(who.expired))
        if who.effects or who.expired
        else who
        for who in fight.visible
    )
    return replace(fight, combatants=tuple(combatants))


def settle(fight: Fight) -> Fight:
    """Gives each hand its places, and puts the order up or takes it down. Ends every change."""
    hands = {who.name: resolve(fight, who) for who in fight.combatants}
    combatants = [placed(fight, who, hands[who.name]) for who in fight.combatants]
    present = [who for who in combatants if not who.hidden and who.condition != "out"]
    if not fight.started and all(who.deal.skipped for who in present):
        # With nobody left to go on with, the table waits for those that it had gone without.
        combatants = [replace(who, deal=replace(who.deal, skipped=False)) for who in combatants]
    counted = [(who, hands[who.name]) for who in present if not who.deal.skipped]
    short = any(hand.owed and not who.turn.newcomer for who, hand in counted)
    shown = fight.started or (not short and any(not hand.owed for _, hand in counted))
    deck = fight.deck
    if shown:
        deck = replace(deck, shuffle_asked="")
    if deck.returned not in in_hands(fight.visible):
        deck = replace(deck, returned=None)
    resting = fight.resting and not any(
        who.side == "foe" or who.deal.cards or who.deal.roll or who.turn.carried for who in present
    )
    return replace(fight, combatants=tuple(combatants), shown=shown, deck=deck, resting=resting)


def in_hands(combatants: Iterable[Combatant]) -> dict[Card, Combatant]:
    return {card: who for who in combatants for card in who.deal.held}
