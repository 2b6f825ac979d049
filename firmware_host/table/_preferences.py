"""How the GM has set the table up. Stored: add fields with defaults, and never rename one."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from firmware_host.errors import UserError
from firmware_host.mat import Options, Place, Places, Zones
from vision.picture import Quad

FIRST_DECK = "My deck"
# Twice the area of the triangle at a corner, as a share of the picture. Less is a slip of a thumb.
LEAST_CORNER = 0.005


def _convex(corners: Quad) -> Quad:
    for index in range(4):
        (ax, ay), (bx, by), (cx, cy) = corners[index - 2], corners[index - 1], corners[index]
        if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < LEAST_CORNER:
            raise UserError(
                "The corners would cross or crowd each other. "
                "Keep them well apart, and go clockwise without crossing."
            )
    return corners


_Share = Annotated[float, Field(ge=0, le=1)]
_Point = tuple[_Share, _Share]
Corners = Annotated[tuple[_Point, _Point, _Point, _Point], AfterValidator(_convex)]


class Preferences(BaseModel, frozen=True):
    version: Literal[1] = 1
    zones: str = str(Zones())
    corners: Corners | None = None
    places: tuple[Place, ...] = ()
    """Zones where people sit. While there are any, they stand in for the grid and its corners."""
    paused: bool = False
    quarter_turn: bool | None = None
    """None leaves it to the system."""
    face_down: bool = True
    hand_in: bool = False
    muted: bool | None = None
    """None leaves it to the settings file."""
    deck: str = FIRST_DECK

    @cached_property
    def options(self) -> Options:
        zones = Places.around(self.places) if self.places else Zones.parse(self.zones)
        return Options(zones, self.quarter_turn, self.face_down, self.hand_in)

    def changed(self, **changes: object) -> "Preferences":
        if changes.get("zones", self.zones) != self.zones:
            changes["places"] = ()  # Whoever sets a grid means to use it.
        return Preferences.model_validate(self.model_dump() | changes)
