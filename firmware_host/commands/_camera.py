"""Commands that only the mat has cause to send."""

from random import Random
from typing import Annotated, Literal

from pydantic import Field

from firmware_host import rules
from firmware_host.commands._base import Action, Model, Text, TypedCard
from firmware_host.rules import Fight, internal
from firmware_host.rules.internal import DECK, MOST_COMBATANTS

ZoneNumber = Annotated[int, Field(ge=1, le=MOST_COMBATANTS)]


class Zone(Model):
    """One zone's face-up cards, as the mat remembers them, in place of those known before."""

    zone: ZoneNumber
    cards: tuple[TypedCard, ...] = Field(default=(), max_length=len(DECK))
    """The whole hand in the order dealt, cards that were thrown back or lifted included."""


class See(Action):
    """What has changed on the mat, all at once, so that a card can move between zones.

    A face-up card in nobody's zone makes "Seat 4", or "Foe 7" once the fight is under way; seeing
    that zone hold nothing unmakes them, if they have yet to act.
    """

    type: Literal["see"] = "see"
    zones: tuple[Zone, ...] = Field(max_length=MOST_COMBATANTS)

    def run(self, fight: Fight, dice: Random) -> Fight:
        return internal.see(fight, {zone.zone: zone.cards for zone in self.zones})

    def describe(self, before: Fight, after: Fight) -> str:
        return "; ".join(_describe_zone(zone, after) for zone in self.zones)


def _describe_zone(zone: Zone, fight: Fight) -> str:
    who = fight.in_zone(zone.zone)
    return rules.hand_of(fight, who.name).reason if who else f"Zone {zone.zone} is empty"


class Reseat(Action):
    """The grid has changed: these combatants' cards now lie in these zones. Null removes one."""

    type: Literal["reseat"] = "reseat"
    zones: dict[Text, ZoneNumber | None] = Field(max_length=MOST_COMBATANTS)

    def run(self, fight: Fight, dice: Random) -> Fight:
        return internal.reseat(fight, self.zones)

    def describe(self, before: Fight, after: Fight) -> str:
        moves = (f"{name}: {f'zone {n}' if n else 'gone'}" for name, n in self.zones.items())
        return "; ".join(moves)


class Sweep(Action):
    """The mat was swept: throwbacks close and the fight is under way. The order stays up."""

    type: Literal["sweep"] = "sweep"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return internal.sweep(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        return "The mat is swept"
