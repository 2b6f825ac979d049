"""“Cards where people sit”: forms zones round dealt cards, and keeps what a nudge is judged by."""

import math
from dataclasses import dataclass
from itertools import count
from typing import TypedDict

from pydantic import TypeAdapter

from firmware_host.errors import UserError
from firmware_host.mat import Place, Places
from firmware_host.rules import Fight
from firmware_host.sight import _requests as requests
from firmware_host.sight._pipeline import Pipeline
from firmware_host.snaps import piles_of
from firmware_host.store import Bucket
from firmware_host.wording import aiming
from vision.calibration import WHOLE, Keyframe, SceneTracker
from vision.picture import Picture, Point, Quad
from vision.tracking import Calibration

PLACE_SIDE = 3.2
"""In card widths: room for a fan, dealt by someone who is not aiming."""
MOST_PLACES = 30
PLACES_ROW, PICTURE_ROW, CORNERS_ROW = "places", "keyframe", "keyframe corners"

_QUAD: TypeAdapter[Quad] = TypeAdapter(Quad)
_PLACES = TypeAdapter(dict[int, Place])


@dataclass(frozen=True)
class FoundPlaces:
    places: tuple[Place, ...]
    keyframe: Keyframe


class PlaceState(TypedDict):
    zone: int
    at: Point
    """As fractions of the picture, after any nudge."""


class PlaceKeeper:
    def __init__(self, bucket: Bucket, pipeline: Pipeline) -> None:
        self._bucket, self._pipeline = bucket, pipeline
        self._places = _PLACES.validate_json(bucket.get(PLACES_ROW) or "{}")
        jpeg, corners = bucket.get(PICTURE_ROW), bucket.get(CORNERS_ROW)
        self._stored = Keyframe(jpeg or b"", _QUAD.validate_json(corners) if corners else WHOLE)
        self._scene = SceneTracker(self._stored)

    @property
    def zones(self) -> Places | None:
        return Places.around(self._places) if self._places else None

    def calibration(self, corners: Quad | None) -> Calibration:
        """Has the camera heed the places alone; or, with none, the mat."""
        if zones := self.zones:
            return Calibration(corners, self._scene, tuple(map(zones.corners, zones.numbers)))
        return Calibration(corners)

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
            raise UserError(aiming.places_not_found(count=len(places), most=MOST_PLACES))
        return FoundPlaces(places, Keyframe.of(frame))

    def use(self, found: FoundPlaces, fight: Fight) -> None:
        self._scene = SceneTracker(found.keyframe)
        self._store(found.keyframe)
        self._keep(dict(enumerate(found.places, 1)))

    def change(self, request: requests.PlaceChange) -> None:
        match request:
            case requests.AddPlace():
                self._add(request.at)
            case requests.MovePlace(zone=zone):
                self._keep(self._places | {zone: self._moved(self._place(zone), request.to)})
            case requests.RemovePlace(zone=zone):
                self._place(zone)
                self._keep({each: place for each, place in self._places.items() if each != zone})
            case requests.ClearPlaces():
                self.clear()

    def clear(self) -> None:
        self._bucket.remove(PICTURE_ROW)
        self._keep({})

    def keep_nudge(self) -> None:
        """So that a restart finds the places where the last nudge left them."""
        if (keyframe := self._scene.keyframe).corners != self._stored.corners:
            self._store(keyframe)

    def state(self) -> list[PlaceState]:
        return [PlaceState(zone=zone, at=at) for zone, at in self._in_picture().items()]

    def _in_picture(self) -> dict[int, Point]:
        centres = self._scene.outline.to_frame([place[:2] for place in self._places.values()])
        return dict(zip(self._places, centres, strict=True))

    def _add(self, at: Point) -> None:
        if not self._places:
            raise UserError(aiming.no_places())
        if len(self._places) >= MOST_PLACES:
            raise UserError(aiming.too_many_places(most=MOST_PLACES))
        centres = self._in_picture()
        nearest = min(centres, key=lambda zone: math.dist(centres[zone], at))
        zone = next(zone for zone in count(1) if zone not in self._places)
        self._keep(self._places | {zone: self._moved(self._places[nearest], at)})

    def _place(self, zone: int) -> Place:
        if zone not in self._places:
            raise UserError(aiming.no_such_place(zone=zone))
        return self._places[zone]

    def _moved(self, place: Place, to: Point) -> Place:
        [(x, y)] = self._scene.outline.to_mat([to])
        return place._replace(x=round(x, 4), y=round(y, 4))

    def _keep(self, places: dict[int, Place]) -> None:
        self._places = dict(sorted(places.items()))
        self._bucket.put(PLACES_ROW, _PLACES.dump_json(self._places))

    def _store(self, keyframe: Keyframe) -> None:
        self._stored = keyframe
        self._bucket.put(PICTURE_ROW, keyframe.jpeg)
        self._bucket.put(CORNERS_ROW, _QUAD.dump_json(keyframe.corners))
