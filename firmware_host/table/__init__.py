"""The table: one loop that owns the fight, and a worker beside it that reads the mat."""

from firmware_host.table._backup import LARGEST_BACKUP, unpack_backup
from firmware_host.table._library import Kind
from firmware_host.table._loop import ClosedError
from firmware_host.table._pipeline import Observation
from firmware_host.table._seats import NoSeatError, NotAllowedError
from firmware_host.table._state import GmState
from firmware_host.table._table import Recorder, Table
from firmware_host.table._views import ServiceStatus

__all__ = [
    "LARGEST_BACKUP",
    "ClosedError",
    "GmState",
    "Kind",
    "NoSeatError",
    "NotAllowedError",
    "Observation",
    "Recorder",
    "ServiceStatus",
    "Table",
    "unpack_backup",
]
