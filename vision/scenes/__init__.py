"""Drawn cards and tables, for the demo and the tests. Private."""

from vision.scenes.deck import BACK, CARDS, card_picture
from vision.scenes.still import Laid, lay, lay_in_zones

__all__ = ["BACK", "CARDS", "Laid", "card_picture", "lay", "lay_in_zones"]
