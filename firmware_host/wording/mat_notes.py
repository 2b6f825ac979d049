"""The dealer's coach, on what lies on the mat. Players read these lines.

`name` is None for a zone that is nobody's, or a hidden foe's.
"""

from typing import TypedDict

from firmware_host.wording._cards import shown_card
from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_count


class Leftover(TypedDict):
    zone: int
    card: str | None
    face_down: bool


def _whose(name: str | None, zone: int) -> Words | str:
    return name or say("Zone {zone}", zone=zone)


@worded
def unreadable(*, name: str | None, zone: int) -> Words:
    return say("{name}: a card cannot be read. Nudge it, or ask the GM", name=_whose(name, zone))


@worded
def no_card_due(*, name: str, on_hold: bool) -> Words:
    if on_hold:
        return say("{name}: on Hold, so no card is due")
    return say("{name}: out, so no card is due")


@worded
def needs_no_card(*, name: str) -> Words:
    return say("{name} needs no card")


@worded
def card_twice(*, name: str | None, zone: int, card: str) -> Words:
    return say(
        "{name}: the {card} is on the mat twice",
        name=_whose(name, zone),
        card=shown_card(card=card),
    )


@worded
def card_held(*, name: str | None, zone: int, card: str, holder: str) -> Words:
    return say(
        "{name}: {holder} has the {card}", name=_whose(name, zone), card=shown_card(card=card)
    )


@worded
def too_late(*, name: str | None, zone: int, card: str) -> Words:
    return say(
        "{name}: turns have begun, so the {card} is not counted",
        name=_whose(name, zone),
        card=shown_card(card=card),
    )


@worded
def too_many(*, name: str | None, zone: int, count: int) -> Words:
    return say_count(
        "{name}: one card too many",
        "{name}: {count} cards too many",
        count,
        name=_whose(name, zone),
    )


@worded
def cannot_deal(*, name: str | None, zone: int) -> Words:
    return say("{name}: that card cannot be dealt here", name=_whose(name, zone))


@worded
def nobodys_zone(*, zone: int) -> Words:
    return say("Zone {zone} is nobody's: a card left there brings in a newcomer")


@worded
def no_sweep_seen() -> Words:
    return say("New cards, but no sweep was seen. The GM can start a new round with them")


@worded
def next_deal_awaited(*, dealt_once: bool) -> Words:
    if dealt_once:
        return say("Deal to most of the table for a new fight, or put the old cards back")
    return say("Deal on for a new round, or put the old cards back")


@worded
def cards_unseen(*, zones: list[int]) -> Words:
    return say_count(
        "Waiting to see the cards of zone {zones}",
        "Waiting to see the cards of zones {zones}",
        len(zones),
    )


@worded
def still_up(*, name: str) -> Words:
    return say("Still up: {name}. Flip the card when the turn is over")


@worded
def turn_missed(*, name: str) -> Words:
    return say("{name} did not flip, so that turn counts as taken")


@worded
def extra_hands(*, names: list[str]) -> Words:
    return say("More hands than zones: Cardmat deals to {names}")


@worded
def sweep_and_deal() -> Words:
    return say("Sweep the mat, and deal")


@worded
def left_over(*, cards: list[Leftover]) -> Words:
    def label(each: Leftover) -> Words:
        if card := each["card"]:
            return say("{card} (zone {zone})", card=shown_card(card=card), zone=each["zone"])
        if each["face_down"]:
            return say("a face-down card (zone {zone})", zone=each["zone"])
        return say("a card (zone {zone})", zone=each["zone"])

    return say("Left over, and not counted: {cards}", cards=joined(", ", map(label, cards)))


@worded
def doubt_ignored() -> Words:
    return say("A “?” is ignored")


@worded
def doubt_gone() -> Words:
    return say("That “?” has gone from the mat, or is settled already.")
