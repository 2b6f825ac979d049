"""“Cards where people sit”: forms zones round dealt cards, and keeps what a nudge is judged by."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Annotated, TypedDict

import numpy as np
from pydantic import Field, TypeAdapter

from firmware_host.errors import UserError
from firmware_host.mat import Place, Places
from firmware_host.rules import MOST_COMBATANTS, Fight
from firmware_host.sight import _requests as requests
from firmware_host.sight._pipeline import Pipeline
from firmware_host.sight._rows import stored
from firmware_host.snaps import DUE_A_HAND, SURE, Lying, Pile, Seat, Sitter, match_seats, piles_of
from firmware_host.store import Bucket
from firmware_host.wording import aiming
from vision.calibration import WHOLE, Keyframe, SceneTracker
from vision.picture import Picture, Point, Quad
from vision.tracking import Calibration

PLACE_SIDE = 280
"""Millimetres: room for a fan, dealt by someone who is not aiming."""
MAT_SIDE = 1000
MAT: Quad = ((-500, -1200), (500, -1200), (500, -200), (-500, -200))
"""The square of the table's plane that mat coordinates go by. Places may lie outside it."""
MOST_PLACES = 30
PLACES_ROW, PICTURE_ROW, CORNERS_ROW = "places", "keyframe", "keyframe corners"

_QUAD: TypeAdapter[Quad] = TypeAdapter(Quad)
_Zone = Annotated[int, Field(ge=1, le=MOST_COMBATANTS)]
_PLACES: TypeAdapter[dict[int, Place]] = TypeAdapter(dict[_Zone, Place])


@dataclass(frozen=True)
class FoundPlaces:
    piles: Sequence[Pile]
    keyframe: Keyframe


class PlaceState(TypedDict):
    zone: int
    at: Point
    """As fractions of the picture, after any nudge."""


class PlaceKeeper:
    def __init__(self, bucket: Bucket, pipeline: Pipeline) -> None:
        self._bucket, self._pipeline = bucket, pipeline
        self._places: dict[int, Place] = stored(bucket, PLACES_ROW, _PLACES.validate_json, {})
        corners = stored(bucket, CORNERS_ROW, _QUAD.validate_json, WHOLE)
        self._stored = Keyframe(bucket.get(PICTURE_ROW) or b"", corners)
        self._scene = SceneTracker(self._stored)

    @property
    def zones(self) -> Places | None:
        return Places.around(self._places) if self._places else None

    def calibration(self, corners: Quad | None, copies: int) -> Calibration:
        """Has the camera heed the places alone; or, with none, the mat."""
        if zones := self.zones:
            areas = tuple(map(zones.corners, zones.numbers))
            return Calibration(corners, self._scene, areas, copies=copies)
        return Calibration(corners, copies=copies)

    def find(self, frame: Picture, copies: int) -> FoundPlaces:
        """Reads the whole picture, whatever is being watched. It may run beside the loop."""
        survey, plane = self._pipeline.survey(frame, copies)
        cards = (s for s in survey.sightings if s.card and (s.sure or s.indices == 2))
        piles = piles_of(cards, plane)
        if not piles:
            raise UserError(aiming.cards_too_small() if survey.too_small else aiming.no_cards())
        if len(piles) > MOST_PLACES:
            raise UserError(aiming.too_many_places(most=MOST_PLACES))
        a, b, c, d = map(tuple, np.divide(plane.to_picture(MAT), frame.shape[1::-1]).tolist())
        return FoundPlaces(piles, Keyframe.of(frame, (a, b, c, d)))

    def use(self, found: FoundPlaces, fight: Fight) -> None:
        """Whoever had a place keeps its number, and so their seat and their cards."""
        scene, places = SceneTracker(found.keyframe), [_around(pile.at) for pile in found.piles]
        centres = scene.outline.to_mat([*self._in_picture().values()])
        were = {
            zone: _around(_on_table(centre))
            for zone, centre in zip(self._places, centres, strict=True)
        }
        nearby = _by_nearness(places, were)
        ways = (_by_cards(found.piles, fight), nearby, _by_layout(found.piles, self._places))
        sure = next((way for way in ways if were and 2 * len(way) > len(places)), nearby)
        zones = {at: zone for at, zone in nearby.items() if zone not in sure.values()} | sure
        # Someone who has no card just now keeps their place, unless the camera has been moved.
        kept = {
            zone: place
            for zone, place in were.items()
            if fight.in_zone(zone) and zone not in zones.values()
            if nearby.items() == zones.items() and 2 * len(zones) > len(places)
        }
        free = (zone for zone in count(1) if zone not in {*zones.values(), *kept})
        self._keep(kept | {zones.get(at) or next(free): place for at, place in enumerate(places)})
        self._scene = scene
        self._store(found.keyframe)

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


def _around(at: complex) -> Place:
    mat, side = (at - complex(*MAT[0])) / MAT_SIDE, PLACE_SIDE / MAT_SIDE
    return Place(round(mat.real, 4), round(mat.imag, 4), side, side)


def _on_table(position: Point) -> complex:
    return complex(*position) * MAT_SIDE + complex(*MAT[0])


def _by_cards(piles: Sequence[Pile], fight: Fight) -> dict[int, int]:
    """By each pile's index, the zone of whoever alone holds its top card."""
    holders = [
        [who.zone for who in fight.visible if who.zone and pile.cards[-1].card in who.deal.held]
        for pile in piles
    ]
    piles_by_zone = {zones[0]: at for at, zones in enumerate(holders) if len(zones) == 1}
    return {at: zone for zone, at in piles_by_zone.items()}


def _by_nearness(places: Sequence[Place], were: Mapping[int, Place]) -> dict[int, int]:
    """The same, of the place that lay there in the picture."""
    pairs = sorted(
        (math.dist(place[:2], old[:2]), at, zone)
        for at, place in enumerate(places)
        for zone, old in were.items()
    )
    zones: dict[int, int] = {}
    for distance, at, zone in pairs:
        if distance < places[at].width and at not in zones and zone not in zones.values():
            zones[at] = zone
    return zones


def _by_layout(piles: Sequence[Pile], were: Mapping[int, Place]) -> dict[int, int]:
    """The same, by the pattern that the places made on the table: the camera may have moved."""
    hands = [Lying(Seat(pile.at), len(pile.cards), may_join=False) for pile in piles]
    sitters = [Sitter(Seat(_on_table(place[:2])), DUE_A_HAND, 1) for place in were.values()]
    sure = np.argwhere(match_seats(hands, sitters)[:, :-1] >= SURE).tolist()
    return {at: [*were][seat] for at, seat in sure}
