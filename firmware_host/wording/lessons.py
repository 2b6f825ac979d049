"""What the GM is told before a lesson is kept."""

from firmware_host.wording._cards import card_label
from firmware_host.wording._message import worded

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RISK = "Cards that are taught wrongly are read wrongly."


@worded
def another_suit(*, asked: str, seen: str) -> str:
    return f"These look like {_SUIT_NAMES[seen]}, not {_SUIT_NAMES[asked]}. {_RISK}"


@worded
def another_card(*, asked: str, seen: str, count: int) -> str:
    more = f", and {count - 1} more may be out of place" if count > 1 else ""
    return f"The card labelled {card_label(asked)} looks like the {card_label(seen)}{more}. {_RISK}"
