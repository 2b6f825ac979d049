"""Private. What outlives a pulled plug: the fight's steps, the GM's library, and the PIN."""

from firmware_host.store.database import Database
from firmware_host.store.history import History, Step
from firmware_host.store.shelf import Shelf

__all__ = ["Database", "History", "Shelf", "Step"]
