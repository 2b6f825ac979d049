"""Painting things onto a picture of a table."""

import cv2
import numpy as np

from vision.calibration import stretch
from vision.picture import Picture, Point

_SHADOW_DEPTH = 0.45
_COARSE, _FINEST = 3, 12


def cloth(size: tuple[int, int], colour: tuple[int, int, int]) -> Picture:
    """Felt of a blue, green and red colour, a little uneven."""
    dice = np.random.default_rng(0)
    patches = dice.normal(1, 0.035, (5, 8)).astype(np.float32)
    shade = dice.standard_normal((size[1], size[0]), np.float32) * 0.02
    shade += cv2.resize(patches, size, interpolation=cv2.INTER_CUBIC)
    return np.dstack([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour])


def wood(size: tuple[int, int]) -> Picture:
    """A walnut table top, with its grain running across."""
    streaks = np.random.default_rng(0).normal(1, 0.07, (size[1] // 4, 7)).astype(np.float32)
    shade = cv2.resize(streaks, size, interpolation=cv2.INTER_CUBIC)
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in (44, 70, 108)])


def with_shadow(thing: Picture, reach: int) -> Picture:
    """A BGRA picture on a soft shadow, with its colours multiplied by its alpha, for `paste`."""
    pad = 3 * reach
    padded = cv2.copyMakeBorder(thing, pad, pad, pad, pad, cv2.BORDER_CONSTANT, value=(0, 0, 0, 0))
    sprite = cv2.cvtColor(padded, cv2.COLOR_RGBA2mRGBA)
    alpha = sprite[..., 3].astype(np.float32)
    shadow = cv2.blur(alpha, (2 * reach + 1, 2 * reach + 1))
    sprite[..., 3] = alpha + _SHADOW_DEPTH * shadow * (1 - alpha / 255)
    return sprite


def placement(sprite: Picture, at: Point, angle: float, scale: float = 1) -> Picture:
    """The 3 x 3 matrix that centres a sprite on a point, turned clockwise by degrees."""
    centre = (sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2
    matrix = np.vstack([cv2.getRotationMatrix2D(centre, -angle, scale), (0, 0, 1)])
    matrix[:2, 2] += np.subtract(at, centre)
    return matrix


def paste(
    picture: Picture, sprite: Picture, matrix: Picture, smear: Point = (0, 0), softness: float = 0
) -> None:
    """Paints a sprite through a homography, blurred by the lens and by its movement, in pixels."""
    height, width = sprite.shape[:2]
    outline = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float32)
    if (outline[0] @ matrix[2, :2] + matrix[2, 2]).min() <= 0:  # It reaches behind the camera.
        return
    corners = cv2.perspectiveTransform(outline, matrix)[0]
    blur = np.abs(smear).astype(int) + 1
    left, top = np.maximum(corners.min(axis=0) - blur // 2, 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + blur // 2, picture.shape[1::-1]).astype(int)
    # What is blurred has no detail to lose, and is several times cheaper to warp small.
    coarse = _COARSE if blur.max() > 2 * _COARSE else 1
    small = (right - left) // coarse, (bottom - top) // coarse
    if min(small) <= 0:
        return
    to_window = np.array([(1, 0, -left), (0, 1, -top), (0, 0, coarse)])
    if softness and coarse == 1:
        warped = cv2.GaussianBlur(_sensed(sprite, to_window @ matrix, small), (0, 0), softness)
    else:
        warped = cv2.warpPerspective(sprite, to_window @ matrix, small)
    if blur.max() > 1:
        warped = cv2.blur(warped, np.maximum(blur // coarse, 1).tolist())
    colours = cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR)
    clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(warped, 3)), cv2.COLOR_GRAY2BGR)
    if coarse > 1:
        colours, clear = (cv2.resize(part, None, fx=coarse, fy=coarse) for part in (colours, clear))
    under = picture[top : top + clear.shape[0], left : left + clear.shape[1]]
    under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), colours)


def _sensed(sprite: Picture, matrix: Picture, size: tuple[int, int]) -> Picture:
    """Each pixel is the average of all that falls on it, however far off and slanted that is."""
    steps = stretch(matrix, [np.divide(sprite.shape[1::-1], 2)])[0]
    fine = np.ceil(0.7 / np.linalg.norm(steps, axis=1)).clip(1, _FINEST).astype(int)
    finely = np.array([(fine[0], 0, (fine[0] - 1) / 2), (0, fine[1], (fine[1] - 1) / 2), (0, 0, 1)])
    warped = cv2.warpPerspective(sprite, finely @ matrix, (size * fine).tolist())
    return cv2.resize(warped, size, interpolation=cv2.INTER_AREA)
