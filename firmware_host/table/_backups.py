"""Backups of a running table: made and restored on request, and kept by date unasked."""

import logging
import math
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Literal, TypedDict

from firmware_host.errors import UserError
from firmware_host.library import (
    Backup,
    Campaign,
    DatedBackups,
    Item,
    items_in,
    merge,
    pack,
)
from firmware_host.store import Bucket, Database
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._loop import Loop
from firmware_host.wording import Message, Words, verbatim
from firmware_host.wording import library as words
from firmware_host.wording.names import shown_title

log = logging.getLogger(__name__)

FOLDER = "backups"
MARK_ROW = "backup mark"
REFRESH_S = 300


class Restored(TypedDict):
    restored: list[dict[str, Words | str]]
    """The kind and name of all that was new."""
    fight: Literal["resumed", "kept"] | None
    kept_as: str | None


class Backups:
    """Only gathering and merging take the loop's time. Packing and checking are done beside it."""

    def __init__(self, database: Database, dispatcher: Dispatcher, loop: Loop) -> None:
        self.dated = DatedBackups(database.folder / FOLDER) if database.folder else None
        self.problem: Message | None = None
        self._database, self._dispatcher, self._loop = database, dispatcher, loop
        self._store = Bucket(database, "store")
        if dispatcher.notices:  # What is left after damage must not replace today's backup.
            self._store.remove(MARK_ROW)
        self._writer = ThreadPoolExecutor(1, "backups")
        self._kept, self._kept_at = self._changes(), -math.inf

    def make(self) -> bytes:
        return self._loop.call(self._gather)()

    def restore(self, backup: Backup) -> Restored:
        return self._loop.call(lambda: self._merge(backup))

    def keep_dated(self, now: float) -> None:
        """The loop calls it on each turn, so that today's follows the play."""
        if self._database.trouble:  # The GM has been told. Try again as soon as the disk is back.
            self._kept_at = -math.inf
            return
        is_due = self._changes() != self._kept or self.problem
        if self.dated and is_due and now - self._kept_at >= REFRESH_S:
            self._kept, self._kept_at = self._changes(), now
            # Its own, so that a table that starts afresh on the same day overwrites nothing.
            mark = self._store.get(MARK_ROW) or secrets.token_hex(2).encode()
            self._store.put(MARK_ROW, mark)
            self._writer.submit(self._write, self.dated, self._gather(), mark)

    def close(self) -> None:
        """Once the loop has stopped."""
        self.keep_dated(math.inf)
        self._writer.shutdown()

    def _changes(self) -> object:
        return self._dispatcher.steps.revision, self._dispatcher.library.changes

    def _write(self, dated: DatedBackups, packed: Callable[[], bytes], mark: bytes) -> None:
        try:
            dated.write(packed(), date.today(), mark.decode())
        except (UserError, OSError) as error:
            log.warning("Cannot keep today's backup: %s", error)
            cause = error.message if isinstance(error, UserError) else verbatim(text=str(error))
            self.problem = words.dated_backup_failed(cause=cause)
        else:
            self.problem = None

    def _gather(self) -> Callable[[], bytes]:
        campaign = self._dispatcher.campaign
        live = Item("campaign", campaign.name, campaign.as_stored())
        saved = items_in(self._dispatcher.library)

        def packed() -> bytes:
            items = [item for item in saved if (item.kind, item.name) != (live.kind, live.name)]
            return pack(Backup([*items, live], open=live.name))

        return packed

    def _merge(self, backup: Backup) -> Restored:
        table, campaign = self._dispatcher, self._dispatcher.campaign
        is_empty = not table.steps.fight.combatants
        fight = next(
            (i for i in backup.items if (i.kind, i.name) == ("campaign", backup.open)), None
        )
        has_fight = bool(fight and Campaign.read(fight.body).summary.about)
        is_wanted = has_fight or is_empty or backup.open not in table.library.campaigns.names()
        campaign.store()
        items = [item for item in backup.items if item is not fight or is_wanted]
        merged = merge(items, table.library, table.preferences.language)
        table.sight.reload_deck()

        outcome = Restored(restored=[], fight=None, kept_as=None)
        if fight in merged and merged[fight].name != campaign.name:
            if is_empty:
                campaign.give_way(merged[fight].name, fight.name)
                merged[fight] = merged[fight]._replace(name=campaign.name)
                outcome["fight"] = "resumed" if has_fight else None
            elif has_fight:
                outcome["fight"], outcome["kept_as"] = "kept", merged[fight].name
        outcome["restored"] = [
            {"kind": item.kind, "name": shown_title(item.kind, place.name)}
            for item, place in merged.items()
            if place.is_new
        ]
        return outcome
