"""Turns a drawing on an index card into a portrait: found, straightened, cleaned and cropped."""

import math
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.errors import VisionError
from vision.picture import Picture

PORTRAIT_SIDE = 256
ZONE_PIXELS = 360
"""The zone's shorter side once it is straightened. The other lengths here are at this scale."""
OVERHANG = 130
"""How far beyond the zone to look, since an index card is longer than a zone is wide."""
WIDEST_STROKE = 9
CARD_EDGE = 8
"""Left out, for its shadow and its wear."""

FOCAL_LENGTH = 0.75
"""Of a usual lens, in frame widths. It matters only when the camera leans, and little then."""

LEAST_CARD = 0.06
"""Of the square on the zone's shorter side."""
LONGEST_CARD = 2.2
"""In its own widths. A streak in the wood is longer."""
RECTANGULAR = 0.9
"""The share of its bounding rectangle that a card fills."""
LEAST_CONTRAST = 6
"""In grey levels, between a card and what it lies on."""

PAPER_LEVEL = 0.9
"""Anything brighter than this share of the paper around it is paper."""
PLAIN_LEVEL, LEAST_PLAIN = 0.96, 0.4
INK_LEVEL = 0.78
COLOUR_NOISE = 0.04
"""Tints fainter than this are the sensor's, and would speckle a pencil line."""
SPECK = 40
"""A mark of fewer pixels does not widen the crop."""
LEAST_INK = 150
MARGIN = 0.07


class DoodleError(VisionError):
    """Its text is one line for the GM: the cause, then the remedy."""


def portrait(frame: Picture, zone_quad: ArrayLike) -> Picture:
    """A square picture, in colour on white, of the drawing that lies in a zone.

    `zone_quad` is the zone's four corners in the frame, clockwise from its top left. The card may
    lie up to 45 degrees from upright.
    """
    view = _look_down(frame, np.array(zone_quad, np.float32).reshape(4, 2))
    outline = _find_card(view)
    if outline is not None:
        card, on_card = _straighten(view, outline)
        ink = _without_ruling(_evenly_lit(card, on_card), on_card)
        if _is_paper(ink, on_card):
            return _inked(_cropped(ink))
    raise DoodleError(
        "No index card shows in that zone. Lay it there alone, clear of other cards, "
        "on something darker than itself.",
        "no_card",
    )


def _look_down(frame: Picture, quad: Picture) -> Picture:
    sides = _true_sides(frame, quad)
    if not cv2.isContourConvex(quad) or sides.max() > 10 * sides.min():
        raise DoodleError(
            "That zone is too thin to hold a card. Check the mat's corners.", "thin_zone"
        )
    width, height = (sides / sides.min() * ZONE_PIXELS).round().astype(int)
    zone = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) + OVERHANG
    size = (int(width) + 2 * OVERHANG, int(height) + 2 * OVERHANG)
    matrix = cv2.getPerspectiveTransform(quad, zone)
    return cv2.warpPerspective(frame, matrix, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)


