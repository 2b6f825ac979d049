"""Other tools' files: Improved Initiative's JSON, Obsidian's encounters, and plain lists."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from firmware_host.errors import UserError
from firmware_host.parties import _cells as cells
from firmware_host.parties._table import Table
from firmware_host.parties._vocabulary import LONGEST_WORD, meaning_of, side_of, tick
from firmware_host.text import Report
from firmware_host.wording import Words, files, party_files

Record = dict[str, object]
"""One combatant's values, under headings that a spreadsheet might have."""

PART = "part"
"""The key of the question which of a file's encounters is wanted."""
ENCOUNTER_BLOCK = re.compile(r"^[> ]*```encounter[\w-]* *\n(.*?)(?:^[> ]*```|\Z)", re.M | re.S)
LARGEST_YAML = 64 * 1024
"""PyYAML takes seconds over a megabyte."""

_SAVED = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|\w+Characters|\w+Encounters)\..+")
_COUNT = re.compile(r"[\dd+\- ]+")
_OBSIDIAN_NUMBERS = ("HP", "AC", "Initiative bonus")
_HEADINGS = {each.casefold(): each for each in ("Name", "Side", "Count", "Hidden", "HP", "AC")}
_HEADINGS |= dict.fromkeys(("mod", "modifier"), "Initiative bonus")
"""One list may hold lines, keys and stat blocks, whose values must come under one heading."""


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise UserError(files.nested_too_deeply(format="JSON")) from error
    except json.JSONDecodeError as error:
        raise UserError(files.not_valid(format="JSON", detail=str(error))) from error


def parse_yaml(text: str) -> list[object]:
    """Its documents, or those of a note's encounter blocks. Every value stays text."""
    import yaml  # Most tables never see one.

    blocks = [re.sub(r"(?m)^(> ?)+", "", block) for block in ENCOUNTER_BLOCK.findall(text)]
    text = "\n---\n".join(blocks) or text
    if len(text) > LARGEST_YAML:
        raise UserError(files.too_large(limit="64 KB"))
    try:
        nodes = list(yaml.compose_all(text.expandtabs(2), yaml.BaseLoader))
    except RecursionError as error:
        raise UserError(files.nested_too_deeply(format="YAML")) from error
    except yaml.YAMLError as error:
        detail = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise UserError(files.not_valid(format="YAML", detail=detail[:200])) from error
    room = iter(range(len(text) + 1))

    def value(node: yaml.Node, depth: int = 0) -> object:
        """Aliases could make a short file endless. A repeated key would hide a creature."""
        if next(room, None) is None or depth > 20:
            raise UserError(files.nested_too_deeply(format="YAML"))
        if isinstance(node, yaml.SequenceNode):
            return [value(item, depth + 1) for item in node.value]
        if not isinstance(node, yaml.MappingNode):
            return node.value
        pairs = [(str(value(k, depth + 1)), value(v, depth + 1)) for k, v in node.value]
        return dict(pairs) if len(dict(pairs)) == len(pairs) else [dict([pair]) for pair in pairs]

    return [document for node in nodes if (document := value(node))]


def tables_in(documents: list[object], report: Report) -> list[Table]:
    characters: list[Record] = []
    creatures: list[Record] = []
    encounters: list[tuple[str, list[Table]]] = []
    for kind, entry in (each for document in documents for each in _entries(document)):
        if kind == "Creatures":
            creatures.append(_improved_initiative(entry, "foe"))
        elif kind.endswith("Characters"):
            characters.append(_improved_initiative(entry, "player"))
        elif tables := [table for table in _encounter(entry, report) if table.rows]:
            name = _lower(entry).get("name") if isinstance(entry, Mapping) else None
            encounters.append((str(name or len(encounters) + 1)[:LONGEST_WORD], tables))
    return _chosen(characters, creatures, encounters, report)


def _chosen(
    characters: list[Record],
    creatures: list[Record],
    encounters: list[tuple[str, list[Table]]],
    report: Report,
) -> list[Table]:
    """An export may hold a whole campaign, and a note a whole dungeon."""
    parts: dict[str, tuple[Words | str, list[Table]]] = {
        str(number): encounter for number, encounter in enumerate(encounters, 1)
    }
    if creatures:
        parts["creatures"] = (party_files.CREATURES, [Table.of(creatures)])
    if len(encounters) > 1:
        question = party_files.which_part(names=[name for name, _ in encounters])
        remedy = party_files.keep_one_encounter()
    else:
        question, remedy = party_files.whom_to_take(), None
        if characters and parts:
            foes = next(iter(parts.values()))[1]
            seated = {row[0] for table in foes for row in table.rows if "player" in row.cells}
            party = Table.of(each for each in characters if each["Name"] not in seated)
            parts = {
                "everyone": (party_files.EVERYONE, [party, *foes] if party.rows else foes),
                **parts,
            }
    if characters:
        parts["characters"] = (party_files.CHARACTERS, [Table.of(characters)])
    if len(parts) < 2:
        return [table for _, tables in parts.values() for table in tables]
    labels = {key: label for key, (label, _) in parts.items()}
    key = report.ask(PART, question, labels, next(iter(parts)), remedy=remedy)
    if key in ("everyone", "1") and len(encounters) == 1:
        taken = {row[0] for table in parts[key][1] for row in table.rows}
        if unused := [str(each["Name"]) for each in creatures if each["Name"] not in taken]:
            report.tell(party_files.left_out(names=unused))
    return parts[key][1]


