"""Draws what the recogniser saw onto the picture it saw it in."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.picture import Picture
from vision.recognition._sighting import Sighting

SURE, UNSURE, FACE_DOWN = (90, 220, 90), (40, 190, 255), (255, 190, 110)


def annotate(frame: Picture, sightings: Iterable[Sighting]) -> Picture:
    drawn, sightings = frame.copy(), list(sightings)
    for seen in sightings:
        outline = np.array(seen.corners).round().astype(np.int32)
        cv2.polylines(drawn, [outline], True, _colour(seen), _pen(seen), cv2.LINE_AA)
    for seen in sightings:
        label = "back" if seen.card is None else seen.card + ("" if seen.sure else "?")
        font, scale = cv2.FONT_HERSHEY_SIMPLEX, max(0.4, seen.width / 130)
        (width, height), _ = cv2.getTextSize(label, font, scale, _pen(seen))
        x, y, pad = round(seen.center[0] - width / 2), round(seen.center[1]), height // 4
        cv2.rectangle(drawn, (x - pad, y - height - pad), (x + width + pad, y + pad), (0, 0, 0), -1)
        cv2.putText(drawn, label, (x, y), font, scale, _colour(seen), _pen(seen), cv2.LINE_AA)
    return drawn


def _colour(seen: Sighting) -> tuple[int, int, int]:
    if seen.card is None:
        return FACE_DOWN
    return SURE if seen.sure else UNSURE


def _pen(seen: Sighting) -> int:
    return max(1, round(seen.width / 60))
