"""Which key of a sheet each column of a table fills. A column is judged as a whole."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from firmware_host.parties import _cells as cells
from firmware_host.parties._table import Table
from firmware_host.parties._vocabulary import (
    COUNTER,
    LONGEST_WORD,
    headings,
    meaning_of,
    mentions_name,
    nearest,
    plain,
    side_of,
    side_of_heading,
    tick,
)
from firmware_host.rules import SYSTEMS, System
from firmware_host.text import Report
from firmware_host.wording import party_files

_MANY = ("note", "defence", "traits", "is_side")
"""Any number of columns may mean these. Of any other meaning, one column is used."""
_DEXTERITY = ("dex_modifier", "dex", "dex_score")
_INITIATIVE = ("initiative_bonus", "initiative")
_NUMBERS_SHOWN = 5


@dataclass(frozen=True)
class Column:
    at: int
    heading: str
    key: str
    """A sheet's key, or one of the meanings that `_sheets` gathers into one."""
    read: Callable[[str], object] = str


def columns_of(table: Table, system: System, report: Report) -> list[Column]:
    """The columns that are of use, from the left. It tells of the others."""
    found = _by_meaning(table, system)
    if "name" not in found:
        raise table.header.refusal(party_files.no_names())
    bonuses = {
        key: found.pop(key) for key in (*_DEXTERITY, *_INITIATIVE, "modifier") if key in found
    }
    columns = [
        Column(at, table.header[at], key)
        for key, places in found.items()
        for at in (places if key in _MANY else [_only(table, places)])
    ]
    columns += _bonus_columns(table, bonuses, system, report, taken=set(found))
    _tell_of_the_rest(table, columns, system, report)
    return sorted(columns, key=lambda column: column.at)


def _by_meaning(table: Table, system: System) -> dict[str, list[int]]:
    """The columns that have each meaning, the most fitting first."""
    header, rank = table.header, {word: at for at, word in enumerate(headings(system))}
    found: dict[str, list[int]] = {}
    for at in sorted(range(len(header.cells)), key=lambda a: rank.get(plain(header[a]), len(rank))):
        if meaning := _meaning(table, at, system, has_names="name" in found):
            found.setdefault(meaning, []).append(at)
    if "team" in found:
        found.setdefault("side", found.pop("team"))
    if "name" not in found and (unlabelled := list(_may_hold_names(table))):
        found["name"] = unlabelled
    return found


def _meaning(table: Table, at: int, system: System, *, has_names: bool) -> str | None:
    heading, column = table.header[at], table.column(at)
    meaning = heading if heading.startswith(COUNTER) else meaning_of(heading, system)
    numbers = [cells.number(cell) for cell in column]
    if meaning == "name" and column and None not in numbers and plain(heading) == "nombre":
        return "count"  # French, not Spanish.
    if meaning == "name" and has_names and side_of_heading(heading):
        if all(tick(cell) is not None or cell in "01" for cell in column):
            return "is_side"
        return "team" if all(map(side_of, column)) else "name"
    if meaning == "team":
        return meaning if any(map(side_of, column)) else None
    if meaning == "number" or (
        heading == "#" and "foe" in map(side_of_heading, table.header.cells)
    ):
        counts_rows = len(column) > 1 and len({n - i for i, n in enumerate(numbers) if n}) == 1
        return None if counts_rows and None not in numbers else "count"
    if meaning in [COUNTER + each.key for each in system.counters if each.counts == "up"]:
        return None if 0 in numbers else meaning  # The Wounds so far, and not the most.
    return meaning


def _may_hold_names(table: Table) -> Iterator[int]:
    """Under a heading such as "Gang member's name", or under none in the corner."""
    for at, heading in enumerate(table.header.cells):
        has_text = any(cells.number(cell) is None for cell in table.column(at))
        if has_text and (mentions_name(heading) or (at == 0 and not heading)):
            yield at


def _only(table: Table, places: list[int]) -> int:
    """The most fitting column, which must not be there twice."""
    best, *others = places
    if any(plain(table.header[at]) == plain(table.header[best]) for at in others):
        raise table.header.refusal(party_files.column_twice(column=table.header[best]))
    return best


