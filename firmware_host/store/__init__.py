"""What outlives a pulled plug: the fight's steps, the GM's library, and the PIN."""

from firmware_host.store._bucket import OPEN_CAMPAIGN, Bucket
from firmware_host.store._database import Database
from firmware_host.store._files import write_private
from firmware_host.store._history import STEPS_KEPT, Actor, History, LogLine, Step
from firmware_host.store._pin import Logouts, Pin, PinKeeper, read_pin, write_pin
from firmware_host.store._recovery import Damage

__all__ = [
    "OPEN_CAMPAIGN", "STEPS_KEPT", "Actor", "Bucket", "Damage", "Database", "History", "LogLine",
    "Logouts", "Pin", "PinKeeper", "Step", "read_pin", "write_pin", "write_private",
]  # fmt: skip
