"""Commands that only the mat has cause to send."""

from random import Random
from typing import Annotated, Literal

from pydantic import Field

from firmware_host import rules
from firmware_host.commands._base import Action, Model, Text, TypedCard
from firmware_host.rules import DECK, JOKERS, MOST_COMBATANTS, Fight
from firmware_host.wording import Message, fight_log

ZoneNumber = Annotated[int, Field(ge=1, le=MOST_COMBATANTS)]


class Zone(Model):
    """One zone's face-up cards, as the mat remembers them, in place of those known before."""

    zone: ZoneNumber
    cards: tuple[TypedCard, ...] = Field(default=(), max_length=len(DECK))
    """The whole hand in the order dealt, cards that were thrown back or lifted included."""
    guessed: tuple[TypedCard, ...] = Field(default=(), max_length=len(JOKERS))
    """The Jokers among them whose colour is not known."""


class See(Action):
    """What has changed on the mat, all at once, so that a card can move between zones.

    A face-up card in nobody's zone makes "Seat 4", or "Foe 7" once the fight is under way; seeing
    that zone hold nothing unmakes them, if they have yet to act.
    """

    type: Literal["see"] = "see"
    zones: tuple[Zone, ...] = Field(max_length=MOST_COMBATANTS)

    def run(self, fight: Fight, dice: Random) -> Fight:
        guessed = {card for zone in self.zones for card in zone.guessed}
        return rules.see(fight, {zone.zone: zone.cards for zone in self.zones}, guessed)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.clauses(parts=[_describe_zone(zone, after) for zone in self.zones])


def _describe_zone(zone: Zone, fight: Fight) -> Message:
    who = fight.in_zone(zone.zone)
    return fight.hand(who).why.sentence if who else fight_log.zone_empty(zone=zone.zone)


class Reseat(Action):
    """The grid has changed: these combatants' cards now lie in these zones. Null removes one."""

    type: Literal["reseat"] = "reseat"
    zones: dict[Text, ZoneNumber | None] = Field(max_length=MOST_COMBATANTS)

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.reseat(fight, self.zones)

    def describe(self, before: Fight, after: Fight) -> Message:
        moves = ((before.named(name).name, zone) for name, zone in self.zones.items())
        return fight_log.clauses(
            parts=[
                fight_log.in_zone(name=name, zone=zone) if zone else fight_log.left(name=name)
                for name, zone in moves
            ]
        )


class Sweep(Action):
    """The mat was swept: throwbacks close and the fight is under way. The order stays up."""

    type: Literal["sweep"] = "sweep"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.sweep(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.swept()
