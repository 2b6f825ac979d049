"""Cards as players read them."""

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_JOKER_NAMES = {"RJ": "red Joker", "BJ": "black Joker"}
_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def card_label(card: str) -> str:
    """A card as players read it: "Q♦", "red Joker"."""
    return _JOKER_NAMES.get(card) or card[:-1] + SUIT_SIGNS[card[-1]]


def rank_name(card: str) -> str:
    return _RANK_NAMES.get(card[:-1], card[:-1])


def count_cards(count: int, adjective: str = "") -> str:
    return " ".join(filter(None, (str(count), adjective, "card" if count == 1 else "cards")))
