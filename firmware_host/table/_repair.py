"""Checks at start that what is stored makes sense, drops what does not, and says what was lost.

The store finds damage by checksums. This catches the rest, which a version 1 file may bring.
"""

import logging
from dataclasses import replace

from firmware_host.errors import UserError
from firmware_host.library import Library
from firmware_host.rules import Fight, NewerFightError
from firmware_host.store import Bucket, Damage, Database, History
from firmware_host.wording import Message, storage, verbatim

log = logging.getLogger(__name__)

_NOT_MISSED = ("request", "store", "deleted")
"""Buckets whose rows are no loss worth naming."""


def repair(database: Database, library: Library) -> Message | None:
    """Raises UserError, and changes no file, if only a newer Cardmat can open the fight."""
    history = History(database)
    steps, rows = _drop_bad_steps(database, history), library.drop_unreadable()
    table = Bucket(database, "table")
    if not (table.get("revision") or b"0").isdigit():
        table.remove("revision")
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
            if kind not in _NOT_MISSED and (kind, name) != ("table", "revision")
        ],
        latest_steps=latest,
        older_steps=len(damage.lost_steps) - latest,
        may_be_more=damage.may_be_more,
        kept_as=list(damage.kept_as),
    )
    log.warning("%s", notice)
    return notice


def _drop_bad_steps(database: Database, history: History) -> list[int]:
    dropped = []
    while stored := history.current():
        try:
            Fight.from_json(stored)
        except NewerFightError as error:
            reason = (
                f"The fight in {database.folder} cannot be opened. {error} "
                "Or choose another folder with --data."
            )
            raise UserError(verbatim(text=reason)) from error
        except UserError:
            dropped.append(history.position())
            history.drop_current()
        else:
            break
    return dropped
