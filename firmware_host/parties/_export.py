"""A party as a file that imports again the same."""

import csv
import io
import json
from typing import Any

import tomli_w

from firmware_host.parties._cells import HIGHEST_USUAL_MODIFIER
from firmware_host.parties._sheets import TEXT_KEYS, Sheet, needs_guard
from firmware_host.parties._vocabulary import COUNTER, meaning_of
from firmware_host.rules import DEFAULT_RULES, KEYS, Party, find_system

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the local code page."""


def to_toml(party: Party) -> str:
    party = _for_export(party)
    sheets = party.pop("combatant")
    # One table each, where tomli_w would pack short ones into an array that is harder to edit.
    return tomli_w.dumps(party) + "".join(f"\n[[combatant]]\n{_dotted(s)}" for s in sheets)


def to_csv(party: Party) -> str:
    """A GM's own system is one cell of JSON. Other systems' traits are left out."""
    party = _for_export(party)
    rules = party.get("rules")
    system = find_system(rules or DEFAULT_RULES)
    whole = {"rules": json.dumps(rules, ensure_ascii=False) if isinstance(rules, dict) else rules}
    whole = {key: value for key, value in (whole | party.get("house", {})).items() if value}
    rows = []
    for sheet in party["combatant"] or [{"name": ""}]:
        row = {
            key: _cell(key, value) for key, value in sheet.items() if not isinstance(value, dict)
        }
        for key, most in sheet.get("counters", {}).items():
            row[key if meaning_of(key, system) == COUNTER + key else COUNTER + key] = most
        rows.append(row)
    used = dict.fromkeys(key for row in rows for key in row)
    columns = dict.fromkeys((*(key for key in KEYS if key in used), *used, *whole))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(row | {key: _cell(key, value) for key, value in whole.items()} for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _for_export(party: Party) -> Party:
    """Portraits and a system's id stay on the device, where they mean something."""
    sheets = [_without("portrait", sheet) for sheet in party.get("combatant", ())]
    rules = party.get("rules")
    own = {"rules": _without("id", rules)} if isinstance(rules, dict) else {}
    return party | own | {"combatant": sheets}


def _without(unwanted: str, table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key != unwanted}


def _dotted(sheet: Sheet) -> str:
    """With keys such as counters.hp, which need no table of their own that way."""
    tables = {key: value for key, value in sheet.items() if isinstance(value, dict)}
    return tomli_w.dumps({k: v for k, v in sheet.items() if k not in tables}) + "".join(
        f"{key}.{line}"
        for key, table in tables.items()
        for line in tomli_w.dumps(table).splitlines(keepends=True)
    )


def _cell(key: str, value: Any) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key == "dex" and value > HIGHEST_USUAL_MODIFIER:
        return f"+{value}"  # Or it would be taken for a score.
    return f"'{value}" if key in TEXT_KEYS and needs_guard(value) else value
