"""The table: the one loop that owns the fight, with its queue, its Undo and its views."""

from firmware_host.table._loop import ClosedError
from firmware_host.table._seats import NoSeatError, NotAllowedError
from firmware_host.table._state import GmState
from firmware_host.table._table import Recorder, Table
from firmware_host.table._views import ServiceStatus

__all__ = [
    "ClosedError",
    "GmState",
    "NoSeatError",
    "NotAllowedError",
    "Recorder",
    "ServiceStatus",
    "Table",
]
