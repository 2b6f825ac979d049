"""The table's judgement: what the cards on the mat mean for the fight.

The fight is the truth about hands. The mat remembers only which physical cards it has already
acted on, and acts on each once: that is why a correction or an Undo stands without the mat being
told of it.
"""

from firmware_host.mat._context import Options
from firmware_host.mat._memory import Memory
from firmware_host.mat._memory_update import look_away
from firmware_host.mat._places import Place, Places
from firmware_host.mat._report import Doubt, Offer, Remark, Report
from firmware_host.mat._step import (
    come_back,
    redone,
    report,
    settle,
    settled_by_typing,
    step,
    tracks_of,
    undone,
)
from firmware_host.mat._zones import Zones

__all__ = [
    "Doubt",
    "Memory",
    "Offer",
    "Options",
    "Place",
    "Places",
    "Remark",
    "Report",
    "Zones",
    "come_back",
    "look_away",
    "redone",
    "report",
    "settle",
    "settled_by_typing",
    "step",
    "tracks_of",
    "undone",
]
