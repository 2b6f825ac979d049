"""How the GM has set the camera up. Stored: add fields with defaults, and never rename one."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from firmware_host.errors import UserError
from firmware_host.mat import Zones
from firmware_host.wording import aiming
from firmware_host.wording.names import FIRST_TITLES
from vision.picture import Quad

ROW = "camera"
FIRST_DECK = FIRST_TITLES["deck"].english
# Twice the area of the triangle at a corner, as a share of the picture. Less is a slip of a thumb.
LEAST_CORNER = 0.005


def _convex(corners: Quad) -> Quad:
    for index in range(4):
        (ax, ay), (bx, by), (cx, cy) = corners[index - 2], corners[index - 1], corners[index]
        if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < LEAST_CORNER:
            raise UserError(aiming.corners_cross())
    return corners


def _grid(text: str) -> str:
    return str(Zones.parse(text))


Grid = Annotated[str, Field(max_length=20), AfterValidator(_grid)]
_Share = Annotated[float, Field(ge=0, le=1)]
Spot = tuple[_Share, _Share]
"""As fractions of the picture."""
Corners = Annotated[tuple[Spot, Spot, Spot, Spot], AfterValidator(_convex)]


class Preferences(BaseModel, frozen=True):
    zones: Grid = str(Zones())
    corners: Corners | None = None
    paused: bool = False
    quarter_turn: bool | None = None
    """None leaves it to the system."""
    face_down: bool = True
    hand_in: bool = False
    deck: str = FIRST_DECK
