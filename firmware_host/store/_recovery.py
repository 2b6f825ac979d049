"""Makes one database of the two files as they are found at start, and says what was lost."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from firmware_host.store import _schema as schema
from firmware_host.store._database_file import DatabaseFile
from firmware_host.store._salvage import Key, Salvage, log_of, salvage

SAVES = ("store", "saves")
"""The row that counts the saves, by which the later of the two files is known."""


@dataclass(frozen=True)
class Damage:
    kept_as: tuple[str, ...] = ()
    """The files that are set aside."""
    lost: tuple[Key, ...] = ()
    lost_steps: tuple[int, ...] = ()
    may_be_more: bool = False
    """Part of a file could not be read at all, and the other does not make up for it."""


def recover(files: Sequence[DatabaseFile]) -> tuple[sqlite3.Connection, Damage | None]:
    """Marks each file as current, to be written again, or to be set aside first."""
    found = {file: salvage(file.path) for file in files if file.exists}
    if not found:
        return schema.blank(), None
    saves = {file: saves_in(each.rows) for file, each in found.items()}
    latest = max(saves.values())
    # A kill between the two writes leaves one file a save behind, and that save was not answered.
    sound = [file for file in found if found[file].is_whole and saves[file] >= latest - 1]
    for file in sound:
        file.is_current = saves[file] == latest
        if found[file].version < len(schema.MIGRATIONS):
            file.set_aside(f"v{found[file].version}")
    best, *others = (found[f] for f in sorted(found, key=lambda f: (f not in sound, -saves[f])))
    kept_as = tuple(str(file.set_aside()) for file in found if file not in sound)
    damage: Damage | None
    if not sound:
        damage = _merge(best, others, kept_as)
    elif len(found) == 1 and _has_empty_log(sound[0]):
        damage = Damage(may_be_more=True)
    else:
        # Version 1 had no second file to lose.
        is_missing = len(found) < len(files) and best.version > 1 and latest > 1
        damage = Damage(kept_as) if kept_as or is_missing else None
    if saves_in(best.rows) < latest:
        for file in files:
            file.is_current = False
    for other in others:
        other.rows.close()
    return best.rows, damage


def saves_in(rows: sqlite3.Connection) -> int:
    row = rows.execute("SELECT body FROM buckets WHERE bucket = ? AND name = ?", SAVES).fetchone()
    return int(row[0]) if row else 0


def _has_empty_log(file: DatabaseFile) -> bool:
    """A log is made only to be written to, and goes at a clean stop."""
    log = log_of(file.path)
    return log.exists() and not log.stat().st_size


def _merge(best: Salvage, others: list[Salvage], kept_as: tuple[str, ...]) -> Damage:
    """With neither file whole, fills the gaps in the later one from the other."""
    for other in others:
        for table in schema.SOUND_ROWS:
            for row in other.rows.execute(f"SELECT * FROM {table}"):
                places = ", ".join("?" * len(row))
                best.rows.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", row)
    keys = best.keys.union(*(other.keys for other in others))
    steps = best.steps.union(*(other.steps for other in others))
    keys -= set(best.rows.execute("SELECT bucket, name FROM buckets"))
    return Damage(
        kept_as,
        lost=tuple(sorted(keys, key=str)),
        lost_steps=tuple(sorted(steps - {n for (n,) in best.rows.execute("SELECT id FROM steps")})),
        may_be_more=not best.is_complete,
    )
