"""The only place where the parts are wired together."""

from firmware_host.service._clips import Belief, play_clip
from firmware_host.service._log import LOG_NAME
from firmware_host.service._playback import Playback, play_back
from firmware_host.service._run import run, run_demo
from firmware_host.service._serve import open_table, serve

__all__ = [
    "LOG_NAME",
    "Belief",
    "Playback",
    "open_table",
    "play_back",
    "play_clip",
    "run",
    "run_demo",
    "serve",
]
