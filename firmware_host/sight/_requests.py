"""What the GM may ask of the camera, beside the commands that change the fight."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictBool, StrictInt

from firmware_host.library import Title
from firmware_host.rules import parse_card
from firmware_host.sight._preferences import Corners, Grid, Spot

Suit = Literal["S", "H", "D", "C", "jokers"]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]

_Card = Annotated[str, Field(max_length=20), AfterValidator(parse_card)]
_Name = Annotated[str, Field(max_length=200)]


class SightRequest(BaseModel, frozen=True, extra="forbid"):
    pass


class SettleDoubt(SightRequest, frozen=True):
    """Which card one "?" is. With no card, it is a stray to be ignored."""

    type: Literal["settle_doubt"]
    track: StrictInt
    card: _Card | None


class Misread(SightRequest, frozen=True):
    """Corrects a card as `set_card` does, and teaches the deck what lies there."""

    type: Literal["misread"]
    name: _Name
    card: _Card
    replaces: _Card


class Preference(SightRequest, frozen=True):
    """Its fields, where they are given, replace those of the same name in `Preferences`."""


class PauseCamera(Preference, frozen=True):
    type: Literal["pause_camera"]
    paused: StrictBool


class SetZones(Preference, frozen=True):
    type: Literal["set_zones"]
    zones: Grid


class SetCorners(Preference, frozen=True):
    type: Literal["set_corners"]
    corners: Corners | None


class SetGestures(Preference, frozen=True):
    type: Literal["set_gestures"]
    quarter_turn: StrictBool = True
    face_down: StrictBool = True
    hand_in: StrictBool = False


class FindPlaces(SightRequest, frozen=True):
    type: Literal["find_places"]


class AddPlace(SightRequest, frozen=True):
    type: Literal["add_place"]
    at: Spot


class MovePlace(SightRequest, frozen=True):
    type: Literal["move_place"]
    zone: int = Field(ge=1)
    to: Spot


class RemovePlace(SightRequest, frozen=True):
    type: Literal["remove_place"]
    zone: int = Field(ge=1)


class ClearPlaces(SightRequest, frozen=True):
    type: Literal["clear_places"]


class Portrait(SightRequest, frozen=True):
    type: Literal["take_portrait", "remove_portrait"]
    name: _Name


class Study(SightRequest, frozen=True):
    type: Literal["study"]
    suit: Suit
    without: tuple[Rank, ...] = ()


class NamedDeck(SightRequest, frozen=True):
    type: Literal["new_deck", "use_deck", "delete_deck"]
    name: Title


class RenameDeck(SightRequest, frozen=True):
    type: Literal["rename_deck"]
    name: Title
    to: Title


class Teach(SightRequest, frozen=True):
    type: Literal["confirm_lesson", "cancel_lesson", "forget_corrections"]


PlaceChange = AddPlace | MovePlace | RemovePlace | ClearPlaces
DeckChange = NamedDeck | RenameDeck | Teach
AnySightRequest = (
    SettleDoubt | Misread | PauseCamera | SetZones | SetCorners | SetGestures
    | FindPlaces | PlaceChange | Portrait | Study | DeckChange
)  # fmt: skip
