"""The types that every part of vision shares."""

from typing import Any

from numpy.typing import NDArray

Picture = NDArray[Any]
"""Rows of blue, green and red bytes, as OpenCV holds them."""
Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
"""Four corners, clockwise from the top left."""
