"""Teaching a deck: what the GM is told before a lesson is kept, and why one is refused."""

from firmware_host.wording._cards import shown_card
from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_count

_SUITS = {"S": say("spades"), "H": say("hearts"), "D": say("diamonds"), "C": say("clubs")}
_RISK = say("Cards that are taught wrongly are read wrongly.")


@worded
def another_suit(*, asked: str, seen: str) -> Words:
    looks = say("These look like {seen}, not {asked}.", seen=_SUITS[seen], asked=_SUITS[asked])
    return joined(" ", [looks, _RISK])


@worded
def another_card(*, asked: str, seen: str, count: int) -> Words:
    looks = say(
        "The card labelled {asked} looks like the {seen}.",
        asked=shown_card(card=asked),
        seen=shown_card(card=seen),
    )
    more = say_count(
        "{count} more may be out of place.", "{count} more may be out of place.", count - 1
    )
    return joined(" ", [looks, more, _RISK] if count > 1 else [looks, _RISK])


@worded
def nothing_to_study() -> Words:
    return say("Every card of the suit is left out. Keep those that your deck has.")


@worded
def no_lesson() -> Words:
    return say("There is no lesson to confirm. Lay out a suit and study it first.")


@worded
def miscount(*, seen: int, wanted: int) -> Words:
    if seen > wanted:
        return say("The camera sees {seen} of {wanted} cards. Take everything else off the mat.")
    return say(
        "The camera sees {seen} of {wanted} cards. Lay them face up, in view, and not touching."
    )
