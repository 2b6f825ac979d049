"""The printed mat and its markers, as PDF."""

from firmware_host.printing._art import DARK, PALE
from firmware_host.printing._pdf import PAPERS, loose_markers, one_piece, tiled

__all__ = ["DARK", "PALE", "PAPERS", "loose_markers", "one_piece", "tiled"]
