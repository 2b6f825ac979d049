"""Cards as people type them in their own language: "DH", "Pik Bube", "dame de cœur"."""

import unicodedata
from functools import cache
from itertools import product

from firmware_host.wording._cards import JOKERS, RANK_LETTERS, RANK_NAMES, SUIT_SIGNS
from firmware_host.wording._words import say, say_as

_SUITS = {
    "S": (say("spades"), say_as("the letter typed for spades", "S")),
    "H": (say("hearts"), say_as("the letter typed for hearts", "H")),
    "D": (say("diamonds"), say_as("the letter typed for diamonds", "D")),
    "C": (say("clubs"), say_as("the letter typed for clubs", "C")),
}
_RANKS = (*map(str, range(2, 11)), *RANK_LETTERS)
_CODES = {*JOKERS, *map("".join, product(_RANKS, _SUITS))}


def typed_card(text: str, language: str) -> str:
    """The card's code, or else the text as it came.

    Programs send exact codes, so "10C" is a club in every language. "10c" is a heart in French.
    """
    return text if text in _CODES else _spellings(language).get(_folded(text), text)


@cache
def _spellings(language: str) -> dict[str, str]:
    borrowed, own = {}, {name.in_language(language): code for code, name in JOKERS.items()}
    for rank, (suit, words) in product(_RANKS, _SUITS.items()):
        name, letter = (
            each[rank].in_language(language) if rank in each else rank
            for each in (RANK_NAMES, RANK_LETTERS)
        )
        suit_name, suit_letter = (each.in_language(language) for each in words)
        in_full = say("{rank} of {suit}", rank=name, suit=suit_name).in_language(language)
        short = (letter + suit_letter, letter + SUIT_SIGNS[suit], SUIT_SIGNS[suit] + letter)
        own |= dict.fromkeys((*short, in_full, name + suit_name, suit_name + name), rank + suit)
        borrowed[letter + suit] = rank + suit
    return {_folded(text): card for text, card in [*borrowed.items(), *own.items()]}


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(each for each in letters if each.isalnum() or each in SUIT_SIGNS.values())
