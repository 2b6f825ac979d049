"""A view of the fight to a picture, a pattern of lights or a tune. No I/O happens here."""

from firmware_host.screens._cues import Cue, cues_between, tune_for
from firmware_host.screens._lights import Lights, StripLayout
from firmware_host.screens._notices import fault, off, test_pattern
from firmware_host.screens._pages import PANEL_SIZE, Extras, panel
from firmware_host.screens._sign import Sign, sign_text

__all__ = [
    "PANEL_SIZE",
    "Cue",
    "Extras",
    "Lights",
    "Sign",
    "StripLayout",
    "cues_between",
    "fault",
    "off",
    "panel",
    "sign_text",
    "test_pattern",
    "tune_for",
]
