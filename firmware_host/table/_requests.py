"""What the GM may ask of the table itself, beside the commands that change the fight."""

from typing import Annotated, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    StrictBool,
    StrictInt,
    TypeAdapter,
    ValidationError,
)

from firmware_host import commands
from firmware_host.commands import BadCommandError
from firmware_host.errors import UserError
from firmware_host.library import AnyLibraryRequest, Title
from firmware_host.mat import Zones
from firmware_host.rules import parse_card
from firmware_host.rules.internal import unknown
from firmware_host.sight import ClearPlaces as ClearPlaces
from firmware_host.sight import FindPlaces as FindPlaces
from firmware_host.sight import MovePlace as MovePlace
from firmware_host.sight import Study as Study
from firmware_host.table._preferences import Corners


def _grid(text: str) -> str:
    return str(Zones.parse(text))


Name = Annotated[str, Field(max_length=200)]


class Model(BaseModel, frozen=True, extra="forbid"):
    pass


class UndoOrRedo(Model, frozen=True):
    type: Literal["undo", "redo"]


class SettleDoubt(Model, frozen=True):
    """Which card one "?" is. With no card, it is a stray to be ignored."""

    type: Literal["settle_doubt"]
    track: StrictInt
    card: Annotated[str, Field(max_length=20), AfterValidator(parse_card)] | None


class KeepFight(Model, frozen=True):
    type: Literal["keep_fight"]


class DismissWarning(Model, frozen=True):
    type: Literal["dismiss_warning"]
    warning: str


class Preference(Model, frozen=True):
    """Its fields, where they are given, replace those of the same name in `Preferences`."""


class PauseCamera(Preference, frozen=True):
    type: Literal["pause_camera"]
    paused: StrictBool


class SetZones(Preference, frozen=True):
    type: Literal["set_zones"]
    zones: Annotated[str, Field(max_length=20), AfterValidator(_grid)]


class SetCorners(Preference, frozen=True):
    type: Literal["set_corners"]
    corners: Corners | None


class SetGestures(Preference, frozen=True):
    type: Literal["set_gestures"]
    quarter_turn: StrictBool = True
    face_down: StrictBool = True
    hand_in: StrictBool = False


class Mute(Preference, frozen=True):
    type: Literal["mute"]
    muted: StrictBool


class SetPlayerPhones(Model, frozen=True):
    type: Literal["set_player_phones"]
    allowed: StrictBool


class FreeSeat(Model, frozen=True):
    type: Literal["free_seat"]
    name: Name


class Portrait(Model, frozen=True):
    type: Literal["take_portrait", "remove_portrait"]
    name: Name


class NamedDeck(Model, frozen=True):
    type: Literal["new_deck", "use_deck", "delete_deck"]
    name: Title


class Teach(Model, frozen=True):
    type: Literal["confirm_lesson", "cancel_lesson", "forget_corrections"]


SetUp = (
    KeepFight | DismissWarning | SetPlayerPhones | FreeSeat | NamedDeck | Teach
    | PauseCamera | SetZones | SetCorners | MovePlace | ClearPlaces | SetGestures | Mute
)  # fmt: skip
Immediate = UndoOrRedo | SettleDoubt | SetUp | AnyLibraryRequest
TableCommand = Immediate | FindPlaces | Portrait | Study

TYPES: tuple[str, ...] = tuple(
    name
    for kind in get_args(TableCommand)
    for name in get_args(kind.model_fields["type"].annotation)
)

_PARSER: TypeAdapter[TableCommand] = TypeAdapter(
    Annotated[TableCommand, Field(discriminator="type")]
)


class Guards(BaseModel, frozen=True, strict=True):
    """What keeps a tap from counting twice. Both are optional."""

    revision: int | None = None
    request_id: str | None = Field(None, max_length=64)


def parse(data: object) -> tuple[commands.Command | TableCommand, Guards]:
    """Any command of either kind, from decoded JSON."""
    if not isinstance(data, dict) or not isinstance(kind := data.get("type"), str):
        return commands.parse(data), Guards()
    if kind not in TYPES + commands.TYPES:
        raise BadCommandError(str(unknown("command", kind, TYPES + commands.TYPES)))
    body = {key: value for key, value in data.items() if key not in Guards.model_fields}
    try:
        command = _PARSER.validate_python(body) if kind in TYPES else commands.parse(body)
        return command, Guards.model_validate(data)
    except UserError as error:
        raise BadCommandError(str(error)) from error
    except ValidationError as error:
        raise BadCommandError(commands.explain(error, kind)) from error
