"""What the table says in passing: reasons, the coach's lines and warnings, a module a subject.

Code passes a `Message` around and goes by its code and arguments, never by its text.
"""

from firmware_host.wording._cards import SUIT_SIGNS, card_label, count_cards, rank_name
from firmware_host.wording._message import Message, MessageJson, worded

__all__ = [
    "SUIT_SIGNS", "Message", "MessageJson", "card_label", "count_cards", "rank_name", "worded",
]  # fmt: skip
