"""Cards, as short strings: rank then suit ("KS", "10H"), and the Jokers "RJ" and "BJ"."""

import re

from firmware_host.rules._errors import unknown
from firmware_host.wording import SUIT_SIGNS, bad_input, shown_card

Card = str

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = tuple(SUIT_SIGNS)
"""Best first."""
RED_JOKER, BLACK_JOKER = "RJ", "BJ"
JOKERS = (RED_JOKER, BLACK_JOKER)
"""Best first."""
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS) + JOKERS

TEN = 10
KING = 13

_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC")
# Phones follow a suit sign with a selector that asks for its emoji form.
_PADDING = re.compile(r"[\s_\ufe0e\ufe0f]")
_SPELLINGS = (
    {card: card for card in DECK}
    | {f"T{suit}": f"10{suit}" for suit in SUITS}
    | {"REDJOKER": "RJ", "BLACKJOKER": "BJ"}
)


def parse_card(text: str) -> Card:
    """A card as people type it: "qs", "Q♠", "10h", "TH", "red joker". Raises RuleError."""
    spelling = _PADDING.sub("", text).upper().translate(_SUIT_LETTERS)
    if spelling in _SPELLINGS:
        return _SPELLINGS[spelling]
    known = JOKERS if "JOKER" in spelling else DECK
    raise unknown("card", text, known, bad_input.how_to_write_a_card())


def card_label(card: Card) -> str:
    """A card as players read it, in English: "Q♦", "red Joker"."""
    return str(shown_card(card=card))


def other_joker(joker: Card) -> Card:
    return BLACK_JOKER if joker == RED_JOKER else RED_JOKER


def is_ace(card: Card | None) -> bool:
    return card is not None and card[0] == "A"


def face_value(card: Card, ace: int = 1) -> int:
    return ace if is_ace(card) else RANKS.index(card[:-1]) + 1
