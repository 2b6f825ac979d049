"""What the GM may ask of the table itself, beside the commands that change the fight."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, Field, StrictBool, TypeAdapter, ValidationError

from firmware_host import commands
from firmware_host.commands import BadCommandError
from firmware_host.errors import UserError
from firmware_host.library import AnyLibraryRequest, Title
from firmware_host.rules import unknown
from firmware_host.sight import AnySightRequest
from firmware_host.wording import best_language


class Model(BaseModel, frozen=True, extra="forbid"):
    pass


class UndoOrRedo(Model, frozen=True):
    type: Literal["undo", "redo"]


class KeepFight(Model, frozen=True):
    type: Literal["keep_fight"]


class DismissWarning(Model, frozen=True):
    type: Literal["dismiss_warning"]
    warning: str
    """Its code, or its text."""


class Mute(Model, frozen=True):
    type: Literal["mute"]
    muted: StrictBool


class SetLanguage(Model, frozen=True):
    type: Literal["set_language"]
    language: Annotated[str, Field(max_length=40), AfterValidator(lambda tag: best_language([tag]))]


class ShowJoinCode(Model, frozen=True):
    type: Literal["show_join_code"]
    shown: StrictBool = True


class SetPlayerPhones(Model, frozen=True):
    type: Literal["set_player_phones"]
    allowed: StrictBool


class FreeSeat(Model, frozen=True):
    type: Literal["free_seat"]
    name: str = Field(max_length=200)


class NamedCampaign(Model, frozen=True):
    type: Literal["new_campaign", "open_campaign", "delete_campaign"]
    name: Title


class RenameCampaign(Model, frozen=True):
    type: Literal["rename_campaign"]
    name: Title
    to: Title


SetUp = (
    KeepFight | DismissWarning | Mute | SetLanguage | ShowJoinCode | SetPlayerPhones | FreeSeat
)  # fmt: skip
Immediate = UndoOrRedo | SetUp | NamedCampaign | RenameCampaign | AnyLibraryRequest
TableCommand = Immediate | AnySightRequest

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
    body = {key: value for key, value in data.items() if key not in Guards.model_fields}
    try:
        if kind not in TYPES + commands.TYPES:
            raise unknown("command", kind, TYPES + commands.TYPES)
        command = _PARSER.validate_python(body) if kind in TYPES else commands.parse(body)
        return command, Guards.model_validate(data)
    except UserError as error:
        raise BadCommandError(error.message) from error
    except ValidationError as error:
        raise BadCommandError(commands.explain(error, kind)) from error
