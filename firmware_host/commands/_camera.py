"""Commands that only the mat has cause to send."""

from random import Random
from typing import Annotated, Literal

from pydantic import Field

from firmware_host import rules
from firmware_host.commands._base import Action, Message, Text, TypedCard
from firmware_host.rules import Fight, _zones
from firmware_host.rules._cards import DECK, count_cards
from firmware_host.rules._fight import Unsure
from firmware_host.rules._party import MOST_COMBATANTS

Cards = Annotated[tuple[TypedCard, ...], Field(max_length=len(DECK))]


class Zone(Message):
    """All that one zone holds, as the mat remembers it. It replaces what was known before."""

    zone: int = Field(ge=1, le=MOST_COMBATANTS)
    cards: Cards = ()
    """The whole hand in the order dealt, cards that were thrown back or lifted included."""
    face_down: int = Field(default=0, ge=0, le=len(DECK))
    unsure: tuple[Cards, ...] = Field(default=(), max_length=len(DECK))
    """For each "?" card, its likeliest readings."""
    trouble: Text = ""
    """Such as "a card too many". It holds back an order that is not yet up, and hides none."""


class See(Action):
    """What has changed on the mat, all at once, so that a card can move between zones.

    A face-up card in nobody's zone makes "Seat 4", or "Foe 7" once the fight is under way; seeing
    that zone hold nothing unmakes them, if they have yet to act.
    """

    type: Literal["see"] = "see"
    zones: tuple[Zone, ...] = Field(max_length=MOST_COMBATANTS)

    def run(self, fight: Fight, dice: Random) -> Fight:
        seen = {
            zone.zone: _zones.Seen(
                zone.cards, zone.face_down, tuple(map(Unsure, zone.unsure)), zone.trouble
            )
            for zone in self.zones
        }
        return _zones.see(fight, seen)

    def describe(self, before: Fight, after: Fight) -> str:
        return "; ".join(_describe_zone(zone, after) for zone in self.zones)


def _describe_zone(zone: Zone, fight: Fight) -> str:
    who = fight.in_zone(zone.zone)
    name = who.name if who else f"Zone {zone.zone}"
    if who and who.deal.trouble:
        return f"{name}: {who.deal.trouble}"
    if zone.unsure:
        return f"{name}: ?"
    if who and zone.cards:
        return rules.hand_of(fight, who.name).reason
    return f"{name}: {count_cards(zone.face_down, 'face-down') if zone.face_down else 'empty'}"


class Sweep(Action):
    """The mat was swept: throwbacks close and the fight is under way. The order stays up."""

    type: Literal["sweep"] = "sweep"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return _zones.sweep(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        return "The mat is swept"
