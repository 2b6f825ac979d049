"""The table as a player's phone meets it. A phone is known by a secret token."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from firmware_host.commands import Command, LockIn
from firmware_host.store import Actor
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._loop import Loop
from firmware_host.table._player_commands import as_player, permitted
from firmware_host.table._seat_views import OwnSeat, own_seat
from firmware_host.table._seats import Device

Submit = Callable[[Any, Actor, Callable[[Any], Any]], Future[None]]


class Phones:
    """Each method returns once what it changed is stored and in both views."""

    def __init__(self, dispatcher: Dispatcher, loop: Loop, submit: Submit) -> None:
        self._table, self._loop, self._submit = dispatcher, loop, submit

    def seat(self, token: str) -> OwnSeat:
        return own_seat(self._table.seats.of(token), self._table.steps.fight)

    def claim(self, id_or_name: str, token: str, device: Device) -> None:
        self._loop.call(lambda: self._table.seats.claim(id_or_name, token, device))

    def leave(self, token: str) -> None:
        self._loop.call(lambda: self._table.seats.leave(token))

    def do(self, token: str, data: object) -> None:
        def permit(command: object) -> Command:
            seat = self._table.seats.of(token)  # It may have been freed during the wait.
            self._table.seats.check_allowed()
            allowed = permitted(seat, command, self._table.steps.fight)
            if isinstance(allowed, LockIn):
                self._table.seats.note_action(seat, allowed.action)
            return allowed

        self._submit(as_player(self._table.seats.of(token), data), "player", permit).result()
