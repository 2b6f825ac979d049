"""Checks at start that what is stored makes sense, drops what does not, and says what was lost.

The store finds damage by checksums. This catches the rest, which a version 1 file may bring.
"""

import logging
from collections.abc import Callable
from dataclasses import replace

from pydantic import BaseModel

from firmware_host import mat
from firmware_host.errors import UserError
from firmware_host.library import LIBRARY, Library
from firmware_host.rules import Fight
from firmware_host.rules.internal import NewerFightError
from firmware_host.store import Bucket, Damage, Database, History
from firmware_host.table._preferences import Preferences
from firmware_host.wording import Message, storage

log = logging.getLogger(__name__)

_UNREADABLE = (UserError, ValueError, TypeError)
_TABLE_ROWS: dict[str, Callable[[bytes], object]] = {
    "preferences": Preferences.model_validate_json,
    "mat": mat.Memory.from_json,
    "revision": int,
}


class _Named(BaseModel):
    name: str


class _Listable(BaseModel):
    rules: object
    combatant: list[_Named]


def repair(database: Database) -> Message | None:
    """Raises UserError, and changes no file, if only a newer Cardmat can open the fight."""
    history = History(database)
    steps, rows = _drop_bad_steps(database, history), _drop_bad_rows(Bucket(database, "table"))
    rows += _drop_bad_rosters(Library(database))
    damage = database.damage
    if steps or rows:
        damage = damage or Damage()
        damage = replace(
            damage,
            kept_as=database.keep_files(),
            lost=(*damage.lost, *rows),
            lost_steps=(*damage.lost_steps, *steps),
        )
    if damage is None:
        return None
    latest = sum(step > history.position() for step in damage.lost_steps)
    notice = storage.recovered(
        lost=[
            {"kind": str(kind), "name": str(name)}
            for kind, name in damage.lost
            if kind in LIBRARY or (kind == "table" and name != "revision")
        ],
        latest_steps=latest,
        older_steps=len(damage.lost_steps) - latest,
        may_be_more=damage.may_be_more,
        kept_as=list(damage.kept_as),
    )
    log.warning(notice.text)
    return notice


def _drop_bad_steps(database: Database, history: History) -> list[int]:
    dropped = []
    while step := history.current():
        try:
            Fight.from_json(step.fight)
        except NewerFightError as error:
            raise UserError(
                f"The fight in {database.folder} cannot be opened. {error} "
                "Or choose another folder with --data."
            ) from error
        except _UNREADABLE:
            dropped.append(history.position())
            history.drop_current()
        else:
            break
    return dropped


def _drop_bad_rows(bucket: Bucket) -> list[tuple[str, str]]:
    dropped = []
    for name, parse in _TABLE_ROWS.items():
        try:
            if (body := bucket.get(name)) is not None:
                parse(body)
        except _UNREADABLE:
            bucket.remove(name)
            dropped.append((bucket.label, name))
    return dropped


def _drop_bad_rosters(library: Library) -> list[tuple[str, str]]:
    """Only those that cannot even be listed. One that the rules refuse may yet be mended."""
    dropped = []
    for saved in (library.parties, library.groups):
        for name in saved.names():
            try:
                _Listable.model_validate(saved.party(name))
            except _UNREADABLE:
                saved.remove(name)
                dropped.append((saved.label, name))
    return dropped
