"""All the kinds of saved thing together, and what one kind means for another."""

import hashlib
from collections.abc import Iterator
from typing import TypedDict

from firmware_host.errors import UserError
from firmware_host.library._campaigns import Campaigns, Summary
from firmware_host.library._deleted import Deleted
from firmware_host.library._rosters import (
    Listed,
    Rosters,
    check_listable,
    party_in,
    portraits_of,
    roster_body,
)
from firmware_host.library._saved import SavedItems, SavedKind
from firmware_host.library._systems import Definition, Systems, apart_from, id_of
from firmware_host.rules import Fight, Party, fold, party_of, set_rules
from firmware_host.store import Bucket, Database
from firmware_host.wording import library as words
from firmware_host.wording.names import shown_title

SPARE_PORTRAITS = 100
"""Portraits that nobody uses are kept for Undo's sake, up to this many."""


class Contents(TypedDict):
    party: list[Listed]
    group: list[Listed]
    systems: dict[str, str]
    """Each one's title, by its id."""
    campaigns: dict[str, Summary]
    deleted: list[dict[str, object]]


class Library:
    def __init__(self, database: Database) -> None:
        self.parties = Rosters(database, "party")
        self.groups = Rosters(database, "group")
        self.systems = Systems(database, "system")
        self.campaigns = Campaigns(database)
        self.portraits = Bucket(database, "portrait")
        kinds = (
            self.systems,
            self.parties,
            self.groups,
            SavedItems(database, "deck"),
            self.campaigns,
        )
        self.kinds: dict[str, SavedItems] = {saved.kind: saved for saved in kinds}
        self._deleted = Deleted(database)
        self._contents: tuple[int, Contents] | None = None

    @property
    def changes(self) -> int:
        """Rises whenever anything in it changes."""
        return sum(each.changes for each in (*self.kinds.values(), self._deleted.bucket))

    def contents(self) -> Contents:
        """Worked out only after a change, so that a large library slows no other command."""
        if self._contents is None or self._contents[0] != self.changes:
            self._forget_expired()
            self._contents = (
                self.changes,
                Contents(
                    party=self.parties.listing(),
                    group=self.groups.listing(),
                    systems=self.systems.titles(),
                    campaigns=self.campaigns.summaries(),
                    deleted=[
                        entry._asdict() | {"name": shown_title(entry.kind, entry.name)}
                        for entry in self._deleted.entries()
                    ],
                ),
            )
        return self._contents[1]

    def rosters(self, kind: str) -> Rosters:
        return self.parties if kind == "party" else self.groups

    def system(self, id_or_title: str) -> Definition:
        return self.systems.definition(id_or_title)

    def system_in_play(self, fight: Fight) -> str | None:
        """The id of the saved system that the fight is played by, in this or an older version."""
        rules = fight.system.rules
        id_ = None if isinstance(rules, str) else id_of(rules)
        return id_ if id_ in self.contents()["systems"] else None

    def change_system(self, id_or_title: str, definition: Definition) -> Definition:
        """Whatever is saved under the old version moves on to the new."""
        old = self.system(id_or_title)
        # First, since the new rules may refuse someone's traits, and then nothing must change.
        moved = [
            (saved, name, party_of(set_rules(saved.as_fight(name), definition)))
            for saved, name, party in self._every_roster()
            if apart_from(party["rules"], "id") == apart_from(old, "id")
        ]
        definition = self.systems.change(id_or_title, definition)
        for saved, name, party in moved:
            saved.put(name, roster_body(party | {"rules": definition}))
        return definition

    def restore_deleted(
        self, kind: SavedKind, name: str, id_: int | None, language: str, *, replace: bool
    ) -> None:
        for entry in self._deleted.entries():
            if (entry.kind, entry.name) == (kind, name) and id_ in (None, entry.id):
                self.kinds[kind].restore(entry, language, replace=replace)
                return
        raise UserError(words.not_deleted(name=name))

    def with_portraits(self, party: Party, fight: Fight) -> Party:
        """Files hold no portraits, so each name gets the one that it has here."""
        rosters = (*(each for _, _, each in self._every_roster()), party_of(fight))
        known = {fold(name): key for each in rosters for name, key in portraits_of(each).items()}
        sheets = [
            {"portrait": known[name]} | sheet if (name := fold(sheet["name"])) in known else sheet
            for sheet in party["combatant"]
        ]
        return party | {"combatant": sheets}

    def add_portrait(self, png: bytes, fight: Fight) -> str:
        """Keeps a portrait, and gives the key that it goes by."""
        used = {*self._saved_portraits(), *(who.portrait for who in fight.combatants)}
        spare = [key for key in self.portraits.sizes() if key not in used]
        for key in spare[: 1 - SPARE_PORTRAITS]:
            self.portraits.remove(key)
        key = hashlib.sha256(png).hexdigest()[:20]
        self.portraits.put(key, png)
        return key

    def drop_unreadable(self) -> list[tuple[str, str]]:
        """Drops the parties and encounters that cannot even be listed, and says which."""
        dropped = []
        for saved in (self.parties, self.groups):
            for name, body in saved.rows().items():
                try:
                    check_listable(body)
                except ValueError:
                    saved.remove(name)
                    dropped.append((saved.label, name))
        return dropped

    def _forget_expired(self) -> None:
        for entry in self._deleted.expired():
            self.kinds[entry.kind].forget(self._deleted.body(entry))
            self._deleted.remove(entry)

    def _saved_portraits(self) -> Iterator[str]:
        for saved in self.kinds.values():
            for body in saved.rows().values():
                yield from saved.portraits_in(body)
        for entry in self._deleted.entries():
            yield from self.kinds[entry.kind].portraits_in(self._deleted.body(entry))

    def _every_roster(self) -> Iterator[tuple[Rosters, str, Party]]:
        for saved in (self.groups, self.parties):
            yield from ((saved, name, party_in(body)) for name, body in saved.rows().items())
