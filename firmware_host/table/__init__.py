"""Private. The table: one loop that owns the fight, and a worker beside it that reads the mat."""

from firmware_host.table.lookout import Sight
from firmware_host.table.loop import ClosedError
from firmware_host.table.state import GmState
from firmware_host.table.table import Recorder, Table
from firmware_host.table.views import Surroundings

__all__ = ["ClosedError", "GmState", "Recorder", "Sight", "Surroundings", "Table"]
