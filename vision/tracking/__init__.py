"""Frames in, readings out: motion, background, the tracker, and what to read next."""

from vision.tracking._framing import Calibration
from vision.tracking._reading import Framing, LaidCard, Presence, Reading
from vision.tracking._similarity import kind
from vision.tracking._watcher import Watcher

__all__ = ["Calibration", "Framing", "LaidCard", "Presence", "Reading", "Watcher", "kind"]
