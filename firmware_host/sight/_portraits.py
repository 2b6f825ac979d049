"""Takes a combatant's portrait from the doodle that lies in their zone."""

from dataclasses import dataclass

import cv2

from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.rules import Combatant
from firmware_host.sight._pipeline import Observation
from vision import doodle


@dataclass(frozen=True)
class Doodle:
    name: str
    png: bytes


def doodle_of(who: Combatant, observation: Observation, zones: Zones) -> Doodle:
    if not who.zone or who.zone > zones.count:
        raise UserError(f"A doodle needs a zone on the mat. Give {who.name} one first.")
    # To the search for an index card, a playing card is one more pale rectangle.
    if any(zones.at(laid.place) == who.zone for laid in observation.reading.cards):
        raise UserError(
            f"A playing card lies in zone {who.zone}. Lift it, and lay the doodle there alone."
        )
    try:
        picture = doodle.portrait(observation.frame, observation.outline_of(zones, who.zone))
    except doodle.DoodleError as error:
        raise UserError(str(error)) from error
    return Doodle(who.name, cv2.imencode(".png", picture)[1].tobytes())
