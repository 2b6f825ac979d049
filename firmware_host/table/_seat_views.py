"""What the pages are told of the players' phones."""

from typing import TypedDict

from firmware_host import view
from firmware_host.rules import Fight
from firmware_host.rules.internal import without_hidden
from firmware_host.table._seats import Seats, is_for_players


class SeatView(TypedDict):
    name: str
    number: int
    actions: list[view.Button]
    """What that phone may send now."""


class PhonesView(TypedDict):
    allowed: bool
    seats: list[SeatView]


class PublicState(view.PublicView):
    phones: PhonesView


class GmSeatView(TypedDict):
    name: str
    device: str


class GmPhonesView(TypedDict):
    allowed: bool
    seats: list[GmSeatView]


def public_state(fight: Fight, status: view.Status, seats: Seats) -> PublicState:
    held, allowed = seats.held(), seats.stored.allowed
    actions = _actions(without_hidden(fight)) if held and allowed else {}
    shown = [SeatView(name=s.name, number=s.number, actions=actions.get(s.name, [])) for s in held]
    return {**view.public(fight, status), "phones": {"allowed": allowed, "seats": shown}}


def gm_phones(seats: Seats) -> GmPhonesView:
    shown = [GmSeatView(name=seat.name, device=seat.device) for seat in seats.held()]
    return {"allowed": seats.stored.allowed, "seats": shown}


def _actions(known: Fight) -> dict[str, list[view.Button]]:
    """Those of the GM's buttons that a player may press, by name."""
    actions = {}
    for who in view.gm(known, view.Status())["combatants"]:
        buttons = [each for each in who["actions"] if is_for_players(each["command"], known)]
        # The GM has Next, and so is offered "End turn" only within a shared slot.
        buttons = [each for each in buttons if each["command"]["type"] != "end_turn"]
        if "end_turn" in who["can"]:
            buttons.append(_end_turn(who["name"]))
        actions[who["name"]] = buttons
    return actions


def _end_turn(name: str) -> view.Button:
    command: dict[str, object] = {"type": "end_turn", "name": name}
    return view.Button(label="End my turn", command=command, group="turn", urgent=True, on=False)
