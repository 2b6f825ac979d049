"""What the GM keeps from week to week: parties, foe groups, systems and portraits."""

import hashlib
from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from pydantic import BaseModel

from firmware_host.errors import UserError
from firmware_host.rules import Fight, Party, party_of, set_party, set_rules
from firmware_host.rules.internal import fold, quote, unknown
from firmware_host.store import Bucket, Database

MOST_OF_A_KIND = 100
SPARE_PORTRAITS = 100
"""Portraits that nobody uses are kept for Undo's sake, until there are this many."""
MEMBERS_LISTED = 8

Kind = Literal["party", "group"]


class Listed(TypedDict):
    name: str
    about: str
    """Who is in it."""


class Listing(TypedDict):
    party: list[Listed]
    group: list[Listed]
    system: list[str]


class SavedItems(Bucket):
    """A bucket whose names the GM chooses, so its errors are worded for them."""

    def load(self, name: str) -> bytes:
        body = self.get(name)
        if body is None:
            raise unknown(f"saved {self.label}", name, self.names())
        return body

    def keep(self, name: str, body: bytes, *, replace: bool = True) -> None:
        if not replace:
            self._check_free(name)
        if len({*self.names(), name}) > MOST_OF_A_KIND:
            raise UserError(f"{MOST_OF_A_KIND} are saved already. Delete a {self.label} first.")
        self.put(name, body)

    def rename(self, name: str, to: str) -> None:
        body = self.load(name)
        self._check_free(to, but=name)
        self.remove(name)
        self.put(to, body)

    def delete(self, name: str) -> None:
        self.load(name)
        self.remove(name)

    def _check_free(self, name: str, but: str | None = None) -> None:
        for taken in self.names():
            if taken.casefold() == name.casefold() and taken != but:
                raise UserError(
                    f"A {self.label} called {quote(taken)} is saved already. Choose another name."
                )


class _StoredRoster(BaseModel):
    version: Literal[1] = 1
    party: Party


class _StoredSystem(BaseModel):
    version: Literal[1] = 1
    system: dict[str, Any]


class Rosters(SavedItems):
    """Parties, or foe groups. Each is in the shape of a party file."""

    def party(self, name: str) -> Party:
        return _StoredRoster.model_validate_json(self.load(name)).party

    def as_fight(self, name: str) -> Fight:
        """As if seated at a table of its own, where the rules can check and edit it."""
        return set_party(Fight(), self.party(name))

    def save(self, name: str, party: Party, *, replace: bool = True) -> None:
        self.keep(name, _StoredRoster(party=party).model_dump_json().encode(), replace=replace)

    def listing(self) -> list[Listed]:
        return [Listed(name=name, about=_about(self.party(name))) for name in self.names()]


class Library:
    def __init__(self, database: Database) -> None:
        self.parties = Rosters(database, "party")
        self.groups = Rosters(database, "foe group")
        self.systems = SavedItems(database, "system")
        self.portraits = Bucket(database, "portrait")

    def rosters(self, kind: Kind) -> Rosters:
        return self.parties if kind == "party" else self.groups

    def listing(self) -> Listing:
        return Listing(
            party=self.parties.listing(), group=self.groups.listing(), system=self.systems.names()
        )

    def system(self, title: str) -> dict[str, Any]:
        return _StoredSystem.model_validate_json(self.systems.load(title)).system

    def save_system(self, title: str, system: dict[str, Any], *, replace: bool) -> None:
        """Whatever is saved under the old version moves on to the new."""
        old = self.system(title) if self.systems.get(title) else None
        # First, since the new rules may refuse someone's traits, and then nothing must change.
        moved = [
            (saved, name, party_of(set_rules(saved.as_fight(name), system)))
            for saved, name, party in self._every_roster()
            if party["rules"] == old
        ]
        body = _StoredSystem(system=system).model_dump_json().encode()
        self.systems.keep(title, body, replace=replace)
        for saved, name, party in moved:
            saved.save(name, party)

    def with_portraits(self, party: Party, fight: Fight) -> Party:
        """Files hold no portraits, so each name gets the one that it has here."""
        known = dict(self._portraits_by_name(fight))
        sheets = [
            {"portrait": known[name]} | sheet if (name := fold(sheet["name"])) in known else sheet
            for sheet in party["combatant"]
        ]
        return party | {"combatant": sheets}

    def add_portrait(self, png: bytes, fight: Fight) -> str:
        """Keeps a portrait, and gives the key that it goes by."""
        spare = set(self.portraits.names()) - {key for _, key in self._portraits_by_name(fight)}
        if len(spare) >= SPARE_PORTRAITS:
            for key in spare:
                self.portraits.remove(key)
        key = hashlib.sha256(png).hexdigest()[:20]
        self.portraits.put(key, png)
        return key

    def _portraits_by_name(self, fight: Fight) -> Iterator[tuple[str, str]]:
        """Those in use: the saved ones, and then the table's."""
        for party in (*(party for _, _, party in self._every_roster()), party_of(fight)):
            for sheet in party["combatant"]:
                if "portrait" in sheet:
                    yield fold(sheet["name"]), sheet["portrait"]

    def _every_roster(self) -> Iterator[tuple[Rosters, str, Party]]:
        for saved in (self.groups, self.parties):
            yield from ((saved, name, saved.party(name)) for name in saved.names())


def _about(party: Party) -> str:
    names = [
        sheet["name"] + (f" ×{sheet['count']}" if "count" in sheet else "")
        for sheet in party["combatant"]
    ]
    more = len(names) - MEMBERS_LISTED
    return ", ".join(names[:MEMBERS_LISTED]) + (f" and {more} more" if more > 0 else "")
