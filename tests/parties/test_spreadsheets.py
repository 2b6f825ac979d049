"""The sheets that groups already keep."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.errors import UserError
from firmware_host.parties import is_foe_group, parse_party
from firmware_host.rules import SYSTEMS, Fight
from firmware_host.text import Report

MIRA, BO = {"name": "Mira", "dex": 2}, {"name": "Bo", "dex": 1}
WOLVES = {"name": "Wolves", "side": "foe", "count": 3, "dex": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Character Name,Dexterity modifier\nMira,3",
        "Party Member Name,Initiative Bonus\nMira,3",
        "Gang member's name,Dex (mod)\nMira,3",
        "name,init\nMira,3",
        "name,initiativeMod,initiative\nMira,3,17",
        "Name,Initiative\nMira,+3",
        "Name,Initiative,Dex\nMira,8,3",
        "Name,Dex Score\nMira,17",
        "Player,Character,Dex. Mod:\nSam,Mira,+3",
        "Player Name;Name;DEX;DEX mod\nSam;Mira;16;3",
        "Player,Dexterity\nMira,16 (+3)",
        "Player,Dexterity\nMira,+3 (16)",
        "#,PC name,dex_bonus\n#1,Mira,3",
        ",name,dex\n0,Mira,3",
        ",Dex,Alert\nMira,3,-",
        "| Name | Dex |\n|---|:-:|\n| **Mira** | 3 |\n\nShe owes Bo 5 gp.",
        "Name,Mira\nClass,Rogue\nDex,3",
        "Name,Dex,Alert\nMira,3,FALSE\n,,FALSE",
        "Charakter;GES-Mod.\nMira;3",
        "Nom du personnage;Bonus d'initiative\nMira;3",
        "Nombre;Mod. de Destreza\nMira;3",
    ],
)
def test_headings_as_people_write_them(read, text):
    assert read(text)[0] == [{"name": "Mira", "dex": 3}]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Dex\nMira,2\nBo,1\n\nMonster,Dex,Qty\nWolves,1,3",
        "Name,Dex\nMira,2\nBo,1\nQty,Enemy name,Dex\n3,Wolves,1",
        "Name,Dex,Qty\nMira,2\nBo,1\nMonsters,,\nWolves,1,3",
        "Heroes\nName,Dex\nMira,2\nBo,1\n,\nMonsters\n\nName,Dex,Qty\nWolves,1,3",
        "Name,Dex\nMira,2\n\nName,Dex\nBo,1\n\nThe cave\nMonster,Dex,Number\nWolves,1,x3",
        "Name,Dex,,Monster,Dex,Qty\nMira,2,,Wolves,1,3\nBo,1",
        "Name,Dex\nMira,2\nBo,1\n\n#,Monster,Dex\n3,Wolves,1",
        "Name,Dex,Qty\nMira,2\nBo,1\n\nEncounter 1: the road\nWolves,1,3",
        "Hero,Dex,Monster,Dex,Qty\nMira,2,Wolves,1,3\nBo,1",
        "Side,Hero,Dex,Qty\nplayer,Mira,2\n\nplayer,Bo,1\n\nfoe,Wolves,1,3",
        "Name,Type,Dex,Qty\nMira,PC,2\nBo,PC,1\nWolves,NPC,1,3",
        "name,team,dex,count\nMira,Heroes,2\nBo,Heroes,1\nWolves,Villians,1,3",
        "Name,Enemy?,Dex,Qty\nMira,,2\nBo,no,1\nWolves,x,1,3",
        "Name,Player,Dex,Qty\nMira,player,2\nBo,player,1\nWolves,monster,1,3",
        "Name,Side,Dex\nMira,,2\nBo,,1\nWolves,foe,1\nWolves,foe,1\nWolves,foe,1",
        "Name,Side,Dex,Qty\nMira,,14\nBo,,13\nWolves,foe,12,1d6",
        "## Party\n|Name|Dex|\n|-|-|\n|Mira|2|\n|Bo|1|\n## Foes\n|Name|Dex|Qty|\n|[[Wolves]]|1|3|",
        "Name;Seite;Geschicklichkeit;Anzahl;Versteckt\nMira;SC;2\nBo;Spieler;1\nWolves;Gegner;1;3;nein",
        "Nom;Camp;Dextérité;Nombre;Caché\nMira;PJ;2\nBo;joueur;1\nWolves;Ennemi;1;3;FAUX",
        "Nombre;Bando;DES;Cantidad;Oculto\nMira;PJ;2\nBo;jugador;1\nWolves;enemigo;1;3;falso",
    ],
)
def test_a_party_and_its_foes_however_they_are_laid_out(read, text):
    assert read(text)[0] == [MIRA, BO, WOLVES]


def test_plain_lists_of_names(read):
    sheets, said = read("Players\nMira\n\nMonsters\nOrc\nBoss\nWolf")
    assert [each.get("side") for each in sheets] == [None, "foe", "foe", "foe"]
    assert not said


@pytest.mark.parametrize("yes", ["ja", "WAHR", "Oui", "vrai", "sí", "Si", "verdadero", "✅"])
def test_yes_in_each_language(read, yes):
    assert read(f"Name,Alert\nMira,{yes}")[0] == [{"name": "Mira", "alert": True}]


def test_no_row_is_dropped_in_silence(read):
    text = "Tuesday\nName,Dex\n#1 Goblin,2\n# Bo,1\nPlayer 2,1\nTotal,3\n\nSaved on: Monday"
    sheets, said = read(text)
    assert [sheet["name"] for sheet in sheets] == ["#1 Goblin", "Player 2"]
    assert said == {
        "rows_skipped": {"rows": ["Tuesday", "# Bo, 1", "Total, 3", "Saved on: Monday"]}
    }


@pytest.mark.parametrize(
    ("column", "modifiers"),
    [("16 7", [3, -2]), ("10 9", [0, -1]), ("2 7", [2, 7]), ("+8 +12", [8, 12]), ("5 -1", [5, -1])],
)
def test_dexterity_is_judged_as_a_column(read, column, modifiers):
    sheets, _ = read("Name,Dex\nMira,{}\nBo,{}".format(*column.split()))
    assert [sheet.get("dex", 0) for sheet in sheets] == modifiers


@pytest.mark.parametrize(("answer", "modifiers"), [("other", [-4, 3]), ("modifiers", [3, 16])])
def test_a_doubtful_column_is_read_as_the_gm_says(read, answer, modifiers):
    sheets, _ = read("Name,Dex\nOoze,3\nMira,16", answers={"column-1-1": answer})
    assert [sheet["dex"] for sheet in sheets] == modifiers


def test_last_weeks_rolls_are_no_bonus(read):
    sheets, said = read("Name,Initiative\nMira,19\nBo,4")
    assert (sheets, "rolls_or_modifiers" in said) == ([{"name": "Mira"}, {"name": "Bo"}], True)


def test_a_rolled_system_takes_dexterity_for_want_of_a_bonus(read):
    assert read("Name,Dex\nMira,16", rules="d20")[0] == [{"name": "Mira", "bonus": 3}]
    assert read("Name,Dex,Init\nMira,16,+8", rules="d20")[0] == [{"name": "Mira", "bonus": 8}]


def test_edges_are_read_from_a_list(read):
    text = """Name,Side,Edges,Hindrances
        Ana,player,"Quick, Level Headed"
        Bo,,Level-Headed (Imp.); Quick Draw,"Vow (major, revenge)"
        Orc,foe,,Hesitant (Minor)"""
    sheets, said = read(text, rules="swade")
    assert sheets == [
        {"name": "Ana", "quick": True, "level_headed": True},
        {"name": "Bo", "improved_level_headed": True},
        {"name": "Orc", "side": "foe", "hesitant": True},
    ]
    assert said == {"traits_skipped": {"traits": ["Quick Draw", "Vow (major, revenge)"]}}
    assert "swade" in read(text)[1]["column_of_other_rules"]["owners"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Name,Rules\nMira,D&D\nBo,dnd", "dnd"),
        ("Name,System\nMira,Dungeons & Dragons 5e", "dnd"),
        ("Regeln: Savage Worlds (SWADE)\nName\nMira", "swade"),
        ("Rules,Chaos 2\nName,Side\nMira,", "chaos-2"),
        ('rules = "D&D 5e"', "dnd"),
    ],
)
def test_a_system_goes_by_its_usual_names(text, rules):
    assert parse_party(text.encode(), "party")["rules"] == rules


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_each_of_the_editors_labels_is_a_heading(read, system):
    for trait in system.traits:
        value = trait.default + 1
        (sheet,), said = read(f'Name,"{trait.label}"\nMira,{value}', rules=system.name)
        assert (sheet[trait.key], said) == (value, {})


@pytest.mark.parametrize("unticked", ["", "no"])
def test_where_the_players_are_ticked_the_rest_are_foes(read, unticked):
    sheets, _ = read(f"Name,PC\nMira,x\nOrc,{unticked}")
    assert sheets == [{"name": "Mira"}, {"name": "Orc", "side": "foe"}]


def test_a_challenge_rating_makes_a_foe_of_one_with_no_side(read):
    sheets, _ = read("Name,CR,Side\nMira,-,\nOrc,1/2,\nGuard,1/8,ally")
    assert [each.get("side") for each in sheets] == [None, "foe", "ally"]


def test_an_empty_column_of_players_ticks_nobody(read):
    assert read("Name,Player,Dex\nMira,,2") == ([MIRA], {})


def test_initiative_as_the_roll_is_written(read):
    sheets, _ = read("Name,Initiative\nMira,1d20 + 3\nBo,W20-1", rules="d20")
    assert [each["bonus"] for each in sheets] == [3, -1]


def test_other_columns_are_skipped_with_one_notice_and_no_far_fetched_hint(read):
    sheets, said = read("Name,Player,Type,Dex,Size,Portrait\nMira,Sam,Elf,2,M,a.png")
    assert sheets == [MIRA]
    assert said == {"columns_skipped": {"columns": ["Player", "Type", "Size", "Portrait"]}}


@pytest.mark.parametrize(
    ("heading", "meant"), [("dexx", "dex"), ("Alret", "alert"), ("Max Hit Pionts", "hp")]
)
def test_a_near_miss_gets_a_hint(read, heading, meant):
    said = {"column_misspelt": {"column": heading, "nearest": meant}}
    assert read(f"Name,{heading}\nMira,1") == ([{"name": "Mira"}], said)


def test_traits_are_those_of_the_files_system_or_else_the_tables(read):
    sheets, said = read("Name,Move,Dex\nMira,30,2")
    assert (sheets, said["column_of_other_rules"]["owners"]) == ([MIRA], ["yze"])
    moving = [{"name": "Mira", "move": 3}]
    assert read("Name,Move\nMira,3", table=Fight("yze")) == (moving, {})
    assert read("Name,Move,Rules\nMira,3,yze") == (moving, {})


def test_an_npc_beside_monsters_is_an_ally_in_an_encounter(read):
    sheets, said = read("Name,Side\nGuide,NPC\nOrc,Monster\nOrc,Monster")
    assert [(each["side"], each.get("count")) for each in sheets] == [("ally", None), ("foe", 2)]
    assert set(said) == {"which_side", "grouped"}
    assert is_foe_group({"combatant": sheets})
    assert not is_foe_group({"combatant": [*sheets, MIRA]})


def test_foes_that_share_only_a_name_are_numbered(read):
    sheets, _ = read("Monster,Dex\nOrc,1\nOrc,2\nOrc 2,3")
    assert [sheet["name"] for sheet in sheets] == ["Orc", "Orc 3", "Orc 2"]


def test_another_systems_traits_raise_the_question_which_it_is_for():
    file, preview = b"Name,Edges\nAna,Quick", Report(is_preview=True)
    parse_party(file, "a.csv", report=preview)
    assert [(each.key, "swade" in each.choices) for each in preview.questions] == [("rules", True)]
    party = parse_party(file, "a.csv", report=Report({"rules": "swade"}))
    assert (party["rules"], party["combatant"][0]["quick"]) == ("swade", True)


_CELLS = ["", "", "Name", "Monster", "Side", "Dex", "HP", "Qty", "#", "foe", "x", "2", "16", "Zed"]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.lists(st.sampled_from(_CELLS), min_size=1, max_size=4), min_size=1, max_size=4))
def test_whatever_lies_above_it_a_row_is_seated_or_named_or_the_file_refused(rows):
    text = "\n".join(["Name,Dex,HP,Notes", *map(",".join, rows), "Mira"])
    report = Report(is_preview=True)
    with suppress(UserError):
        party = parse_party(text.encode(), "a.csv", report=report)
        assert "Mira" in f"{party} {report.view()}"


@pytest.mark.parametrize(
    "lines",
    [
        "Name,The Bold\nLevel,5",
        "Party,The Bold\nGM,Sam\nGold,120\n",
        "Name:,The Bold\nMotto:,Never again\n",
        "Name,The Bold\nRules,D&D",
        "Nom,Les Hardis\nNiveau,5",
    ],
)
def test_lines_about_the_whole_party_seat_nobody(read, lines):
    for text in f"{lines}\nName,Dex\nMira,2\nBo,1", f"Name,Dex\nMira,2\nBo,1\n\n{lines}":
        sheets, said = read(text)
        assert (sheets, list(said)) == ([MIRA, BO], ["rows_skipped"])


@pytest.mark.parametrize("column", ["Class", "Homeworld"])
def test_a_table_of_names_and_little_else_is_no_such_thing(read, column):
    sheets, _ = read(f"Name,{column}\nMira,Mars\n\nMonster,Dex,Qty\nWolves,1,3")
    assert sheets == [{"name": "Mira"}, WOLVES]
