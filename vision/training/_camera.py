"""Photographs pieces lying on a table, with a poor camera in poor light."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration import project
from vision.picture import Picture
from vision.recognition import Floats
from vision.training._chance import Chance
from vision.training._ink import Piece


@dataclass
class Laid:
    piece: Piece
    matrix: Floats
    """3 x 3, from the piece's own coordinates to the table's."""
    relief: float = 1
    """How well its edge shows against what lies beneath. In a flat fan it hardly does."""

    @property
    def outline(self) -> Floats:
        width, height = self.piece.size
        return project(self.matrix, np.array([[0, 0], [width, 0], [width, height], [0, height]]))


def move(x: float, y: float, turn: float = 0, across: float = 1, down: float = 1) -> Floats:
    """Stretches, then turns, then shifts."""
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([[cos * across, -sin * down, x], [sin * across, cos * down, y], [0, 0, 1]])


def compose(
    top: Picture, pieces: list[Laid], view: Floats, size: tuple[int, int], chance: Chance
) -> Floats:
    """The table as a perfect camera would see it. `view` takes the table to pixels."""
    card_width = math.sqrt(abs(np.linalg.det(view[:2, :2])))
    zoom = min(2.5, card_width / chance.scale(20, 70))
    drift = move(chance.uniform(0, 256), chance.uniform(0, 256), chance.uniform(0, 7), zoom, zoom)
    canvas = cv2.warpAffine(top, drift[:2], size, borderMode=cv2.BORDER_REFLECT).astype(np.float32)
    for laid in pieces:
        _lay(canvas, laid, view, card_width, chance)
    return canvas


def sensed(
    top: Picture, pieces: list[Laid], view: Floats, size: tuple[int, int], chance: Chance
) -> Floats:
    """As `compose`, however small and squashed: each pixel averages all that falls on it."""
    spans = np.linalg.norm(view[:2, :2], axis=1)
    fine = np.maximum(np.round(max(*spans, 50) / spans), 1).astype(int)
    finely = _finer(fine) @ view
    canvas = compose(top, pieces, finely, tuple((size * fine).tolist()), chance)
    return np.asarray(cv2.resize(canvas, size, interpolation=cv2.INTER_AREA))


def _finer(times: Picture) -> Floats:
    """Onto a grid with so many pixels for each one, across and down."""
    across, down = times.tolist()
    return move((across - 1) / 2, (down - 1) / 2, 0, across, down)


def _lay(canvas: Floats, laid: Laid, view: Floats, card_width: float, chance: Chance) -> None:
    outline = project(view, laid.outline)
    left, top = (max(0, int(v) - 4) for v in outline.min(axis=0))
    right, bottom = (max(0, int(v) + 5) for v in outline.max(axis=0))
    under = canvas[top:bottom, left:right]
    if not under.size:
        return
    needed = math.dist(outline[0], outline[1]) * chance.uniform(0.9, 1.2)
    levels = laid.piece.levels
    picture = next((level for level in levels[::-1] if level.shape[1] >= needed), levels[0])
    across, down = (laid.piece.size[i] / picture.shape[1 - i] for i in (0, 1))
    matrix = move(-left, -top) @ view @ laid.matrix @ move(across / 2, down / 2, 0, across, down)
    size = under.shape[1::-1]
    over = cv2.warpPerspective(picture, matrix, size).astype(np.float32)
    alpha = over[..., 3] / 255
    # Warping fades colour to black at the rim; dividing by `edge` takes that telltale line out.
    edge = cv2.warpPerspective(np.ones(picture.shape[:2], np.float32), matrix, size)
    reach = card_width * chance.scale(0.004, 0.035)
    fall = move(chance.gauss(0, reach * 0.6), chance.gauss(0, reach * 0.6))[:2]
    shadow = cv2.GaussianBlur(cv2.warpAffine(alpha, fall, size), (0, 0), max(0.55, reach))
    keep = (1 - shadow * chance.uniform(0.1, 0.7) * laid.relief) * (1 - alpha)
    take = alpha / np.maximum(edge, 1e-3) * (1 - chance.uniform(0, 0.12) * laid.relief)
    under *= cv2.merge([keep] * 3)
    under += cv2.cvtColor(over, cv2.COLOR_BGRA2BGR) * cv2.merge([take] * 3)


def photograph(canvas: Floats, chance: Chance, softest: float) -> Picture:
    """Adds light, lens and sensor. `softest` is the worst blur, in pixels."""
    height, width = canvas.shape[:2]
    light = 1 + chance.clouds(width, height, 2, 2) * chance.uniform(0, 0.15)
    if chance.happens(0.2):
        shade = np.clip(chance.clouds(width, height, 3, 3) * chance.scale(1, 12), 0, 1)
        light *= 1 - shade * chance.uniform(0.2, 0.65)
    canvas = canvas * cv2.merge([light] * 3)
    if chance.happens(0.2):
        glare = np.clip(chance.clouds(width, height, 3, 3) * 0.5 + 0.1, 0, 1)
        lamp = np.array([260 * chance.uniform(0.7, 1), 260 * chance.uniform(0.9, 1), 260], "f")
        canvas += (lamp - canvas) * cv2.merge([glare * chance.uniform(0.2, 0.85)] * 3)
    canvas = np.asarray(cv2.transform(canvas, _colour_response(chance)), np.float32)
    canvas = _blur(canvas, chance, softest)
    noise = chance.grain(width, height) * chance.scale(0.4, 7)
    picture: Picture = np.clip(canvas + noise, 0, 255).astype(np.uint8)
    if chance.happens(0.55):
        curve = np.linspace(0, 1, 256) ** chance.scale(0.6, 1.7)
        if chance.happens(0.25):  # An overexposed webcam: thin print all but washes out.
            curve = (1 - (1 - curve) ** chance.uniform(1.5, 2.8)) * chance.uniform(0.88, 1)
        curve *= 255
        picture = cv2.LUT(picture, curve.astype(np.uint8))
    if chance.happens(0.12):  # Video keeps little of colour's detail, so thin red print turns grey.
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)[..., None].astype(np.float32)
        tint = cv2.GaussianBlur(picture - grey, (0, 0), softest * chance.uniform(0.8, 2.8))
        picture = np.clip(grey + tint, 0, 255).astype(np.uint8)
    return _compressed(picture, chance) if chance.happens(0.35) else picture


def zoomed(picture: Picture, chance: Chance, times: float) -> Picture:
    """By a digital zoom, which sharpens and compresses: a blur comes out looking like print."""
    size = picture.shape[1::-1]
    small = cv2.resize(picture, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    small = _compressed(_sharpened(small, chance.uniform(0, 1.5), 1), chance)
    return np.asarray(cv2.resize(small, size, interpolation=cv2.INTER_LANCZOS4))


def _compressed(picture: Picture, chance: Chance) -> Picture:
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(35, 92)])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))


def from_afar(canvas: Floats, chance: Chance, across: float, along: float) -> Picture:
    """Photographs it small and at a slant, and rectifies that again, as the recogniser does.

    `across` and `along` are the camera's pixels to each of the canvas's, across and along its gaze.
    """
    height, width = canvas.shape[:2]
    across, along = min(across, 1), min(along, 1)
    view = move(0, 0, chance.gauss(0, 0.2), across, along) @ move(0, 0, chance.uniform(0, 7))
    corners = project(view, np.array([[0, 0], [width, 0], [width, height], [0, height]]))
    view = move(*(1 - corners.min(axis=0))) @ view
    size = np.ceil(np.ptp(corners, axis=0) + 2).astype(int)
    # Each of a sensor's pixels averages all that falls on it, but a webcam may skip some.
    fine = np.ceil(np.divide(chance.choice([1, 1, 1, 1, 0.4]), [across, along])).astype(int)
    finely = _finer(fine) @ view
    seen = cv2.warpAffine(canvas, finely[:2], (size * fine).tolist(), borderMode=cv2.BORDER_REFLECT)
    sensed = np.asarray(cv2.resize(seen, size.tolist(), interpolation=cv2.INTER_AREA), np.float32)
    picture = photograph(sensed, chance, 0.75)
    if chance.happens(0.25):
        picture, view = _enhanced(picture, chance), _finer(np.array([2, 2])) @ view
    back = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, view[:2], (width, height), flags=back)


def _enhanced(picture: Picture, chance: Chance) -> Picture:
    """At twice the size, with crisp edges that the lens never saw: a blur then looks like print."""
    picture = _compressed(picture, chance) if chance.happens(0.5) else picture
    picture = cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    picture = _sharpened(picture, chance.uniform(0.5, 2.5), chance.uniform(1, 2.2))
    return np.asarray(cv2.medianBlur(picture, 3))


def _colour_response(chance: Chance) -> Floats:
    """Saturation, the lamp's colour, exposure and veiling haze, as one 3 x 4 matrix."""
    warmth = chance.gauss(0.06, 0.14)
    cast = np.exp([-warmth, chance.gauss(0, 0.04), warmth * 0.6])
    if chance.happens(0.12):
        cast = np.exp([chance.gauss(0, 0.3) for _ in range(3)])
    exposure = chance.scale(0.25, 0.7) if chance.happens(0.25) else chance.uniform(0.7, 1.3)
    if chance.happens(0.12):
        exposure = chance.uniform(1.3, 2.3)
    gain = cast / cast.max() * exposure
    saturation = chance.uniform(0.55, 1.25) if chance.happens(0.97) else 0
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    haze = chance.uniform(0, 0.4) if chance.happens(0.3) else 0
    return np.asarray(np.column_stack([mix * (1 - haze), np.full(3, 255 * haze)]) * gain[:, None])


def _blur(canvas: Floats, chance: Chance, softest: float) -> Floats:
    if chance.happens(0.7):
        across, down = (chance.uniform(0.25, softest) for _ in "xy")
        canvas = np.asarray(cv2.GaussianBlur(canvas, (0, 0), across, sigmaY=down))
    if chance.happens(0.3):
        canvas = _sharpened(canvas, chance.uniform(0.3, 1.3), softest * 1.2)
    return canvas


def _sharpened(picture: Picture, amount: float, radius: float) -> Picture:
    soft = cv2.GaussianBlur(picture, (0, 0), radius)
    return np.asarray(cv2.addWeighted(picture, 1 + amount, soft, -amount, 0))
