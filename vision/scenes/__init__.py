"""Drawn cards and tables, for the demo and the tests."""

from vision.scenes._deck import BACK, CARDS, card_picture
from vision.scenes._setting import Rig
from vision.scenes._simulator import FRAME_RATE, Frame, Frames, Simulator
from vision.scenes._still import Laid, lay, lay_in_zones
from vision.scenes._true_table import FULL_HD, LARGE_TABLE, SMALL_TABLE, SNAP, UHD, TrueTable
from vision.scenes._webcam import Webcam

__all__ = [
    "BACK",
    "CARDS",
    "FRAME_RATE",
    "FULL_HD",
    "LARGE_TABLE",
    "SMALL_TABLE",
    "SNAP",
    "UHD",
    "Frame",
    "Frames",
    "Laid",
    "Rig",
    "Simulator",
    "TrueTable",
    "Webcam",
    "card_picture",
    "lay",
    "lay_in_zones",
]
