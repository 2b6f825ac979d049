"""Cards as players read them."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_as

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_LETTERS = {
    "A": say_as("the letter on an Ace", "A"),
    "J": say_as("the letter on a Jack", "J"),
    "Q": say_as("the letter on a Queen", "Q"),
    "K": say_as("the letter on a King", "K"),
}
JOKERS = {"RJ": say("red Joker"), "BJ": say("black Joker")}
RANK_NAMES = {"A": say("Ace"), "J": say("Jack"), "Q": say("Queen"), "K": say("King")}


@worded
def shown_card(*, card: str) -> Words:
    """A card as players read it: "Q♦", "red Joker"."""
    rank, suit = card[:-1], card[-1]
    return JOKERS.get(card) or joined("", [RANK_LETTERS.get(rank, rank), SUIT_SIGNS[suit]])


@worded
def shown_rank(*, card: str) -> Words:
    """As in "Queen" or "7"."""
    return RANK_NAMES.get(card[:-1]) or joined("", [card[:-1]])
