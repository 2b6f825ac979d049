"""What a player's phone may do for its own combatant. No refusal rests on a secret."""

from collections.abc import Mapping
from random import Random

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.rules import Combatant, Fight, hand_of, may_begin_on_hold, without_hidden
from firmware_host.table import _requests as requests
from firmware_host.table._seats import NotAllowedError, Seat, digest, player_called
from firmware_host.wording import table as words

PLAYERS_COMMANDS = {
    "end_turn": (),
    "hold": ("card",),
    "step_in": ("card",),
    "choose": ("card",),
    "choose_ace": ("high",),
    "benny": (),
    "lock_in": ("action",),
    "set_counter": ("counter", "value", "change", "member"),
    "set_roll": ("roll", "total"),
}
"""Each with the keys that a player may give, beside `name`. A Benny's card, say, is not theirs."""


def as_player(seat: Seat, data: object) -> object:
    """A player's JSON, made ready for the table's parser."""
    if not isinstance(data, dict):
        return data
    kind = data.get("type")
    if kind in requests.TYPES + commands.TYPES and kind not in PLAYERS_COMMANDS:
        raise NotAllowedError(words.only_the_gm())
    # The revision also counts what the GM does in secret, so a player may not test it.
    data = {key: value for key, value in data.items() if key != "revision"}
    if isinstance(request_id := data.get("request_id"), str):
        data["request_id"] = digest(f"{seat.number} {request_id}")
    return data


def permitted(seat: Seat, command: object, fight: Fight) -> Command:
    """The command, by the id of the seat's combatant. Raises unless they may send it now."""
    if (who := seat.player(fight)) is None:
        raise NotAllowedError(words.not_playing())
    named = player_called(fight, getattr(command, "name", None) or "")
    if not isinstance(command, Command) or named is not who:
        raise NotAllowedError(words.plays_another(name=who.name))
    command, known = command.model_copy(update={"name": who.id}), without_hidden(fight)
    asked = command.model_dump(exclude_defaults=True) | {"type": command.type}
    if not is_for_players(asked, known, known.named(who.id)):
        raise NotAllowedError(words.only_the_gm())
    # Trial runs, so that a refusal is only ever worded from what the players know.
    commands.apply(known, command, Random(0))
    try:
        commands.apply(fight, command, Random(0))
    except UserError as error:
        raise UserError(words.ask_the_gm()) from error
    return command


def is_for_players(command: Mapping[str, object], known: Fight, who: Combatant) -> bool:
    kind = str(command["type"])
    if kind not in PLAYERS_COMMANDS or set(command) - {"type", "name", *PLAYERS_COMMANDS[kind]}:
        return False
    if kind == "set_roll":  # Once only: a roll that is in is the GM's to change.
        return known.system.rolled and bool(hand_of(known, who.id).owed)
    # To begin on Hold is an ambush, which the GM grants.
    return kind != "hold" or not may_begin_on_hold(known, who)
