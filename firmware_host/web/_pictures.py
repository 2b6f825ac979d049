"""The camera's pictures for the GM's phone: small, and marked with what was read."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from firmware_host.mat import Zones
from firmware_host.sight import Observation
from vision import Sighting
from vision.picture import Picture
from vision.recognition import annotate
from vision.tracking import Presence

WIDEST = 960
QUALITY = 80
ZONE_INK = (255, 255, 255)
CLOSE_UP = (220, 300)
CLOSE_UP_MARGIN = 20


def live_view(observation: Observation, zones: Zones, *, plain: bool = False) -> bytes:
    picture, scale = _shrunk(observation.frame)
    if plain:
        return _jpeg(picture)
    for zone in range(1, zones.count + 1):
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
