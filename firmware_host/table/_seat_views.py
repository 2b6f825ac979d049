"""What the pages are told of the players' phones."""

from typing import TypedDict

from firmware_host import view
from firmware_host.rules import Combatant, Fight, counters_of, fold, lockers, without_hidden
from firmware_host.table._player_commands import is_for_players
from firmware_host.table._seats import Seat, Seats
from firmware_host.wording import Message
from firmware_host.wording import table as words


class SeatView(TypedDict):
    id: str
    name: str
    number: int
    actions: list[view.Button]
    """What that phone may send now, in one tap."""
    can: list[str]
    """The commands that it may send now with a number."""


class PhonesView(TypedDict):
    allowed: bool
    seats: list[SeatView]


class GmSeatView(TypedDict):
    id: str
    name: str
    device: Message


class GmPhonesView(TypedDict):
    allowed: bool
    seats: list[GmSeatView]


class OwnSeat(TypedDict):
    """For the phone that holds it, and no other."""

    id: str | None
    name: str | None
    """Both are None while its combatant is not among the players."""
    number: int
    locked: str | None
    """The action that it has locked in."""


def phones(fight: Fight, seats: Seats) -> PhonesView:
    allowed = seats.stored.allowed
    shown = [
        SeatView(id=who.id, name=who.name, number=seat.number, actions=[], can=[])
        for seat, who in seats.held()
    ]
    if shown and allowed:
        known = without_hidden(fight)
        for seat in shown:
            if who := known.find(seat["id"]):
                _offer(seat, who, known)
    return {"allowed": allowed, "seats": shown}


def gm_phones(seats: Seats) -> GmPhonesView:
    shown = [
        GmSeatView(id=who.id, name=who.name, device=words.phone(**seat.device._asdict()))
        for seat, who in seats.held()
    ]
    return {"allowed": seats.stored.allowed, "seats": shown}


def own_seat(seat: Seat, fight: Fight) -> OwnSeat:
    if (who := seat.player(fight)) is None:
        return OwnSeat(id=None, name=None, number=seat.number, locked=None)
    locks = {each.id: each.turn.lock for each in lockers(without_hidden(fight))}
    lock = locks.get(who.id)
    locked = lock.action if lock and fold(lock.action) in seat.actions else None
    return OwnSeat(id=who.id, name=who.name, number=seat.number, locked=locked)


def _offer(seat: SeatView, who: Combatant, known: Fight) -> None:
    """Those of the GM's buttons that a player may press."""
    buttons, legal = view.choices(known, who)
    seat["actions"] = [
        button
        for button in buttons
        if button["command"]["type"] != "end_turn" and is_for_players(button["command"], known, who)
    ]
    # The GM has Next, and so is offered "End turn" only within a shared slot.
    if "end_turn" in legal:
        end: dict[str, object] = {"type": "end_turn", "name": who.id}
        seat["actions"].append(
            view.Button(label=words.END_MY_TURN, command=end, group="turn", urgent=True, on=False)
        )
    if counters_of(known.system, who):
        seat["can"].append("set_counter")
    if is_for_players({"type": "set_roll"}, known, who):
        seat["can"].append("set_roll")
