"""The sheets that groups already keep."""

import pytest

from firmware_host.parties import parse_party
from firmware_host.rules import SYSTEMS, Fight


def read(text, **options):
    """Each sheet without its zone, and the notices."""
    notices = []
    party = parse_party(text.encode(), "party.csv", tell=notices.append, **options)
    return [{k: v for k, v in s.items() if k != "zone"} for s in party["combatant"]], notices


@pytest.mark.parametrize(
    "text",
    [
        "Character Name,Dexterity modifier\nMira,3",
        "Player,Character,Dex. Mod:\nSam,Mira,+3",
        "Player Name;Name;DEX;DEX mod\nSam;Mira;16;3",
        "Player,Dexterity\nMira,16 (+3)",
        "#,PC name,dex_bonus\n1,Mira,3",
        "| Name | Dex |\n|---|:---:|\n| Mira | 3 |",
        'Name,Notes,Dex\nMira,"Owes Bo 5 gp,\nand a sword",3\n,and a horse,',
    ],
)
def test_headings_as_people_write_them(text):
    assert read(text)[0] == [{"name": "Mira", "dex": 3}]


@pytest.mark.parametrize(
    ("system", "trait"),
    [(system, trait) for system in SYSTEMS.values() for trait in system.traits],
    ids=lambda each: getattr(each, "key", None) or each.name,
)
def test_each_of_the_editors_labels_is_a_heading(system, trait):
    value = trait.default + 1
    (sheet,), notices = read(f'Name,"{trait.label}"\nMira,{value}', rules=system.name)
    assert (sheet[trait.key], notices) == (value, [])


def test_other_columns_are_skipped_with_one_notice_and_no_far_fetched_hint():
    sheets, (notice,) = read("Name,Player,HP,AC,Dex,Size,Portrait\nMira,Sam,31,15,2,M,a.png")
    assert sheets == [{"name": "Mira", "dex": 2}]
    assert notice.text.endswith("them: 'Player', 'HP', 'AC', 'Size', 'Portrait'.")


@pytest.mark.parametrize(("heading", "meant"), [("dexx", "dex"), ("Alret", "alert")])
def test_a_near_miss_gets_a_hint(heading, meant):
    sheets, (notice,) = read(f"Name,{heading}\nMira,1")
    assert sheets == [{"name": "Mira"}]
    assert notice.text == f"Skipped the column '{heading}'. Did you mean '{meant}'?"


def test_traits_are_those_of_the_files_system_or_else_the_tables():
    sheets, (notice,) = read("Name,Move,Dex\nMira,30,2")
    assert (sheets, notice.args["owners"]) == ([{"name": "Mira", "dex": 2}], ["yze"])
    moving = [{"name": "Mira", "move": 3}]
    assert read("Name,Move\nMira,3", table=Fight("yze")) == (moving, [])
    assert read("Name,Move,Rules\nMira,3,yze") == (moving, [])


def test_a_score_in_place_of_a_modifier_is_questioned():
    sheets, notices = read("Name,Dex\nMira,16\nBo,5\nCy,9")
    assert [sheet["dex"] for sheet in sheets] == [16, 5, 9]
    assert [(each.args["name"], each.args["modifier"]) for each in notices] == [
        ("Mira", 3),
        ("Cy", -1),
    ]


@pytest.mark.parametrize("text", ["Monster,Qty\nWolves,3", "Name,Side,How many\nWolves,Enemy,3"])
def test_a_list_of_monsters_holds_foes(text):
    assert read(text) == ([{"name": "Wolves", "side": "foe", "count": 3}], [])
