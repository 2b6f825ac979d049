"""Saving, renaming, deleting and restoring, for every kind of thing that the GM keeps by name."""

from collections.abc import Iterable
from typing import Literal

from firmware_host.errors import UserError
from firmware_host.library._deleted import Deleted, Entry, Why
from firmware_host.library._titles import restored_titles
from firmware_host.rules import nearest
from firmware_host.store import Bucket, Database
from firmware_host.wording import library as words

MOST_SAVED = 100
MOST_RESTORED = 300
"""Bringing things back may pass the first limit, so that a full library is no bar to it."""

SavedKind = Literal["party", "group", "system", "deck", "campaign"]


class SavedItems(Bucket):
    """`keep` and `delete` lose nothing: what was there goes to Recently deleted.

    `put` and `remove` keep no old version. A kind overrides the last five methods as it needs.
    """

    def __init__(self, database: Database, kind: SavedKind) -> None:
        super().__init__(database, "foe group" if kind == "group" else kind)
        self.kind = kind
        self._deleted = Deleted(database)

    def load(self, name: str) -> bytes:
        if (body := self.get(name)) is None:
            raise UserError(words.not_saved(name=name[:80], nearest=nearest(name, self.names())))
        return body

    def keep(self, name: str, body: bytes, *, replace: bool = True, why: Why = "replaced") -> None:
        if not replace:
            self.check_free(name)
        if (old := self.get(name)) is None:
            self.check_room()
        elif old != body:
            self._deleted.add(self.kind, name, why, old)
        self.put(name, body)

    def copy(self, name: str, to: str) -> None:
        self.keep(to, self.arriving(self.load(name), to), replace=False)

    def rename(self, name: str, to: str) -> None:
        body = self.load(name)
        self.check_free(to, but=name)
        self.remove(name)
        self.put(to, body)
        self._deleted.follow_rename(self.kind, name, to)

    def delete(self, name: str, why: Why = "deleted") -> None:
        self._deleted.add(self.kind, name, why, self.load(name))
        self.remove(name)

    def restore(self, entry: Entry, language: str, *, replace: bool) -> None:
        """Brings it back beside any that has its name now, or in that one's place."""
        body = self._deleted.body(entry)
        if replace and self.get(entry.name) is not None:
            self.delete(entry.name, "replaced")
        self.check_room(most=MOST_RESTORED)
        taken = {each.casefold() for each in self.names()}
        titles = restored_titles(self.kind, entry.name, language)
        name = next(each for each in titles if each.casefold() not in taken)
        self.put(name, self.arriving(body, name))
        self._deleted.remove(entry)

    def check_free(self, name: str, but: str | None = None) -> None:
        for taken in self.names():
            if taken.casefold() == name.casefold() and taken != but:
                raise UserError(words.name_taken(name=taken))

    def check_room(self, coming: int = 1, most: int = MOST_SAVED) -> None:
        if coming and len(self.names()) + coming > most:
            raise UserError(words.too_many(most=most))

    def arriving(self, body: bytes, name: str) -> bytes:
        """A copy, or something restored, as it is to be stored under that name."""
        return body

    def portable(self, body: bytes) -> bytes:
        """As a backup holds it."""
        return body

    def is_same(self, body: bytes, other: bytes) -> bool:
        return body == other

    def portraits_in(self, body: bytes) -> Iterable[str]:
        return ()

    def forget(self, body: bytes) -> None:
        """It has left Recently deleted for good."""
