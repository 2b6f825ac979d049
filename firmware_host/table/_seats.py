"""Which phone plays which combatant, and what that phone may do.

Everything here is judged on the fight as the players know it, so no answer and no refusal can
betray a hidden foe or a secret effect.
"""

import hashlib
from collections.abc import Mapping
from random import Random
from typing import Literal

from pydantic import BaseModel

from firmware_host import commands
from firmware_host.commands import Command
from firmware_host.errors import UserError
from firmware_host.rules import Combatant, Fight
from firmware_host.rules.internal import (
    MOST_COMBATANTS,
    fold,
    may_begin_on_hold,
    quote,
    without_hidden,
)
from firmware_host.store import Bucket, Database
from firmware_host.table import _requests as requests

PLAYERS_COMMANDS = {
    "end_turn": (),
    "hold": (),
    "step_in": (),
    "choose": ("card",),
    "choose_ace": ("high",),
    "benny": (),
    "lock_in": ("action",),
}
"""Each with the keys that a player may give, beside `name`. A Benny's card, say, is not theirs."""
ONLY_THE_GM = "Only the GM can do that."
NO_SEAT = "This phone holds no seat. Pick your name first."


class NoSeatError(UserError):
    """The phone holds no seat."""


class NotAllowedError(UserError):
    """That is not for this player to do."""


class Seat(BaseModel, frozen=True):
    name: str
    number: int
    """Public, and never reused. A page finds its seat by it, whatever the name has become."""
    token_hash: str
    device: str


class _Stored(BaseModel, frozen=True):
    version: Literal[1] = 1
    allowed: bool = False
    claims: int = 0
    seats: tuple[Seat, ...] = ()


class Seats:
    """A seat is held by name, so it waits for a combatant who is absent, or seated afresh."""

    def __init__(self, database: Database, fight: Fight) -> None:
        self._bucket = Bucket(database, "seats")
        self._fight = fight
        self.stored = _Stored.model_validate_json(self._bucket.get("seats") or "{}")

    def held(self) -> list[Seat]:
        """The seats of those who are at the table now, in party order."""
        seats = {seat.name: seat for seat in self.stored.seats}
        return [seats[who.name] for who in _players(self._fight) if who.name in seats]

    def find(self, token: str) -> Seat | None:
        return next((seat for seat in self.stored.seats if seat.token_hash == _hash(token)), None)

    def of(self, token: str) -> Seat:
        if (seat := self.find(token)) is None:
            raise NoSeatError(NO_SEAT)
        return seat

    def allow(self, allowed: bool) -> None:
        self._store(allowed=allowed)

    def claim(self, name: str, token: str, device: str) -> None:
        """Gives the seat to the phone with `token`, which gives up any other."""
        self._check_allowed()
        if (playing := self._player_named(name)) is None:
            raise UserError(f"{quote(name)} is not one of the players at this table.")
        own = self.find(token)
        others = [seat for seat in self.stored.seats if seat is not own]
        if any(seat.name == playing for seat in others):
            raise UserError(f"Another phone is playing {playing}. The GM can free that seat.")
        if own is None or own.name != playing:
            number = self.stored.claims + 1
            seat = Seat(name=playing, number=number, token_hash=_hash(token), device=device)
            self._store(claims=number, seats=(*others, seat)[-MOST_COMBATANTS:])

    def free(self, name: str) -> None:
        name = self._player_named(name) or name
        self._store(seats=tuple(seat for seat in self.stored.seats if seat.name != name))

    def follow(self, fight: Fight) -> None:
        """Is told of each step, Undo and Redo, so that a seat can follow a rename."""
        before, self._fight = self._fight, fight
        if fight is before or fight.number != before.number:
            return
        names = {who.arrival: who.name for who in fight.combatants}
        renamed = {
            who.name: names[who.arrival]
            for who in _players(before)
            if names.get(who.arrival, who.name) != who.name
        }
        if renamed:
            staying = (seat for seat in self.stored.seats if seat.name not in renamed.values())
            moved = (s.model_copy(update={"name": renamed.get(s.name, s.name)}) for s in staying)
            self._store(seats=tuple(moved))

    def check(self, number: int, command: object) -> None:
        """Raises unless the phone in that seat may send the command now."""
        seat = next((seat for seat in self.stored.seats if seat.number == number), None)
        if seat is None:
            raise NoSeatError(NO_SEAT)
        self._check_allowed()
        if seat not in self.held():
            raise NotAllowedError(f"{seat.name} is not among the players just now.")
        name = self._player_named(getattr(command, "name", None) or "")
        if not isinstance(command, Command) or name != seat.name:
            raise NotAllowedError(f"This phone plays {seat.name}, and nobody else.")
        known = without_hidden(self._fight)
        asked = command.model_dump(exclude_defaults=True) | {"type": command.type}
        if not is_for_players(asked, known):
            raise NotAllowedError(ONLY_THE_GM)
        # Trial runs, so that a refusal is only ever worded from what the players know.
        commands.apply(known, command, Random(0))
        try:
            commands.apply(self._fight, command, Random(0))
        except UserError as error:
            raise UserError("That cannot be done just now. Ask the GM.") from error

    def _player_named(self, name: str) -> str | None:
        return {fold(who.name): who.name for who in _players(self._fight)}.get(fold(name))

    def _check_allowed(self) -> None:
        if not self.stored.allowed:
            raise NotAllowedError("The GM has not allowed players to act from their phones.")

    def _store(self, **changes: object) -> None:
        self.stored = self.stored.model_copy(update=changes)
        self._bucket.put("seats", self.stored.model_dump_json().encode())


def is_for_players(command: Mapping[str, object], fight: Fight) -> bool:
    kind = str(command["type"])
    if kind not in PLAYERS_COMMANDS or set(command) - {"type", "name", *PLAYERS_COMMANDS[kind]}:
        return False
    # To begin on Hold is an ambush, which the GM grants.
    return kind != "hold" or not may_begin_on_hold(fight, fight.named(str(command["name"])))


def as_player(seat: Seat, data: object) -> object:
    """A player's JSON, made ready for the table's parser."""
    if not isinstance(data, dict):
        return data
    kind = data.get("type")
    if kind in requests.TYPES + commands.TYPES and kind not in PLAYERS_COMMANDS:
        raise NotAllowedError(ONLY_THE_GM)
    # The revision also counts what the GM does in secret, so a player may not test it.
    data = {key: value for key, value in data.items() if key != "revision"}
    if isinstance(request_id := data.get("request_id"), str):
        data["request_id"] = _hash(f"{seat.number} {request_id}")
    return data


def _players(fight: Fight) -> list[Combatant]:
    return [who for who in fight.visible if who.side != "foe" and not who.absent]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