def _bonus_columns(
    table: Table, found: dict[str, list[int]], system: System, report: Report, taken: set[str]
) -> Iterator[Column]:
    """Dexterity and an initiative bonus stand in for each other, in a system that has just one."""
    wanted = {} if system.traits else {"dex": [*_DEXTERITY, *_INITIATIVE]}
    for trait in system.traits:
        if trait.key == "dex":
            wanted[trait.key] = [*_DEXTERITY, *_INITIATIVE, "modifier"]
        elif trait.adds_to_roll and trait.key not in taken:
            wanted[trait.key] = [*_INITIATIVE, *_DEXTERITY, "modifier"]
    for key, meanings in wanted.items():
        for meaning in (each for each in meanings if each in found):
            at = _only(table, found.pop(meaning))
            if table.column(at) and (read := _bonus_reader(table, at, meaning, report)):
                yield Column(at, table.header[at], key, read)
                break


def _bonus_reader(
    table: Table, at: int, meaning: str, report: Report
) -> Callable[[str], object] | None:
    """A bare "Dex" may hold scores, and a bare "Initiative" rolls, which are of no use."""
    if meaning not in ("dex", "dex_modifier", "initiative"):
        return cells.modifier_for_score if meaning == "dex_score" else cells.modifier
    column, heading = table.column(at), table.header[at]
    bare = [
        n for cell in column if not cells.is_signed(cell) and (n := cells.number(cell)) is not None
    ]
    has_modifiers = (
        any(map(cells.is_signed, column)) or min(bare, default=0) <= cells.HIGHEST_USUAL_MODIFIER
    )
    if (has_modifiers or meaning == "dex_modifier") and max(
        bare, default=0
    ) <= cells.HIGHEST_MODIFIER:
        return cells.modifier
    is_high = max(bare) > 10 or min(bare) > cells.HIGHEST_MODIFIER
    is_sure = is_high and not has_modifiers
    key, numbers = f"column-{table.header.line or 0}-{at}", ", ".join(column[:_NUMBERS_SHOWN])
    if meaning == "dex_modifier":  # It is taken at its word, but high numbers are worth a notice.
        is_high, is_sure = False, True
    if meaning != "initiative":
        question = party_files.scores_or_modifiers(column=heading, numbers=numbers)
        other, remedy = party_files.SCORES, party_files.head_it_score_or_modifier()
    else:
        question = party_files.rolls_or_modifiers(column=heading, numbers=numbers)
        other, remedy = party_files.ROLLS, party_files.head_it_roll_or_modifier()
        is_sure = max(bare) > 15
    choices = {"modifiers": party_files.MODIFIERS, "other": other}
    likely = "other" if is_high else "modifiers"
    if report.ask(key, question, choices, likely, remedy=None if is_sure else remedy) != "other":
        return cells.modifier
    return None if meaning == "initiative" else cells.modifier_for_score


def _tell_of_the_rest(table: Table, used: list[Column], system: System, report: Report) -> None:
    places, keys = {column.at for column in used}, {column.key for column in used}
    keys |= {*_DEXTERITY, *_INITIATIVE} if keys & {"dex", "bonus"} else set()
    unused = {word: key for word, key in headings(system).items() if key not in (*keys, "team")}
    unknown = []
    for at, heading in enumerate(table.header.cells):
        if at in places or not table.column(at):
            continue
        heading = heading[:LONGEST_WORD] or str(at + 1)
        key = "dex" if meaning_of(heading) in _DEXTERITY else meaning_of(heading)
        if key not in keys and tell_of_other_rules(heading, key, system, report):
            continue
        if not meaning_of(heading, system) and (near := nearest(heading, unused)):
            meant = unused[near].removeprefix(COUNTER)
            report.tell(party_files.column_misspelt(column=heading, nearest=meant))
        else:
            unknown.append(heading)
    if unknown:
        report.tell(party_files.columns_skipped(columns=unknown))


def tell_of_other_rules(word: str, key: str | None, system: System, report: Report) -> bool:
    """Says so, if this is a trait that only other systems have."""
    owners = [name for name, each in SYSTEMS.items() if key in each.values({})]
    if not owners or key in system.values({}):
        return False
    report.tell(party_files.column_of_other_rules(column=word, rules=system.name, owners=owners))
    return True
