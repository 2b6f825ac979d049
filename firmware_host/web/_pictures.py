"""The camera's pictures for the GM's phone: small, and marked with what was read."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
from flask import Blueprint, Response, request

from firmware_host.mat import Zones
from firmware_host.sight import Observation
from firmware_host.table import Table
from firmware_host.web._http import Refusal
from firmware_host.wording import aiming, lessons, mat_notes
from vision import Sighting
from vision.picture import Picture
from vision.recognition import annotate
from vision.tracking import Presence

WIDEST = 960
QUALITY = 80
ZONE_INK = (255, 255, 255)
CLOSE_UP = (220, 300)
CLOSE_UP_MARGIN = 20


def add_picture_routes(routes: Blueprint, table: Table) -> None:
    # One thread draws them all: OpenCV loads its fonts afresh for each, and never frees them.
    beside = ThreadPoolExecutor(1, "pictures").submit

    def draw(picture: Callable[..., bytes], *arguments: object) -> Response:
        return Response(beside(picture, *arguments).result(), mimetype="image/jpeg")

    @routes.get("/camera.jpg")
    def camera() -> Response:
        if (observation := table.sight.observation) is None:
            raise Refusal(404, aiming.no_picture())
        return draw(live_view, observation, table.sight.zones, bool(request.args.get("plain")))

    @routes.get("/unsure/<int:zone>.jpg")
    def unsure(zone: int) -> Response:
        observation = table.sight.observation
        for card in observation.cards_in(table.sight.zones, zone) if observation else ():
            if not card.sighting.sure:
                return draw(upright, card.picture, card.sighting)
        raise Refusal(404, mat_notes.doubt_gone())

    @routes.get("/tracks/<int:track>.jpg")
    def close_up(track: int) -> Response:
        if (card := table.sight.close_up(track)) is None:
            raise Refusal(404, mat_notes.doubt_gone())
        return draw(upright, card.picture, card.sighting)

    @routes.get("/lesson.jpg")
    def lesson() -> Response:
        if (proposal := table.sight.proposal) is None:
            raise Refusal(404, lessons.no_lesson())
        cards = {seen.card: seen for seen in proposal.lesson.sightings}
        if one := cards.get(request.args.get("card")):
            return draw(upright, proposal.frame, one)
        return draw(labelled, proposal.frame, proposal.lesson.sightings)


def live_view(observation: Observation, zones: Zones, plain: bool) -> bytes:
    picture, scale = _shrunk(observation.frame)
    if plain:
        return _jpeg(picture)
    for zone in zones.numbers:
        outline = (observation.outline_of(zones, zone) * scale).round().astype(np.int32)
        cv2.polylines(picture, [outline], True, (0, 0, 0), 4, cv2.LINE_AA)
        cv2.polylines(picture, [outline], True, ZONE_INK, 2, cv2.LINE_AA)
        _badge(picture, str(zone), 0.7 * outline[0] + 0.3 * outline.mean(axis=0))
    seen = (laid.sighting for laid in observation.reading.cards if laid.presence is Presence.SEEN)
    return _jpeg(annotate(picture, _scaled(filter(None, seen), scale)))


def labelled(frame: Picture, sightings: Iterable[Sighting]) -> bytes:
    picture, scale = _shrunk(frame)
    return _jpeg(annotate(picture, _scaled(sightings, scale)))


def upright(frame: Picture, sighting: Sighting) -> bytes:
    near, (right, bottom) = CLOSE_UP_MARGIN, np.subtract(CLOSE_UP, CLOSE_UP_MARGIN)
    square_on = [(near, near), (right, near), (right, bottom), (near, bottom)]
    warp = cv2.getPerspectiveTransform(
        np.array(sighting.corners, np.float32), np.array(square_on, np.float32)
    )
    return _jpeg(cv2.warpPerspective(frame, warp, CLOSE_UP, flags=cv2.INTER_CUBIC))


def _badge(picture: Picture, text: str, centre: Picture) -> None:
    font, size, pen = cv2.FONT_HERSHEY_SIMPLEX, 0.7, 2
    (width, height), _ = cv2.getTextSize(text, font, size, pen)
    x, y = centre.round().astype(int).tolist()
    cv2.circle(picture, (x, y), 19, (0, 0, 0), cv2.FILLED, cv2.LINE_AA)
    cv2.putText(picture, text, (x - width // 2, y + height // 2), font, size, ZONE_INK, pen)


def _shrunk(frame: Picture) -> tuple[Picture, float]:
    height, width = frame.shape[:2]
    scale = min(1.0, WIDEST / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA), scale


def _scaled(sightings: Iterable[Sighting], scale: float) -> Iterable[Sighting]:
    for sighting in sightings:
        a, b, c, d = ((x * scale, y * scale) for x, y in sighting.corners)
        yield replace(sighting, corners=(a, b, c, d))


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
