"""What the GM is told about a photo of the table."""

from firmware_host.wording._cards import card_label
from firmware_host.wording._message import worded


@worded
def face_down() -> str:
    return "Face down, so still to come"


@worded
def unsure(*, name: str | None) -> str:
    card = f"A card for {name}" if name else "A card"
    return f"{card} could not be read for sure. Say which it is, or snap again."


@worded
def no_cards() -> str:
    return "No cards were found. Deal them face up, come closer, and snap again."


@worded
def card_twice(*, card: str) -> str:
    return f"The {card_label(card)} is there twice, and a deck has only one. Correct one of them."
