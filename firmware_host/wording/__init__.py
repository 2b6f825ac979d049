"""All that a GM or a player reads, a module a subject. docs/languages.md shows how to add to it.

Code passes a `Message` around and goes by its code and arguments, never by its text. Whatever
shows it chooses the language.
"""

from firmware_host.wording._cards import SUIT_SIGNS, shown_card, shown_rank
from firmware_host.wording._catalogues import ENGLISH, best_language, languages, page_catalogue
from firmware_host.wording._json import Multilingual, in_language
from firmware_host.wording._message import Message, MessageView, verbatim, worded
from firmware_host.wording._typed_cards import typed_card
from firmware_host.wording._words import (
    Term,
    Words,
    all_of,
    joined,
    one_of,
    say,
    say_as,
    say_count,
)

__all__ = [
    "ENGLISH", "SUIT_SIGNS", "Message", "MessageView", "Multilingual", "Term", "Words", "all_of",
    "best_language", "in_language", "joined", "languages", "one_of", "page_catalogue", "say",
    "say_as", "say_count", "shown_card", "shown_rank", "typed_card", "verbatim", "worded",
]  # fmt: skip
