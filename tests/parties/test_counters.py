"""Counters, notes and summons, in and out."""

import pytest

from firmware_host.parties import parse_party, to_csv, to_toml


@pytest.mark.parametrize(
    "columns",
    [
        "HP\n27",
        "Max HP\n27",
        "Hit Points\n27 (5d8+5)",
        "Hit Point Maximum\n27",
        "hp\n5d8 + 5",
        "HP\n12 / 27",
        "HP,HP (max),Temp HP\n12,27,0",
        "current_health,max_health\n12,27",
        "Trefferpunkte\n27",
        "PV max\n27",
        "Puntos de golpe\n27",
    ],
)
def test_hit_points_as_people_write_them(read, columns):
    sheets, _ = read("Name," + columns.replace("\n", "\nOgre,"))
    assert sheets == [{"name": "Ogre", "counters": {"hp": 27}}]


@pytest.mark.parametrize("cell", ["1,200", "1.200", "1 200", "1'200 (80d20+360)"])
def test_a_thousands_separator(read, cell):
    assert read(f"Name;HP\nTiamat;{cell}")[0] == [{"name": "Tiamat", "counters": {"hp": 1200}}]


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("Name,Notes,HP,AC\nOgre,Flees from fire,27,11 (hide)", "a.csv"),
        ('[[combatant]]\nname="Ogre"\nnote="Flees from fire"\nHP=27\nAC="11 (hide)"', "a.toml"),
        (
            '[[combatant]]\nname="Ogre"\nNotes="Flees from fire"\n'
            'counters.hp="27 (5d8+5)"\nac="11 (hide)"',
            "a.toml",
        ),
    ],
)
def test_armour_class_and_notes_go_to_the_note(read, text, filename):
    ogre = {"name": "Ogre", "counters": {"hp": 27}, "note": "AC 11 (hide)\nFlees from fire"}
    assert read(text, filename) == ([ogre], {})


def test_each_system_takes_its_own_counters(read):
    sheets, _ = read("Name,Wounds,Bennies,Parry,HP\nAna,4,2,6,9", rules="swade")
    assert sheets == [
        {"name": "Ana", "counters": {"wounds": 4, "bennies": 2}, "note": "Parry 6, HP 9"}
    ]
    assert read("Name,HP\nAna,4", rules="year-zero")[0][0]["counters"] == {"health": 4}


def test_the_wounds_so_far_are_not_the_most(read):
    sheets, said = read("Name,Wounds\nAna,0\nBo,1", rules="swade")
    assert (sheets, set(said)) == ([{"name": "Ana"}, {"name": "Bo"}], {"columns_skipped"})


@pytest.mark.parametrize(("write", "filename"), [(to_toml, "a.toml"), (to_csv, "a.csv")])
def test_they_survive_export(write, filename):
    sheets = [
        {"name": "Wolf", "side": "ally", "acts_with": "=Mira", "note": "None"},
        {
            "name": "=Mira",
            "counters": {"hp": 31, "wounds": 3},
            "note": '=1+1, "AC" 15\n' + "a. b" * 99,
        },
    ]
    party = parse_party(to_toml({"rules": "dnd", "combatant": sheets}).encode(), "a.toml")
    assert all(
        sheet.items() <= kept.items()
        for sheet, kept in zip(sheets, party["combatant"], strict=True)
    )
    assert parse_party(write(party).encode(), filename) == party
    assert ',"=' not in to_csv(party)
