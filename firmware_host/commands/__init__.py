"""What goes into the table: every change to a fight, from the phone, a button or the mat.

The JSON of each command is public; `docs/commands.md` lists them.
"""

from random import Random
from typing import Annotated, get_args

from pydantic import Field, TypeAdapter, ValidationError

from firmware_host.commands._camera import See, Sweep, Zone
from firmware_host.commands._cards import (
    AddCard,
    Benny,
    Choose,
    ChooseAce,
    DealForMe,
    GiveCard,
    GoWithout,
    Modify,
    RemoveCard,
    SetCard,
    SetRoll,
    Shuffled,
)
from firmware_host.commands._party import Add, Edit, Mark, Remove, Reveal, SetParty, SetRules
from firmware_host.commands._turns import (
    ActNow,
    AddEffect,
    EndTurn,
    Hold,
    Move,
    NewFight,
    NewRound,
    Next,
    RemoveEffect,
    StepIn,
    Swap,
)
from firmware_host.errors import UserError
from firmware_host.rules import Fight, RuleError, deal_unseated
from firmware_host.rules.internal import quote, unknown

__all__ = [
    "TYPES", "ActNow", "Add", "AddCard", "AddEffect", "BadCommandError", "Benny", "Choose",
    "ChooseAce", "Command", "DealForMe", "Edit", "EndTurn", "GiveCard", "GoWithout", "Hold", "Mark",
    "Modify", "Move", "NewFight", "NewRound", "Next", "Remove", "RemoveCard", "RemoveEffect",
    "Reveal", "See", "SetCard", "SetParty", "SetRoll", "SetRules", "Shuffled", "StepIn", "Swap",
    "Sweep", "Zone", "apply", "describe", "parse",
]  # fmt: skip

Command = (
    Next | EndTurn | Hold | StepIn | ActNow | Swap | Move | NewRound | NewFight
    | AddEffect | RemoveEffect
    | SetCard | AddCard | RemoveCard | SetRoll | Choose | ChooseAce | Modify | Benny | GiveCard
    | DealForMe | GoWithout | Shuffled
    | SetParty | SetRules | Add | Edit | Remove | Mark | Reveal
    | See | Sweep
)  # fmt: skip

TYPES: tuple[str, ...] = tuple(kind.model_fields["type"].default for kind in get_args(Command))

_PARSER: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


class BadCommandError(UserError):
    """Not a command at all, whatever the state of the fight."""


def parse(data: object) -> Command:
    """A command from decoded JSON; `command.model_dump(mode="json")` is the way back."""
    if not isinstance(data, dict) or not isinstance(data.get("type"), str):
        raise BadCommandError('A command is a JSON object with a "type", like {"type": "next"}.')
    if data["type"] not in TYPES:
        raise BadCommandError(str(unknown("command", data["type"], TYPES)))
    try:
        return _PARSER.validate_python(data)
    except RuleError as error:
        raise BadCommandError(str(error)) from error
    except ValidationError as error:
        fault = error.errors()[0]
        field = quote(".".join(map(str, fault["loc"][1:])))
        raise BadCommandError(f"In {data['type']}, {field}: {fault['msg']}.") from error


def apply(fight: Fight, command: Command, dice: Random) -> Fight:
    """The fight after the command, with hidden foes dealt to. Raises RuleError if it is illegal."""
    return deal_unseated(command.run(fight, dice), dice)


def describe(command: Command, before: Fight, after: Fight) -> str:
    """A line for the GM's log. It may name a hidden foe."""
    return command.describe(before, after)
