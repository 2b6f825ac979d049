"""Takes a combatant's portrait from the doodle that lies in their zone."""

import cv2

from firmware_host.errors import UserError
from firmware_host.mat import Places, Zones
from firmware_host.rules import Combatant
from firmware_host.sight._pipeline import Observation
from firmware_host.wording import aiming
from vision import doodle


def doodle_of(who: Combatant, observation: Observation, zones: Zones) -> bytes:
    """As a PNG."""
    if not who.zone or who.zone not in zones.numbers:
        raise UserError(aiming.doodle_needs_zone(name=who.name))
    # To the search for an index card, a playing card is one more pale rectangle.
    if any(zones.at(laid.place) == who.zone for laid in observation.reading.cards):
        raise UserError(aiming.card_on_doodle(zone=who.zone))
    # A place is large, and its edges take in the character sheet beside it.
    outline = observation.outline_of(zones, who.zone, 0.55 if isinstance(zones, Places) else 1)
    try:
        picture = doodle.portrait(observation.frame, outline)
    except doodle.DoodleError as error:
        raise UserError(aiming.no_doodle(cause=error.code)) from error
    return cv2.imencode(".png", picture)[1].tobytes()
