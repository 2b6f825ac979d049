"""What the watcher makes of the table at one moment.

Places are in mat coordinates: (0, 0) is the top left of the zones and (1, 1) their bottom right,
so a card in the margin lies outside that square.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from vision.calibration import WHOLE, Outline
from vision.picture import Point, Quad
from vision.recognition import Sighting

Framing = Literal["places", "markers", "corners", "picture"]


class Presence(StrEnum):
    ARRIVING = "arriving"
    """Glimpsed, but the frames do not agree on it yet."""
    SEEN = "seen"
    COVERED = "covered"
    """It lay here, and neither it nor the table beneath can be seen."""


@dataclass(frozen=True)
class LaidCard:
    card: str | None
    """Such as "KS"; None if it lies face down. Only a best guess unless `sure`."""
    place: Point
    angle: float = 0.0
    """Degrees clockwise from upright on the mat, from 0 to 180: a card's two ends are alike."""
    sure: bool = True
    presence: Presence = Presence.SEEN
    likeliest: tuple[str, ...] = ()
    sighting: Sighting | None = None
    """The same card in the frame's pixels, for drawing it and cutting out its picture."""
    on_top: bool = True
    """No other card, nor a hand or a mug, hides either of its indices."""
    id: int = 0
    """Its track's number, from 1 up and never used again. It lasts while the card lies in one
    place, covered or nudged or read anew. A card that is flipped or laid elsewhere gets another."""

    @property
    def colour_known(self) -> bool:
        return self.sighting is None or self.sighting.colour_known


@dataclass(frozen=True)
class Reading:
    """A card leaves `cards` only once the table is seen where it lay, or it is seen elsewhere."""

    time: float
    cards: tuple[LaidCard, ...] = ()
    moving: tuple[Point, ...] = ()
    """Places within the zones where something is moving, or has moved and is yet to be read.
    Light, shadows and focus are not movement."""
    dark: bool = False
    remeter: bool = False
    """The light has changed: the camera should meter again. True for one reading."""
    looked: bool = False
    """Whether the recogniser ran on this frame. A recording needs only these frames."""
    framing: Framing = "picture"
    outline: Quad = WHOLE
    """The corners of the zones, as fractions of the frame's width and height."""
    card_width: float | None = None
    """A card's short side in pixels, once the markers or the cards have shown it."""
    areas: tuple[Quad, ...] = (WHOLE,)
    """The upright boxes on the mat that hold zones."""
    view: int = 0
    """Rises when places jump though no card has moved: new corners, say, or another camera."""
    too_small: bool = False
    """Something like a card lies there, too small or too steep to read."""
    may_miss_cards: bool = False
    """The zones are seen so small or so steeply that a card there might not be found at all."""

    @property
    def state(self) -> Literal["cards", "empty", "moving", "dark"]:
        if self.dark:
            return "dark"
        if self.moving:
            return "moving"
        on_mat = any(is_within(self.areas, laid.place) for laid in self.cards)
        return "cards" if on_mat else "empty"

    def to_frame(self, places: Sequence[Point]) -> list[Point]:
        """Places on the mat, as fractions of the frame's width and height."""
        return Outline(self.outline).to_frame(places)


def is_within(areas: Sequence[Quad], place: Point) -> bool:
    x, y = place
    return any(
        left <= x < right and top <= y < bottom for (left, top), _, (right, bottom), _ in areas
    )
