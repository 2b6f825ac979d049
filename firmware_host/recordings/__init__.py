"""An evening's frames and commands on disk, for `cardmat replay`."""

from firmware_host.recordings._format import (
    Blind,
    Command,
    Event,
    Frame,
    Order,
    Shown,
    parts_in,
    read_part,
)
from firmware_host.recordings._recorder import Recorder

__all__ = [
    "Blind",
    "Command",
    "Event",
    "Frame",
    "Order",
    "Recorder",
    "Shown",
    "parts_in",
    "read_part",
]
