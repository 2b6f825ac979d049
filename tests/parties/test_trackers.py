"""Other tools' files."""

import json

import pytest

from firmware_host.errors import UserError


def block(name, dex=10, hp=7, **more):
    stats = {"HP": {"Value": hp, "Notes": "(2d6)"}, "AC": {"Value": 15, "Notes": ""}}
    return {"Name": name, "Abilities": {"Str": 8, "Dex": dex}, "Player": "", **stats, **more}


def fighter(stats, **more):
    return {"StatBlock": stats, "CurrentHP": 1, "Initiative": 17, "Alias": "", **more}


def foe(name, hp=7, **more):
    return {"name": name, "side": "foe", "counters": {"hp": hp}, "note": "AC 15", **more}


GOBLIN = block("Goblin", 14)
MIRA = block("Mira", 16, 31, Player="player", InitiativeModifier=5)
CAVE = {
    "Name": "Cave",
    "Combatants": [fighter(GOBLIN), fighter(GOBLIN), fighter(GOBLIN, Alias="Snik", Hidden=True)],
}
GOBLINS = [foe("Goblin", count=2, dex=2), foe("Snik", hidden=True, dex=2)]
EXPORT = {
    "Creatures": ["a", "b"],
    "Creatures.a": GOBLIN,
    "Creatures.b": block("Ogre", 8),
    "PersistentCharacters.c": {"Name": "Mira", "CurrentHP": 4, "StatBlock": MIRA, "Notes": ""},
    "SavedEncounters.d": CAVE,
}


@pytest.mark.parametrize(
    "export",
    [EXPORT, {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in EXPORT.items()}],
    ids=["as objects", "as strings"],
)
def test_improved_initiatives_export(read, export):
    sheets, said = read(json.dumps(export), "export.json")
    assert sheets == [{"name": "Mira", "dex": 8, "counters": {"hp": 31}, "note": "AC 15"}, *GOBLINS]
    assert said["left_out"] == {"names": ["Ogre"]}
    assert read(json.dumps(export), "export.txt", answers={"part": "1"})[0] == GOBLINS


def test_one_of_its_encounters_or_stat_blocks(read):
    assert read(json.dumps(CAVE), "cave.json")[0] == GOBLINS
    assert read(json.dumps(GOBLIN), "goblin.json", rules="d20")[0] == [foe("Goblin", bonus=2)]


@pytest.mark.parametrize(
    "creatures",
    [
        " - 3: Goblin, 7, 15, 2, 25",
        ' - "3: Goblin, 7, 15, 2"',
        " - Goblin, 7, 15, +2\n - 2: Goblin, 7, 15, +2",
        " - 3: [[Hobgoblin, Goblin], 7, 15, 2]",
        " - 3:\n    creature: Hobgoblin\n    name: Goblin\n    hp: 7\n    ac: 15\n    mod: 2",
        " - 3:\n   creature: '[[Goblin]]'\n   hp: 2d6\n   ac: 15\n   modifier: 2",
        " - 1d6: Goblin, 7, 15, 2",
        " - Goblin, 7, 15, 2\n - {name: Goblin, hp: 7, ac: 15, mod: 2, count: 2}",
        " - 2: Goblin, 7, 15, 2\n - {creature: Goblin, HP: 7, ac: 15, modifier: 2}",
        " 1: Goblin, 7, 15, 2\n 1: Goblin, 7, 15, 2\n 1: Goblin, 7, 15, 2",
    ],
)
def test_obsidians_ways_to_write_three_goblins(read, creatures):
    sheets, _ = read(f"name: Cave\nplayers: false\ncreatures:\n{creatures}\n", "cave.yaml")
    assert sheets == [foe("Goblin", count=3, dex=2)]


NOTE = """---
tags: [dungeon]
---
# The cave

```encounter
name: Gate
players: [Mira]
creatures:
  - 2: [[Giant Rat]]
  - Guide, ally
  - Spy, hidden
```

> ```encounter
> name: Hall
> creatures:
>   - [[Ogre, Old Grub]]
> ```
"""


def test_a_note_with_several_encounters_asks_which(read):
    with pytest.raises(UserError, match="several encounters: 'Gate', 'Hall'"):
        read(NOTE, "cave.md")
    gate, said = read(NOTE, "cave.md", answers={"part": "1"})
    assert gate == [
        {"name": "Giant Rat", "side": "foe", "count": 2},
        {"name": "Guide", "side": "ally"},
        {"name": "Spy", "side": "foe", "hidden": True},
    ]
    assert said["left_out"] == {"names": ["Mira"]}
    assert read(NOTE, "cave.md", answers={"part": "2"})[0] == [{"name": "Old Grub", "side": "foe"}]


def test_plain_lists_in_json(read):
    lists = {"players": [{"name": "Mira", "init": 2}], "monsters": [{"name": "Rat", "count": 3}]}
    sheets = [{"name": "Mira", "dex": 2}, {"name": "Rat", "side": "foe", "count": 3}]
    assert read(json.dumps(lists), "a.json") == (sheets, {})
    assert read(json.dumps(sheets), "a.json") == (sheets, {})
    assert read(json.dumps({"combatant": sheets}), "a.json") == (sheets, {})


def test_an_encounter_of_an_unknown_tool_seats_nobody_under_its_title(read):
    with pytest.raises(UserError, match="nobody in this file"):
        read(json.dumps({"name": "Cave", "items": [{"h": "goblin_mm", "c": 3}]}), "a.json")
    goblin = {"name": "Goblin", "side": "foe", "hp": 7, "ac": 15, "actions": [{"name": "Bite"}]}
    assert read(json.dumps(goblin), "a.json")[0] == [foe("Goblin")]


def test_values_that_lie_too_deep_are_not_skipped_in_silence(read):
    said = {"columns_skipped": {"columns": ["stats"]}}
    assert read('[{"name": "Mira", "stats": {"dex": 3}}]', "a.json") == ([{"name": "Mira"}], said)
