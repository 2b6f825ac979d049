"""A pinhole camera over the real PDF, sharing no geometry with the code that it tests."""

from dataclasses import dataclass
from functools import cache
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import pypdfium2

from firmware_host.cli._mat import command

SCALE = 4
"""Pixels to the millimetre, in everything that lies on the table."""


@cache
def printed(*options):
    """The pages of `cardmat mat`, as a printer would give them."""
    with TemporaryDirectory() as folder:
        command.main([*options, "-o", f"{folder}/mat.pdf"], standalone_mode=False)
        with pypdfium2.PdfDocument(f"{folder}/mat.pdf") as pdf:
            # pdfium rounds a page up to whole pixels, and stretches it to fit.
            scale = SCALE * 25.4 / 72 - 1e-5
            return [page.render(scale=scale).to_numpy()[..., :3].copy() for page in pdf]


def put(surface, thing, at, angle=0.0):
    """Lays a picture on a surface, centred at a place in millimetres and turned clockwise."""
    height, width = thing.shape[:2]
    centre = ((width - 1) / 2, (height - 1) / 2)
    matrix = cv2.getRotationMatrix2D(centre, -angle, 1)
    matrix[:, 2] += np.multiply(at, SCALE) - 0.5 - centre
    return cv2.warpAffine(
        thing, matrix, surface.shape[1::-1], surface.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def plain(width, height, colour):
    return np.full((round(height * SCALE), round(width * SCALE), 3), colour, np.uint8)


@cache
def cut_out_markers():
    """The white squares of the sheet of markers, from left to right, with scissors."""
    sheet = printed("--markers")[0]
    black = cv2.inRange(sheet[: 70 * SCALE], (0, 0, 0), (60, 60, 60))
    outlines = cv2.findContours(black, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    squares = sorted(box for box in map(cv2.boundingRect, outlines) if box[2] > 30 * SCALE)
    rim = 5 * SCALE
    return [sheet[y - rim : y + h + rim, x - rim : x + w + rim] for x, y, w, h in squares]


def with_loose_markers(width, height, angles=(0, 0, 0, 0), order=(0, 1, 2, 3)):
    """Someone's own mat, with a marker 4 mm in from each corner."""
    mat = plain(width, height, (70, 30, 90))
    corners = ((27, 27), (width - 27, 27), (width - 27, height - 27), (27, height - 27))
    for marker, corner, angle in zip(order, corners, angles, strict=True):
        mat = put(mat, cut_out_markers()[marker], corner, angle)
    return mat


@dataclass(frozen=True)
class View:
    tilt: float = 0
    """Degrees off vertical."""
    side: float = 0
    """The bearing towards which the camera leans."""
    turn: float = 0
    """Degrees about the lens."""
    distance: float = 560
    size: tuple[int, int] = (1920, 1080)
    bump: tuple[float, float, float] = (0, 0, 0)
    """Millimetres across and down, and degrees, by which the mat has moved."""
    barrel: float = 0
    """The share by which the lens draws in the middle of the picture's short sides."""
    light: float = 0.85

    def _homography(self, surface):
        def turned(degrees, axis):
            return cv2.Rodrigues(np.radians(degrees) * np.array(axis, float))[0]

        side = np.radians(self.side)
        pose = turned(self.turn, (0, 0, 1)) @ turned(self.tilt, (np.cos(side), np.sin(side), 0))
        width, height = self.size
        focal = width / 2 / np.tan(np.radians(35))
        lens = np.array([(focal, 0, width / 2), (0, focal, height / 2), (0, 0, 1)])
        moved = turned(self.bump[2], (0, 0, 1))
        moved[:2, 2] = self.bump[:2] - moved[:2, :2] @ surface.shape[1::-1] / SCALE / 2
        return lens @ np.column_stack([pose[:, :2], (0, 0, self.distance)]) @ moved

    def pixels(self, surface, millimetres):
        """Where places on the surface truly appear, through a lens with no barrel."""
        points = np.array(millimetres, float).reshape(-1, 1, 2)
        return cv2.perspectiveTransform(points, self._homography(surface)).reshape(-1, 2)

    def of(self, surface):
        to_millimetres = np.array([(1, 0, 0.5), (0, 1, 0.5), (0, 0, SCALE)])
        matrix = self._homography(surface) @ to_millimetres
        soft = cv2.GaussianBlur(surface, (0, 0), 0.9)
        frame = cv2.warpPerspective(soft, matrix, self.size, borderValue=(60, 85, 120))
        if self.barrel:
            half = self.size[0] / 2
            lens = np.array([(half, 0, half), (0, half, self.size[1] / 2), (0, 0, 1)])
            frame = cv2.undistort(frame, lens, np.array([self.barrel, 0, 0, 0]))
        return cv2.addWeighted(frame, self.light, _noise(self.size), 1, 0)


@cache
def _noise(size):
    return np.random.default_rng(0).integers(0, 12, (*size[::-1], 3), np.uint8)
