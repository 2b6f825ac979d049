"""The dealer's coach, on what lies on the mat. Players read these lines.

`name` is None for a zone that is nobody's, or a hidden foe's.
"""

from typing import TypedDict

from firmware_host.wording._cards import card_label
from firmware_host.wording._message import worded
from firmware_host.wording.names import possessive


class Leftover(TypedDict):
    zone: int
    card: str | None
    face_down: bool


def _whose(name: str | None, zone: int) -> str:
    return name or f"Zone {zone}"


@worded
def unreadable(*, name: str | None, zone: int) -> str:
    return f"{_whose(name, zone)}: a card cannot be read. Nudge it, or ask the GM"


@worded
def no_card_due(*, name: str, on_hold: bool) -> str:
    return f"{name}: {'on Hold' if on_hold else 'out'}, so no card is due"


@worded
def card_twice(*, name: str | None, zone: int, card: str) -> str:
    return f"{_whose(name, zone)}: the {card_label(card)} is on the mat twice"


@worded
def card_held(*, name: str | None, zone: int, card: str, holder: str) -> str:
    return f"{_whose(name, zone)}: the {card_label(card)} is {possessive(holder)}"


@worded
def too_late(*, name: str | None, zone: int, card: str) -> str:
    return f"{_whose(name, zone)}: turns have begun, so the {card_label(card)} is not counted"


@worded
def too_many(*, name: str | None, zone: int, count: int) -> str:
    return f"{_whose(name, zone)}: {'one card' if count == 1 else f'{count} cards'} too many"


@worded
def cannot_deal(*, name: str | None, zone: int) -> str:
    return f"{_whose(name, zone)}: that card cannot be dealt here"


@worded
def nobodys_zone(*, zone: int) -> str:
    return f"Zone {zone} is nobody's: a card left there brings in a newcomer"


@worded
def no_sweep_seen() -> str:
    return "New cards, but no sweep was seen. The GM can start a new round with them"


@worded
def next_deal_awaited(*, dealt_once: bool) -> str:
    deal = "Deal to most of the table for a new fight" if dealt_once else "Deal on for a new round"
    return f"{deal}, or put the old cards back"


@worded
def cards_unseen(*, zones: list[int]) -> str:
    where = f"zone{'s' if len(zones) > 1 else ''} {', '.join(map(str, zones))}"
    return f"Waiting to see the cards of {where}"


@worded
def still_up(*, name: str) -> str:
    return f"Still {possessive(name)} turn: flip the card when it is over"


@worded
def turn_missed(*, name: str) -> str:
    return f"{name} did not flip, so that turn counts as taken"


@worded
def extra_hands(*, names: list[str]) -> str:
    return f"More hands than zones: Cardmat deals to {', '.join(names)}"


@worded
def sweep_and_deal() -> str:
    return "Sweep the mat, and deal"


@worded
def left_over(*, cards: list[Leftover]) -> str:
    def label(each: Leftover) -> str:
        unnamed = "a face-down card" if each["face_down"] else "a card"
        return f"{card_label(each['card']) if each['card'] else unnamed} (zone {each['zone']})"

    return f"Left over, and not counted: {', '.join(map(label, cards))}"
