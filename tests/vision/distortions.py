"""The same table as another camera, or the same one on another evening, might see it."""

import cv2
import numpy as np


def another_view(frame, seed, turn=None):
    """Turned, tilted, resized, relit, softened and compressed, with the whole frame kept."""
    rng = np.random.default_rng(seed)
    height, width = frame.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    turn = rng.uniform(0, 360) if turn is None else turn
    matrix = cv2.getRotationMatrix2D((0, 0), turn, rng.uniform(0.85, 1.1))
    moved = (corners + rng.uniform(-0.05, 0.05, (4, 2)) * (width, height)) @ matrix[:, :2].T
    moved = np.float32(moved - moved.min(axis=0))
    size = tuple(int(side) for side in moved.max(axis=0))
    view = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(corners, moved), size)
    view = cv2.GaussianBlur(view, (0, 0), rng.uniform(0.3, 0.8))
    return _exposed(view, rng.uniform(0.6, 1) * rng.uniform(0.8, 1.1, 3), 3, seed)


def dim_and_warm(frame, seed):
    return _exposed(frame, (0.16, 0.26, 0.36), 3, seed)


def overexposed(frame, stops):
    """A stop doubles the light, which a picture holds at a gamma of 2.2."""
    return cv2.convertScaleAbs(frame, alpha=2 ** (stops / 2.2))


def glare(frame, seed):
    """Bright patches, as from a lamp on plastic sleeves."""
    patches = np.random.default_rng(seed).normal(0.1, 0.3, (6, 6)).astype(np.float32)
    veil = cv2.resize(patches, frame.shape[1::-1], interpolation=cv2.INTER_CUBIC).clip(0, 0.7)
    return cv2.blendLinear(frame, np.full_like(frame, 255), 1 - veil, veil)


def _exposed(frame, gains, noise, seed):
    cv2.setRNGSeed(seed)
    grain = np.empty(frame.shape, np.int16)
    cv2.randn(grain, (0,) * 3, (noise,) * 3)
    lit = cv2.add(cv2.transform(frame, np.diag(gains)), grain, dtype=cv2.CV_8U)
    return cv2.imdecode(cv2.imencode(".jpg", lit, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], 1)
