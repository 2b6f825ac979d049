"""What the GM keeps from week to week: parties, foe groups, and the portraits of both."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from firmware_host import commands
from firmware_host.errors import UserError
from firmware_host.rules import Fight, party_of
from firmware_host.rules.internal import ALL_TRAITS, unknown
from firmware_host.store import Bucket, Database

MOST_OF_A_KIND = 100
SPARE_PORTRAITS = 100
"""Portraits that nobody uses are kept for Undo's sake, until there are this many."""


class SavedItems(Bucket):
    """A bucket whose names the GM chooses, so its errors are worded for them."""

    def load(self, name: str) -> bytes:
        body = self.get(name)
        if body is None:
            raise unknown(f"saved {self.label}", name, self.names())
        return body

    def keep(self, name: str, body: bytes) -> None:
        if len({*self.names(), name}) > MOST_OF_A_KIND:
            raise UserError(f"{MOST_OF_A_KIND} are saved already. Delete a {self.label} first.")
        self.put(name, body)

    def delete(self, name: str) -> None:
        self.load(name)
        self.remove(name)


class _Roster(BaseModel):
    """The stored form of a party, and of a foe group."""

    version: Literal[1] = 1
    party: dict[str, Any]


class Library:
    def __init__(self, database: Database) -> None:
        self.parties = SavedItems(database, "party")
        self.groups = SavedItems(database, "foe group")
        self.portraits = Bucket(database, "portrait")

    def save_party(self, name: str, fight: Fight) -> None:
        friends = tuple(who for who in fight.combatants if who.side != "foe")
        if not friends:
            raise UserError("There is no party to save. Add a player or an ally first.")
        _keep(self.parties, name, replace(fight, combatants=friends))

    def save_group(self, name: str, fight: Fight, members: Sequence[str]) -> None:
        chosen = {fight.named(member).name for member in members}
        group = tuple(who for who in fight.combatants if who.name in chosen)
        _keep(self.groups, name, replace(fight, combatants=group))

    def seating(self, name: str) -> commands.SetParty:
        return commands.SetParty(party=_party(self.parties, name))

    def arrival(self, name: str, fight: Fight) -> commands.Add:
        """The group takes whichever zones are free, and drops traits that this system lacks."""
        foreign = ALL_TRAITS.keys() - {trait.key for trait in fight.system.traits}
        sheets = tuple(
            {
                key: value
                for key, value in sheet.items()
                if key not in foreign and not (key == "zone" and value)
            }
            for sheet in _party(self.groups, name)["combatant"]
        )
        return commands.Add(combatants=sheets, renumber=True)

    def add_portrait(self, png: bytes, fight: Fight) -> str:
        """Keeps a portrait, and gives the key that it goes by."""
        spare = set(self.portraits.names()) - set(self._in_use(fight))
        if len(spare) >= SPARE_PORTRAITS:
            for key in spare:
                self.portraits.remove(key)
        key = hashlib.sha256(png).hexdigest()[:20]
        self.portraits.put(key, png)
        return key

    def _in_use(self, fight: Fight) -> Iterator[str | None]:
        yield from (who.portrait for who in fight.combatants)
        for saved in (self.parties, self.groups):
            for name in saved.names():
                yield from (sheet.get("portrait") for sheet in _party(saved, name)["combatant"])


def _keep(saved: SavedItems, name: str, fight: Fight) -> None:
    saved.keep(name, _Roster(party=party_of(fight)).model_dump_json().encode())


def _party(saved: SavedItems, name: str) -> dict[str, Any]:
    return _Roster.model_validate_json(saved.load(name)).party
