"""A view of the fight to a picture, a pattern of lights or a tune. No I/O happens here."""

from firmware_host.screens._cues import Cue, cues_between, tune_for
from firmware_host.screens._lights import Lights, Pattern, Primaries, Stretch, StripLayout
from firmware_host.screens._notices import off, stopped, trial_pattern
from firmware_host.screens._pages import PANEL_SIZE, Extras, panel
from firmware_host.screens._sign import LampTest, Sign, sign_text
from firmware_host.screens._view import DisplayView

__all__ = [
    "PANEL_SIZE", "Cue", "DisplayView", "Extras", "LampTest", "Lights", "Pattern", "Primaries",
    "Sign", "Stretch", "StripLayout", "cues_between", "off", "panel", "sign_text", "stopped",
    "trial_pattern", "tune_for",
]  # fmt: skip
