"""What the camera is asked for on the table's behalf: places, snaps, lessons and doodles."""

from firmware_host.sight._decks import Decks, LessonState, Proposal, Study, Suit, close_up_of
from firmware_host.sight._pipeline import CloseUp, Observation, Pipeline
from firmware_host.sight._places import (
    ClearPlaces,
    FindPlaces,
    FoundPlaces,
    MovePlace,
    PlaceKeeper,
    PlaceState,
)
from firmware_host.sight._portraits import Doodle, doodle_of
from firmware_host.sight._snaps import Snaps

__all__ = [
    "ClearPlaces",
    "CloseUp",
    "Decks",
    "Doodle",
    "FindPlaces",
    "FoundPlaces",
    "LessonState",
    "MovePlace",
    "Observation",
    "Pipeline",
    "PlaceKeeper",
    "PlaceState",
    "Proposal",
    "Snaps",
    "Study",
    "Suit",
    "close_up_of",
    "doodle_of",
]
