"""The table: the one loop that owns the fight, with its queue, its Undo and its views."""

from firmware_host.table._gm_state import GmState, ServiceStatus
from firmware_host.table._loop import ClosedError
from firmware_host.table._seats import Device, NoSeatError, NotAllowedError
from firmware_host.table._table import Recorder, Table

__all__ = [
    "ClosedError", "Device", "GmState", "NoSeatError", "NotAllowedError", "Recorder",
    "ServiceStatus", "Table",
]  # fmt: skip
