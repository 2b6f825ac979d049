"""Which phone plays which combatant.

Everything here is judged on the fight as the players know it, so no answer and no refusal can
betray a hidden foe.
"""

import hashlib
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel

from firmware_host.errors import UserError
from firmware_host.rules import MOST_COMBATANTS, Combatant, Fight, fold
from firmware_host.store import OPEN_CAMPAIGN, Bucket, Database
from firmware_host.table._undo import UndoStack
from firmware_host.wording import table as words

ROW = "seats"
IDS_KEPT = 10
ACTIONS_KEPT = 10


class NoSeatError(UserError):
    """The phone holds no seat."""


class NotAllowedError(UserError):
    """That is not for this player to do."""


class Device(NamedTuple):
    kind: str | None
    address: str


class Seat(BaseModel, frozen=True):
    ids: tuple[str, ...]
    """Its combatant's. Seating the party afresh gives them another, and Undo the one before."""
    waits_for: str | None = None
    """What they were called when another party took the table."""
    number: int
    """Public, and never reused."""
    token_hash: str
    device: Device
    actions: tuple[str, ...] = ()
    """The last that it locked in. It is told no other, or to take a free seat would be to peek."""

    def player(self, fight: Fight) -> Combatant | None:
        return next((who for who in players(fight) if who.id in self.ids), None)


class Stored(BaseModel, frozen=True):
    version: Literal[2] = 2
    allowed: bool = False
    claims: int = 0
    seats: tuple[Seat, ...] = ()


class Seats:
    """The open campaign's. A seat waits for one who is absent, or who may return by Undo."""

    def __init__(self, database: Database, steps: UndoStack) -> None:
        self._bucket, self._steps = Bucket(database, OPEN_CAMPAIGN), steps
        self.stored = self._read() or Stored()

    def reload(self) -> None:
        """Another campaign is open. In a new one, players may act if they could in the last."""
        last, self.stored = self.stored, self._read() or Stored(allowed=self.stored.allowed)
        self._store(claims=max(last.claims, self.stored.claims))

    def held(self) -> list[tuple[Seat, Combatant]]:
        """The seats of those who are at the table now, in party order."""
        seats = {id_: seat for seat in self.stored.seats for id_ in seat.ids}
        return [(seats[who.id], who) for who in players(self._steps.fight) if who.id in seats]

    def of(self, token: str) -> Seat:
        for seat in self.stored.seats:
            if seat.token_hash == digest(token):
                return seat
        raise NoSeatError(words.no_seat())

    def allow(self, allowed: bool) -> None:
        self._store(allowed=allowed)

    def check_allowed(self) -> None:
        if not self.stored.allowed:
            raise NotAllowedError(words.phones_not_allowed())

    def claim(self, id_or_name: str, token: str, device: Device) -> None:
        """Gives the seat to the phone with `token`, which gives up any other."""
        self.check_allowed()
        if (who := player_called(self._steps.fight, id_or_name)) is None:
            raise UserError(words.not_a_player())
        holder = next((seat for seat in self.stored.seats if who.id in seat.ids), None)
        if holder and holder.token_hash != digest(token):
            raise UserError(words.seat_taken(name=who.name))
        if holder is None:
            number = self.stored.claims + 1
            seat = Seat(ids=(who.id,), number=number, token_hash=digest(token), device=device)
            others = (each for each in self.stored.seats if each.token_hash != seat.token_hash)
            self._store(claims=number, seats=(*others, seat)[-MOST_COMBATANTS:])

    def leave(self, token: str) -> None:
        own = self.of(token)
        self._store(seats=tuple(seat for seat in self.stored.seats if seat is not own))

    def note_action(self, own: Seat, action: str) -> None:
        noted = own.model_copy(update={"actions": (*own.actions, fold(action))[-ACTIONS_KEPT:]})
        self._store(seats=tuple(noted if seat is own else seat for seat in self.stored.seats))

    def free(self, id_or_name: str) -> None:
        friends = filter(is_friend, self._steps.fight.combatants)
        ids = {id_or_name, *(who.id for who in friends if fold(who.name) == fold(id_or_name))}
        staying = (s for s in self.stored.seats if ids.isdisjoint((*s.ids, s.waits_for)))
        self._store(seats=tuple(staying))

    def follow_party(self, before: Fight) -> None:
        """A whole party has been seated, from a file or the library, which know only names."""
        newcomers = {fold(who.name): who.id for who in self._steps.fight.visible if is_friend(who)}
        names = {who.id: who.name for who in before.visible if is_friend(who)}
        seats = []
        for seat in reversed(self.stored.seats):  # Of two that wait for one name, the later wins.
            name = next((names[id_] for id_ in seat.ids if id_ in names), seat.waits_for)
            found = newcomers.pop(fold(name or ""), None)
            ids = (*seat.ids, found)[-IDS_KEPT:] if found else seat.ids
            seats.append(seat.model_copy(update={"ids": ids, "waits_for": None if found else name}))
        self._store(seats=tuple(reversed(seats)))

    def _read(self) -> Stored | None:
        with suppress(ValueError):
            return Stored.model_validate_json(self._bucket.get(ROW) or "")
        return None

    def _store(self, **changes: object) -> None:
        self.stored = self.stored.model_copy(update=changes)
        self._bucket.put(ROW, self.stored.model_dump_json().encode())


def is_friend(who: Combatant) -> bool:
    return who.side != "foe"


def players(fight: Fight) -> list[Combatant]:
    return [who for who in fight.visible if is_friend(who) and not who.absent]


def player_called(fight: Fight, id_or_name: str) -> Combatant | None:
    known = {key: who for who in players(fight) for key in (who.id, fold(who.name))}
    return known.get(id_or_name) or known.get(fold(id_or_name))


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
