"""Brings up to date what the first two releases stored. They had no ids and no campaigns."""

from contextlib import suppress
from random import Random

from pydantic import BaseModel

from firmware_host.errors import UserError
from firmware_host.rules import Fight
from firmware_host.store import OPEN_CAMPAIGN, Bucket, Database, History
from firmware_host.table import _seats as seats
from firmware_host.table._campaigns import NAME_ROW
from firmware_host.table._preferences import ROW, Preferences
from firmware_host.table._undo import blank_fight


class _SeatByName(BaseModel):
    name: str
    number: int
    token_hash: str
    device: str


class _SeatsByName(BaseModel):
    allowed: bool = False
    claims: int = 0
    seats: list[_SeatByName] = []


def upgrade(database: Database, dice: Random) -> None:
    table = Bucket(database, "table")
    if table.get(NAME_ROW) is not None:
        return
    history = History(database)
    _give_ids(history, blank_fight(dice))
    with suppress(UserError):
        if stored := history.current():
            _move_seats(database, Fight.from_json(stored))
    if table.get(ROW) is None:
        Preferences.read(table, "preferences").write(table)


def _give_ids(history: History, earlier: Fight) -> None:
    def with_ids(stored: bytes) -> bytes:
        nonlocal earlier
        try:
            earlier = Fight.from_json(stored, after=earlier)
        except UserError:  # It stays as it is, for `repair` to judge.
            return stored
        return earlier.to_json().encode()

    history.rewrite(with_ids)


def _move_seats(database: Database, fight: Fight) -> None:
    bucket = Bucket(database, "seats")
    if (body := bucket.get("seats")) is None:
        return
    old = _SeatsByName.model_validate_json(body)
    ids = {who.name: (who.id,) for who in fight.combatants if who.side != "foe"}
    moved = tuple(
        seats.Seat(
            ids=ids.get(seat.name, ()),
            waits_for=None if seat.name in ids else seat.name,
            number=seat.number,
            token_hash=seat.token_hash,
            device=_device(seat.device),
        )
        for seat in old.seats
    )
    stored = seats.Stored(allowed=old.allowed, claims=old.claims, seats=moved)
    Bucket(database, OPEN_CAMPAIGN).put(seats.ROW, stored.model_dump_json().encode())
    bucket.remove("seats")


def _device(text: str) -> seats.Device:
    kind, _, address = text.rpartition(" at ")
    return seats.Device(None if kind == "A device" else kind, address)
