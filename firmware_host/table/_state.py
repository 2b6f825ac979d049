"""The shape of all that the GM's page is told: the view of the fight, and the set-up."""

from firmware_host.library import Listing
from firmware_host.sight import SightState
from firmware_host.store import LogLine
from firmware_host.table._seat_views import GmPhonesView
from firmware_host.view import GmView


class SetUp(SightState):
    has_camera: bool
    has_buzzer: bool
    muted: bool
    parties: list[str]
    groups: list[str]
    library: Listing
    dismissible: list[str]


class GmState(GmView):
    revision: int
    sequence: int
    """Rises with every state that is published, from 1 at each start."""
    undo: str | None
    redo: str | None
    log: list[LogLine]
    phones: GmPhonesView
    setup: SetUp