def _true_sides(frame: Picture, quad: Picture) -> Picture:
    """The zone's width and height in proportion, with a leaning camera's foreshortening undone."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    rays = (quad - np.divide(frame.shape[1::-1], 2)) / (FOCAL_LENGTH * max(frame.shape))
    pose = cv2.getPerspectiveTransform(square, rays.astype(np.float32))
    return np.asarray(np.linalg.norm(pose[:, :2], axis=0))


def _find_card(view: Picture) -> Picture | None:
    """The outline of the pale rectangle in the zone that stands out most sharply."""
    # Closing wipes out the strokes, which would cut the card in two where they reach its edge.
    pale = cv2.morphologyEx(
        cv2.medianBlur(view.max(axis=2), 3), cv2.MORPH_CLOSE, _square(WIDEST_STROKE)
    )
    edges = cv2.morphologyEx(pale, cv2.MORPH_GRADIENT, _square(5))
    zone = np.zeros_like(pale)
    zone[OVERHANG:-OVERHANG, OVERHANG:-OVERHANG] = 1

    def contrast(outline: Picture) -> float:
        line = cv2.polylines(np.zeros_like(pale), [outline], True, (1,))
        return float(np.median(edges[line > 0]))

    # On a pale table, uneven light can outweigh the card. And a card that touches its neighbour
    # is a rectangle only as far as it lies in its own zone.
    levelled = cv2.addWeighted(pale, 2, cv2.blur(pale, (ZONE_PIXELS // 2,) * 2), -2, 128)
    for search in (pale, levelled, pale * zone):
        cards = [(contrast(card), card) for card in _rectangles(search, zone)]
        sharpest, outline = max(cards, key=lambda card: card[0], default=(0, None))
        if sharpest >= LEAST_CONTRAST:
            return outline
    return None


def _rectangles(pale: Picture, zone: Picture) -> Iterator[Picture]:
    for level in range(LEAST_CONTRAST, int(pale.max()), LEAST_CONTRAST):
        mask = (pale > level).astype(np.uint8)
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            # An outer edge runs anticlockwise; a hole's is the edge of something dark.
            area = -cv2.contourArea(contour, oriented=True)
            (x, y), (width, height), _ = cv2.minAreaRect(contour)
            if area < max(LEAST_CARD * ZONE_PIXELS**2, RECTANGULAR * width * height):
                continue
            if not 1 / LONGEST_CARD < width / height < LONGEST_CARD:
                continue
            # A printed zone is a pale rectangle too, and so is a plank that runs out of view.
            ends_in_view = contour.min() > 0 and (contour < np.subtract(pale.shape[::-1], 1)).all()
            if ends_in_view and zone[int(y), int(x)] and not _matches(contour, zone):
                yield cv2.convexHull(contour)


def _matches(contour: Picture, zone: Picture) -> bool:
    inside = cv2.fillPoly(np.zeros_like(zone), [contour], (1,))
    return bool(np.count_nonzero(inside & zone) > RECTANGULAR * np.count_nonzero(inside | zone))


def _straighten(view: Picture, outline: Picture) -> tuple[Picture, Picture]:
    """The card turned the short way to upright, and a mask of it without its edge."""
    box = cv2.minAreaRect(outline)
    angle = (box[2] + 45) % 90 - 45
    matrix = cv2.getRotationMatrix2D(box[0], angle, 1)
    left, top, width, height = cv2.boundingRect(cv2.transform(outline, matrix))
    matrix[:, 2] -= (left, top)
    card = cv2.warpAffine(view, matrix, (width, height), flags=cv2.INTER_CUBIC)
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [cv2.transform(outline, matrix)], (1,))
    inner = cv2.erode(mask, _square(2 * CARD_EDGE + 1), borderValue=(0,))
    return card, inner > 0


def _evenly_lit(card: Picture, on_card: Picture) -> Picture:
    """Each pixel as a share of the paper's brightness there, whatever the light's colour.

    The paper is modelled as a smooth surface, which a filled-in shape cannot bend to itself.
    """
    colours = cv2.GaussianBlur(card, (0, 0), 0.7).astype(np.float32)
    y, x = np.indices(on_card.shape, np.float32) / ZONE_PIXELS
    terms = np.dstack([x**i * y**j for i in range(3) for j in range(3 - i)])
    paper = np.broadcast_to(np.percentile(colours[on_card], 80, axis=0), colours.shape)
    for level in (0.7, 0.8, PAPER_LEVEL, PAPER_LEVEL):
        bare = on_card & (colours >= level * paper).all(axis=2)
        paper = terms @ np.linalg.lstsq(terms[bare][::7], colours[bare][::7], rcond=None)[0]
    shares: Picture = np.clip(colours / np.maximum(paper, 1), 0.01, 1).astype(np.float32)
    shares[~on_card] = 1
    return shares


def _is_paper(ink: Picture, on_card: Picture) -> bool:
    """Between its strokes a card is plain, where a tile or a block of parquet has its grain."""
    shades = cv2.blur(ink.mean(axis=2), (3, 3))[on_card]
    return bool(np.mean(shades > PLAIN_LEVEL) > LEAST_PLAIN)


def _without_ruling(ink: Picture, on_card: Picture) -> Picture:
    """Takes out lines that cross the whole card, either way, and keeps what is drawn on them."""
    for _ in ("across", "down"):
        # A rule strays a little from its row, so each row answers for its neighbours too.
        widened = cv2.erode(ink, np.ones((5, 1), np.uint8))[:, on_card.any(axis=0)]
        ruled = np.percentile(widened, 85, axis=1, keepdims=True)
        straight = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 25), np.uint8))
        ink = np.minimum(ink / np.maximum(straight, ruled), 1).astype(np.float32)
        ink, on_card = cv2.transpose(ink), on_card.T
    return ink


def _cropped(ink: Picture) -> Picture:
    """A square round the drawing."""
    drawn = (ink.min(axis=2) < INK_LEVEL).astype(np.uint8)
    _, marks, sizes, _ = cv2.connectedComponentsWithStats(cv2.dilate(drawn, _square(3)))
    drawn &= sizes[:, cv2.CC_STAT_AREA][marks.astype(int)] >= SPECK
    if np.count_nonzero(drawn) < LEAST_INK:
        raise DoodleError(
            "The card looks blank. Turn it drawing side up, or use a darker pen.", "blank"
        )
    left, top, width, height = cv2.boundingRect(cv2.dilate(drawn, _square(5)))
    side = math.ceil(max(width, height) * (1 + 2 * MARGIN))
    square = np.ones((side, side, 3), np.float32)
    x, y = (side - width) // 2, (side - height) // 2
    square[y : y + height, x : x + width] = ink[top : top + height, left : left + width]
    return square


def _inked(ink: Picture) -> Picture:
    """White paper and full-strength ink, so that pencil shows as well as felt pen."""
    darkness = ink.min(axis=2)
    black = np.percentile(darkness[darkness < INK_LEVEL], 30)
    grey = ink.mean(axis=2, keepdims=True)
    ink = ink - np.clip(ink - grey, -COLOUR_NOISE, COLOUR_NOISE)
    resampling = cv2.INTER_AREA if len(ink) > PORTRAIT_SIDE else cv2.INTER_CUBIC
    ink = cv2.resize(ink, (PORTRAIT_SIDE, PORTRAIT_SIDE), interpolation=resampling)
    return np.asarray(np.interp(ink, (black, PAPER_LEVEL), (20, 255)).round(), np.uint8)


def _square(side: int) -> Picture:
    return np.ones((side, side), np.uint8)
