"""“Cards where people sit”: forms zones round dealt cards, and keeps what a nudge is judged by."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

from pydantic import BaseModel, Field, TypeAdapter

from firmware_host.errors import UserError
from firmware_host.mat import Place, Places
from firmware_host.sight._pipeline import Pipeline
from firmware_host.snaps import piles_of
from firmware_host.store import Bucket
from vision.calibration import WHOLE, Keyframe, SceneTracker
from vision.picture import Picture, Point, Quad

PLACE_SIDE = 3.2
"""In card widths: room for a fan, dealt by someone who is not aiming."""
MOST_PLACES = 30
PICTURE_ROW, CORNERS_ROW = "keyframe", "keyframe corners"

_QUAD: TypeAdapter[Quad] = TypeAdapter(Quad)
_Share = Annotated[float, Field(ge=0, le=1)]


class FindPlaces(BaseModel, frozen=True, extra="forbid"):
    type: Literal["find_places"]


class MovePlace(BaseModel, frozen=True, extra="forbid"):
    type: Literal["move_place"]
    zone: int = Field(ge=1)
    to: tuple[_Share, _Share]
    """As fractions of the picture."""


class ClearPlaces(BaseModel, frozen=True, extra="forbid"):
    type: Literal["clear_places"]


@dataclass(frozen=True)
class FoundPlaces:
    places: tuple[Place, ...]
    keyframe: Keyframe


class PlaceState(TypedDict):
    zone: int
    at: Point
    """As fractions of the picture, after any nudge."""


class PlaceKeeper:
    """The places themselves are among the preferences: it is given them, and gives new ones."""

    def __init__(self, bucket: Bucket, pipeline: Pipeline) -> None:
        self._bucket, self._pipeline = bucket, pipeline
        jpeg, corners = bucket.get(PICTURE_ROW), bucket.get(CORNERS_ROW)
        self._stored = Keyframe(jpeg or b"", _QUAD.validate_json(corners) if corners else WHOLE)
        self._scene = SceneTracker(self._stored)

    def find(self, frame: Picture) -> FoundPlaces:
        """Reads the whole picture, whatever is being watched. It may run beside the loop."""
        height, width = frame.shape[:2]
        cards = (s for s in self._pipeline.read(frame) if s.card and (s.sure or s.indices == 2))
        places = tuple(
            Place(
                round(pile.centre.real / width, 4),
                round(pile.centre.imag / height, 4),
                round(PLACE_SIDE * pile.card_width / width, 4),
                round(PLACE_SIDE * pile.card_width / height, 4),
            )
            for pile in piles_of(cards)
        )
        if not 1 <= len(places) <= MOST_PLACES:
            raise UserError(
                f"The camera sees {len(places) or 'no'} cards. Deal one face up to each place, "
                f"{MOST_PLACES} at most, and tap again."
            )
        return FoundPlaces(places, Keyframe.of(frame))

    def change(
        self, request: FoundPlaces | MovePlace | ClearPlaces, places: Sequence[Place]
    ) -> tuple[Place, ...]:
        match request:
            case FoundPlaces():
                self._scene = SceneTracker(request.keyframe)
                self._store(request.keyframe)
                return request.places
            case MovePlace(zone=zone):
                if zone > len(places):
                    raise UserError(f"There is no place {zone}. Deal to each, and find them again.")
                [(x, y)] = self._scene.outline.to_mat([request.to])
                moved = places[zone - 1]._replace(x=round(x, 4), y=round(y, 4))
                return (*places[: zone - 1], moved, *places[zone:])
            case ClearPlaces():
                self._bucket.remove(PICTURE_ROW)
                return ()

    def watch(self, places: Sequence[Place]) -> None:
        """Has the camera heed these places alone; or, with none, the mat."""
        if not places:
            self._pipeline.set_places(None, ())
            return
        zones = Places.around(places)
        areas = tuple(zones.corners(zone) for zone in range(1, zones.count + 1))
        self._pipeline.set_places(self._scene, areas)

    def keep_nudge(self) -> None:
        """So that a restart finds the places where the last nudge left them."""
        if (keyframe := self._scene.keyframe).corners != self._stored.corners:
            self._store(keyframe)

    def state(self, places: Sequence[Place]) -> list[PlaceState]:
        centres = self._scene.outline.to_frame([(place.x, place.y) for place in places])
        return [PlaceState(zone=zone, at=at) for zone, at in enumerate(centres, 1)]

    def _store(self, keyframe: Keyframe) -> None:
        self._stored = keyframe
        self._bucket.put(PICTURE_ROW, keyframe.jpeg)
        self._bucket.put(CORNERS_ROW, _QUAD.dump_json(keyframe.corners))
