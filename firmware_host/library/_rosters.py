"""Saved parties and encounters."""

import hashlib
from collections.abc import Iterable
from typing import Literal, TypedDict

from pydantic import BaseModel, Field

from firmware_host.library._saved import SavedItems
from firmware_host.library._systems import apart_from
from firmware_host.rules import MOST_COMBATANTS, Fight, Party, party_of, set_party

MEMBERS_LISTED = 8


class Listed(TypedDict):
    name: str
    about: str
    """Who is in it."""


class _Stored(BaseModel):
    version: Literal[1] = 1
    party: Party
    seated: str | None = None
    """Once it has been edited, the same as a fight, so that its members keep their ids."""


class _Member(BaseModel):
    name: str
    portrait: str = ""


class _Listable(BaseModel):
    rules: object
    combatant: list[_Member] = Field(max_length=MOST_COMBATANTS)


class Rosters(SavedItems):
    """Each is in the shape of a party file."""

    def party(self, name: str) -> Party:
        return party_in(self.load(name))

    def as_fight(self, name: str) -> Fight:
        """As if seated at a table of its own, where the rules can check and edit it."""
        body = self.load(name)
        stored, salt = _Stored.model_validate_json(body), hashlib.sha256(body).hexdigest()
        if stored.seated:
            return Fight.from_json(stored.seated).salted(salt)
        return set_party(Fight().salted(salt), stored.party)

    def save(self, name: str, party: Party, *, replace: bool = True) -> None:
        self.keep(name, roster_body(party), replace=replace)

    def save_edit(self, name: str, edited: Fight) -> None:
        self.keep(name, roster_body(party_of(edited), edited.to_json()), why="edited")

    def listing(self) -> list[Listed]:
        parties = {name: party_in(body) for name, body in self.rows().items()}
        return [Listed(name=name, about=about(_members(each))) for name, each in parties.items()]

    def portable(self, body: bytes) -> bytes:
        return roster_body(party_in(body))

    def is_same(self, body: bytes, other: bytes) -> bool:
        parties = party_in(body), party_in(other)
        one, another = (each | {"rules": apart_from(each["rules"], "id")} for each in parties)
        return one == another

    def portraits_in(self, body: bytes) -> Iterable[str]:
        return portraits_of(party_in(body)).values()


def roster_body(party: Party, seated: str | None = None) -> bytes:
    return _Stored(party=party, seated=seated).model_dump_json().encode()


def party_in(body: bytes) -> Party:
    return _Stored.model_validate_json(body).party


def check_listable(body: bytes) -> None:
    """Raises ValueError. One that passes may still be refused by the rules, and then mended."""
    _Listable.model_validate(party_in(body))


def portraits_of(party: Party) -> dict[str, str]:
    """By name."""
    return {each["name"]: each["portrait"] for each in party["combatant"] if "portrait" in each}


def about(members: Iterable[tuple[str, int]]) -> str:
    """From each one's name and count: "Ogre, Goblins ×4"."""
    names = [name if count == 1 else f"{name} ×{count}" for name, count in members]
    more = len(names) - MEMBERS_LISTED
    return ", ".join(names[:MEMBERS_LISTED] + ([f"+{more}"] if more > 0 else []))


def _members(party: Party) -> Iterable[tuple[str, int]]:
    return ((sheet["name"], sheet.get("count", 1)) for sheet in party["combatant"])
