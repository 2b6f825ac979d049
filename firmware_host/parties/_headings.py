"""Which key each column of a spreadsheet stands for, under the headings that people write."""

import difflib
import re
from collections.abc import Callable, Iterable, Sequence

from firmware_host.errors import UserError
from firmware_host.rules import SYSTEMS, System
from firmware_host.rules.internal import ALL_TRAITS, HOUSE_RULES, KEYS
from firmware_host.wording import Message, party_files

Tell = Callable[[Message], None]
"""Is given each notice about a file, to pass on to whoever chose it."""

TABLE_COLUMNS = ("rules", *HOUSE_RULES)
"""These hold for the whole party, so one row's cell is enough."""

FOES = ("foe", "enemy", "monster", "villain", "adversary", "hostile")
_WHO = ("character", "char", "pc", "hero", "combatant", "creature", "npc", *FOES, "player")
# Where a sheet has two headings for one key, the earlier here wins: Character over Player, and
# Dex Mod over Dex, which is then the score.
_HEADINGS = {
    "name": ("character name", "name", "names", *(h for w in _WHO for h in (f"{w} name", w))),
    "dex": (
        *(f"{dex} {mod}" for dex in ("dex", "dexterity") for mod in ("mod", "modifier", "bonus")),
        "dex",
        "dexterity",
    ),
    "bonus": ("bonus", "init bonus", "initiative modifier", "initiative mod", "init mod"),
    "count": ("count", "how many", "quantity", "qty", "group size"),
    "colour": ("colour", "color"),
}
_NO_COLUMN = ("portrait", "other_traits")
_NEAR = 0.8
"""How alike a heading must be to a known one, for a hint."""
_LONGEST_HEADING = 60


def plain(heading: str) -> str:
    """Lower-case words only, so that "Dex. Mod:" and "dex_mod" are one heading."""
    return " ".join(re.findall(r"[^\W_]+", heading[:_LONGEST_HEADING].casefold()))


def vocabulary(system: System | None) -> dict[str, str]:
    """The key for each plain heading, the most fitting first. With None, every system's."""
    traits = system.traits if system and system.traits else ALL_TRAITS.values()
    labels = {key: key for key in (*KEYS, "rules") if key not in _NO_COLUMN}
    labels |= {each.key: each.label for each in (*traits, *HOUSE_RULES.values())}
    return {
        plain(heading): key
        for key, label in labels.items()
        for heading in (*_HEADINGS.get(key, ()), key, label)
    }


def keys_of(headings: Sequence[str], system: System, tell: Tell) -> dict[int, str]:
    """The key of each column that has one, by position. Tells of the others."""
    known, words = vocabulary(system), [plain(heading) for heading in headings]
    columns: dict[int, str] = {}
    for word, key in known.items():
        if word in words and key not in columns.values():
            if words.count(word) > 1:
                raise UserError(f"The column {key} is there twice. Remove one.")
            columns[words.index(word)] = key
    skipped = (each for at, each in enumerate(headings) if each and at not in columns)
    unused = {word: key for word, key in known.items() if key not in columns.values()}
    if "name" not in columns.values():
        raise UserError("The header has no column called name. Add one.")
    _explain(skipped, unused, system, tell)
    return columns


def _explain(skipped: Iterable[str], unused: dict[str, str], system: System, tell: Tell) -> None:
    anywhere, unknown = vocabulary(None), []
    for heading in skipped:
        word, column = plain(heading), repr(heading[:_LONGEST_HEADING])
        owners = [name for name, each in SYSTEMS.items() if anywhere.get(word) in each.values({})]
        if owners and word not in vocabulary(system):
            tell(party_files.column_of_other_rules(column=column, rules=system.name, owners=owners))
        elif near := difflib.get_close_matches(word, unused, 1, _NEAR):
            tell(party_files.column_misspelt(column=column, nearest=unused[near[0]]))
        else:
            unknown.append(column)
    if unknown:
        tell(party_files.columns_skipped(columns=unknown))