def _entries(document: object) -> Iterator[tuple[str, Any]]:
    """Improved Initiative exports a key for each thing, whose value may be JSON in a string."""
    keys = document if isinstance(document, Mapping) else {}
    saved = {key: match[1] for key in keys if (match := _SAVED.fullmatch(key))}
    for key, kind in saved.items():
        if kind != "AutoSavedEncounters":
            yield kind, parse_json(keys[key]) if isinstance(keys[key], str) else keys[key]
    if not saved:
        yield "Encounters", document


def _encounter(entry: object, report: Report) -> Iterator[Table]:
    """Each list in it holds combatants, whose side its key may give."""
    if isinstance(entry, Mapping) and not any(map(_is_list_of_people, _lower(entry).items())):
        entry = [entry] if _is_one_combatant(entry) else []
    lists: dict[str, Any] = _lower(entry) if isinstance(entry, Mapping) else {"combatants": entry}
    for key, items in lists.items():
        if not _is_list_of_people((key, items)):
            if _holds_records(items):
                report.tell(party_files.left_out(names=[key[:LONGEST_WORD]]))
        elif key == "players" and "creatures" in lists and all(isinstance(i, str) for i in items):
            report.tell(party_files.left_out(names=items))  # Obsidian's filter, not a party.
        else:
            side = "foe" if key == "creatures" else key if side_of(key) else None
            records = [_record(item) for item in items if item]
            nested = (k for each in records for k, v in each.items() if isinstance(v, Mapping))
            if skipped := [*dict.fromkeys(key[:LONGEST_WORD] for key in nested)]:
                report.tell(party_files.columns_skipped(columns=skipped))
            yield Table.of(records, side)


def _is_one_combatant(entry: Mapping[str, Any]) -> bool:
    """A title over lists that Cardmat does not know is an encounter's, and nobody's name."""
    if len(entry) < 2 or "creatures" in _lower(entry):
        return False
    has_stats = "StatBlock" in entry or {*map(meaning_of, entry)} - {None, "name", "note"}
    return bool(has_stats) or not any(map(_holds_records, entry.values()))


def _holds_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, Mapping) for item in value)


def _is_list_of_people(item: tuple[str, Any]) -> bool:
    key, value = item
    return isinstance(value, list) and meaning_of(key) == "name"


def _record(item: object) -> Record:
    if isinstance(item, Mapping) and ("StatBlock" in item or isinstance(item.get("HP"), Mapping)):
        return _improved_initiative(item, "foe")
    if isinstance(item, str) and (counted := re.fullmatch(r"([\dd+\- ]+):(.+)", item)):
        item = {counted[1]: counted[2]}
    if not isinstance(item, Mapping) or not item:
        return _obsidian(item)
    (key, value), *rest = item.items()
    if _COUNT.fullmatch(key):
        return _record(value if value else dict(rest)) | {"Count": key}
    if isinstance(value, Mapping) and not rest:
        return {"Name": key} | _record(value) if "creature" not in value else _record(value)
    record = {_HEADINGS.get(k.casefold()) or k: v for k, v in item.items() if k != "creature"}
    if "creature" in item:
        record = _obsidian(item["creature"]) | {k: v for k, v in record.items() if v}
    return record


def _obsidian(item: object) -> Record:
    """A line such as "Goblin, 7, 15, 2, 25, hidden". As a list, it may give a name to show."""
    parts = item.split(",") if isinstance(item, str) else item
    if not isinstance(parts, list) or not parts:
        raise _unreadable(item)
    name, *rest = parts
    if len(rest) == 1 and isinstance(item, list) and _is_name(name) and _is_name(rest[0]):
        name, rest = rest[0], []
    while isinstance(name, list) and name:
        name = name[-1]
    if not all(isinstance(part, str) for part in (name, *rest)):
        raise _unreadable(item)
    record: Record = {"Name": name.strip("[] ").rpartition("|")[2]}
    numbers = []
    for part in map(str.strip, rest):
        if part == "hidden":
            record["Hidden"] = "yes"
        elif side_of(part):
            record["Side"] = part
        elif _is_name(part):
            raise _unreadable(item)
        else:
            numbers.append(part)
    return record | dict(zip(_OBSIDIAN_NUMBERS, numbers, strict=False))


def _is_name(part: object) -> bool:
    is_word = isinstance(part, str) and re.match(r"\s*[^\W\d]", part) and not cells.average(part)
    return bool(is_word) and part != "hidden" and not side_of(str(part))


def _improved_initiative(entry: object, side: str) -> Record:
    """A stat block, or a character or combatant that holds one."""
    block = entry.get("StatBlock", entry) if isinstance(entry, Mapping) else None
    if not isinstance(entry, Mapping) or not isinstance(block, Mapping):
        raise _unreadable(entry)

    def within(key: str, inner: str) -> Any:
        return block[key].get(inner) if isinstance(block.get(key), Mapping) else block.get(key)

    score = cells.number(str(within("Abilities", "Dex") or 10))
    added = cells.number(str(block.get("InitiativeModifier") or 0))
    if score is None or added is None:
        raise _unreadable(block.get("Name"))
    is_player = block.get("Player") == "player" or tick(str(block.get("Player")))
    return {
        "Name": entry.get("Alias") or entry.get("Name") or block.get("Name"),
        "Side": "player" if is_player else side,
        "Initiative bonus": block.get("TotalInitiativeModifier", (score - 10) // 2 + added),
        "HP": within("HP", "Value"),
        "AC": within("AC", "Value"),
        "Notes": entry.get("CurrentNotes") or entry.get("Notes"),
        "Hidden": entry.get("Hidden"),
    }


def _lower(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key.casefold(): value for key, value in entry.items()}


def _unreadable(entry: object) -> UserError:
    return UserError(party_files.unreadable_entry(entry=str(entry)[:LONGEST_WORD]))
