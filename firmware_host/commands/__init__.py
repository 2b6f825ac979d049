"""What goes into the table: every change to a fight, from the phone, a button or the mat.

The JSON of each command is public; `docs/commands.md` lists them.
"""

from collections.abc import Iterator
from random import Random
from typing import Annotated, get_args

from pydantic import Field, TypeAdapter, ValidationError

from firmware_host.commands._camera import Reseat, See, Sweep, Zone
from firmware_host.commands._cards import (
    AddCard,
    Benny,
    Choose,
    ChooseAce,
    DealForMe,
    DrawSpare,
    GiveCard,
    GoWithout,
    KeepCard,
    Modify,
    RemoveCard,
    SetCard,
    SetRoll,
    Shuffled,
)
from firmware_host.commands._effects import (
    AddEffect,
    EndConcentration,
    RemoveEffect,
    Rest,
    SetCounter,
)
from firmware_host.commands._errors import BadCommandError, explain
from firmware_host.commands._lock_in import CallTime, LockIn
from firmware_host.commands._party import Add, Edit, Mark, Remove, Reveal, SetParty, SetRules
from firmware_host.commands._photo import (
    DealPhoto,
    PhotoHand,
    TakeZone,
    before_photo,
    deal_hands,
    legal_orders,
    seat_for,
)
from firmware_host.commands._turns import (
    ActNow,
    EndFight,
    EndTurn,
    Exchange,
    FreeAction,
    Hold,
    Move,
    NewFight,
    NewRound,
    Next,
    SpendTurn,
    StepIn,
    Swap,
)
from firmware_host.rules import (
    Fight,
    RuleError,
    check_still_bound,
    deal_unseated,
    settle_lock_in,
    unknown,
)
from firmware_host.wording import Message, bad_input, coach, fight_log

__all__ = [
    "TYPES",
    "ActNow",
    "Add",
    "AddCard",
    "AddEffect",
    "BadCommandError",
    "Benny",
    "Choose",
    "ChooseAce",
    "Command",
    "DealForMe",
    "DealPhoto",
    "DrawSpare",
    "Edit",
    "EndConcentration",
    "EndFight",
    "EndTurn",
    "Exchange",
    "FreeAction",
    "GiveCard",
    "GoWithout",
    "Hold",
    "KeepCard",
    "LockIn",
    "Mark",
    "Modify",
    "Move",
    "NewFight",
    "NewRound",
    "Next",
    "PhotoHand",
    "Remove",
    "RemoveCard",
    "RemoveEffect",
    "Reseat",
    "Rest",
    "Reveal",
    "See",
    "SetCard",
    "SetCounter",
    "SetParty",
    "SetRoll",
    "SetRules",
    "Shuffled",
    "SpendTurn",
    "StepIn",
    "Swap",
    "Sweep",
    "TakeZone",
    "Zone",
    "apply",
    "before_photo",
    "deal_hands",
    "describe",
    "explain",
    "legal_orders",
    "parse",
    "seat_for",
]  # fmt: skip

Command = (
    Next | EndTurn | SpendTurn | Hold | StepIn | ActNow | FreeAction | Swap | Exchange | Move
    | NewRound | NewFight | EndFight
    | LockIn | CallTime
    | AddEffect | RemoveEffect | EndConcentration | SetCounter | Rest
    | SetCard | AddCard | RemoveCard | SetRoll | Choose | ChooseAce | Modify | Benny | GiveCard
    | KeepCard | DrawSpare | DealForMe | GoWithout | Shuffled
    | SetParty | SetRules | Add | Edit | Remove | Mark | Reveal
    | DealPhoto | TakeZone | See | Reseat | Sweep
)  # fmt: skip

TYPES: tuple[str, ...] = tuple(kind.model_fields["type"].default for kind in get_args(Command))

_PARSER: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def parse(data: object) -> Command:
    """A command from decoded JSON; `command.model_dump(mode="json")` is the way back."""
    if not isinstance(data, dict) or not isinstance(data.get("type"), str):
        raise BadCommandError(bad_input.not_a_command(example='{"type": "next"}'))
    if data["type"] not in TYPES:
        raise BadCommandError(unknown("command", data["type"], TYPES).message)
    try:
        return _PARSER.validate_python(data)
    except RuleError as error:
        raise BadCommandError(error.message) from error
    except ValidationError as error:
        raise BadCommandError(explain(error, data["type"])) from error


def apply(fight: Fight, command: Command, dice: Random) -> Fight:
    """The fight after the command, with hidden foes dealt to. Raises RuleError if it is illegal."""
    after = deal_unseated(command.run(fight, dice), dice)
    if not isinstance(command, Next):
        check_still_bound(fight, after)
    return settle_lock_in(after)


def describe(command: Command, before: Fight, after: Fight) -> Message:
    """A line for the GM's log. It may name a hidden foe."""
    line, news = command.describe(before, after), list(_news(command, before, after))
    return fight_log.sentences(parts=[line, *news]) if news else line


def _news(command: Command, before: Fight, after: Fight) -> Iterator[Message]:
    """What followed from the command without being asked for."""
    edited = command.who(before).id if isinstance(command, Edit) else None
    for who in after.combatants:
        old = before.find(who.id) or who
        running = {(effect.label, effect.secret) for effect in old.effects}
        running -= {(effect.label, effect.secret) for effect in who.effects}
        for effect in who.expired:
            if (effect.label, effect.secret) in running:
                label = after.system.worded_condition(effect.label)
                yield coach.effect_ended(name=who.name, label=label)
        if old.hidden and who.name != old.name and who.id != edited:
            yield fight_log.hidden_renamed(name=old.name, to=who.name)
        if who.lost_card and who.lost_card != old.lost_card:
            yield coach.drew_again(name=who.name, card=who.lost_card)
