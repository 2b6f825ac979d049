"""The shape of all that the GM's page is told: the view of the fight, and the set-up."""

from typing import TypedDict

from firmware_host.library import Listing
from firmware_host.sight import LessonState, PlaceState, Suit
from firmware_host.store import LogLine
from firmware_host.table._seat_views import GmPhonesView
from firmware_host.view import GmView
from vision.picture import Quad
from vision.tracking import Framing


class DeckState(TypedDict):
    name: str
    taught: list[Suit]
    corrections: int


class SetUp(TypedDict):
    has_camera: bool
    paused: bool
    has_buzzer: bool
    muted: bool
    zones: str
    corners: Quad | None
    places: list[PlaceState]
    calibration: Framing
    outline: Quad
    gestures: dict[str, bool]
    parties: list[str]
    groups: list[str]
    library: Listing
    decks: list[str]
    deck: DeckState
    lesson: LessonState | None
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
