import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.errors import UserError
from firmware_host.parties import example_party, parse_party, read_party, to_csv, to_toml
from firmware_host.rules import SYSTEMS
from firmware_host.text import Report

TOML = """rules = "dnd"

[[combatant]]
name = "Zoë"
dex = 3
alert = true

[[combatant]]
name = "O’Neil, Jr"
side = "foe"
dex = -2
"""
CSV = 'name,side,dex,alert,rules\nZoë,,3,true,dnd\n"O’Neil, Jr",foe,-2,false,\n'
PARTY = {
    "rules": "dnd",
    "combatant": [
        {"name": "Zoë", "zone": 1, "dex": 3, "alert": True},
        {"name": "O’Neil, Jr", "side": "foe", "zone": 2, "dex": -2},
    ],
}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("text", "filename"), [(TOML, "a.toml"), (CSV, "a.CSV"), (TOML, "a.txt")])
def test_any_usual_encoding_and_line_ending(text, filename, encoding, ending):
    file = text.replace("\n", ending).encode(encoding)
    assert parse_party(file, filename, report=Report({"encoding": "auto"})) == PARTY


@pytest.mark.parametrize(
    ("name", "encoding", "answer"),
    [
        ("Иван", "cp1251", "Windows-1251"),
        ("Zoë", "cp1252", "Windows-1252"),
        ("Søren", "cp1252", "Windows-1252"),
        ("Małgorzata", "cp1250", "Windows-1250"),
        ("Zoë", "mac_roman", "MacRoman"),
    ],
)
def test_a_guessed_encoding_is_shown_and_asked_about(name, encoding, answer):
    file = f"name\n{name}\n".encode(encoding)
    with pytest.raises(UserError, match=r"not Unicode.*UTF-8"):
        parse_party(file, "p.csv")
    preview = Report(is_preview=True)
    parse_party(file, "p.csv", report=preview)
    assert preview.questions[0].choices[answer] == f"{name} ({answer})"
    party = parse_party(file, "p.csv", report=Report({"encoding": answer}))
    assert party["combatant"][0]["name"] == name


def test_a_terminal_takes_a_guessed_encoding_only_to_show_it(tmp_path):
    (tmp_path / "p.csv").write_bytes("name\nИван\n".encode("cp1251"))
    with pytest.raises(UserError, match="“Иван”"):
        read_party(tmp_path / "p.csv")
    notices = []
    assert read_party(tmp_path / "p.csv", tell=notices.append, only_shown=True)["combatant"]
    assert "Windows-1251" in str(notices[0])


@pytest.mark.parametrize(
    "text",
    [
        "name;side;dex;alert;rules\nZoë;;3;x;dnd\nO’Neil, Jr;foe;-2;;\n",
        "NAME\tSide\tDex\tAlert\tRules\n"
        "Zoë\tPlayer\t+3\tTRUE\tDnD\nO’Neil, Jr\tFOE\t−2\tFALSE\tdnd",
        "Our party,,,,\nname\n\n" + CSV,
        "sep=,\n" + CSV,
        CSV.replace("\n", "\n,,,,\n\n"),
        CSV.replace("\n", ",,\n").replace("true", "Yes").replace("false", "no"),
        CSV.replace(",3,", ", 3.0 ,").replace("name,", " name , "),
        CSV + "# the ogre joins next week\n",
    ],
)
def test_a_spreadsheet_as_people_save_it(text):
    assert parse_party(text.encode(), "party.csv") == PARTY


def test_a_table_pasted_from_a_chat_loses_its_fence():
    party = parse_party(b"```csv\nname\nAna\n'Total\n```\n", "p.csv")
    assert [sheet["name"] for sheet in party["combatant"]] == ["Ana", "Total"]


def test_toml_pasted_from_a_chat_loses_its_fence_and_its_hard_spaces():
    pasted = "```toml\n" + TOML.replace(" = ", " =\xa0") + "```\n"
    assert parse_party(pasted.encode(), "p.toml") == PARTY


def test_scores_in_toml_are_asked_about(read):
    text = one('name = "Mira"', "dex = 16", "[[combatant]]", 'name = "Bo"', "dex = 7")
    with pytest.raises(UserError, match="scores, or modifiers"):
        read(text, "p.toml")
    sheets, _ = read(text, "p.toml", answers={"column-dex": "auto"})
    assert [sheet["dex"] for sheet in sheets] == [3, -2]
    assert read(text.replace("7", "2"), "p.toml")[1]["score_for_modifier"]["modifier"] == 3


def test_headings_may_have_spaces_and_ticks_count_as_one():
    party = parse_party(b"Name,Speed Edge,Training,Color\nAna,2,x,Red\n", "p.csv", "cypher")
    ana = {"name": "Ana", "zone": 1, "colour": "#f0403c", "speed_edge": 2, "training": 1}
    assert party == {"rules": "cypher", "combatant": [ana]}


def test_zones_default_to_the_next_free_one_and_hidden_foes_need_none():
    party = parse_party(b"name,zone,hidden\nAna,,\nSpy,,x\nBo,1,\nCy,,\nPet,0,\n", "p.csv")
    assert [sheet.get("zone") for sheet in party["combatant"]] == [2, None, 1, 3, 0]
    assert "rules" not in party


def one(*lines, rules="dnd"):
    return "\n".join([f'rules = "{rules}"', "[[combatant]]", *lines])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (one(rules="dmd"), "system 'dmd'. Did you mean 'dnd'"),
        (one('name = "Ana"', "alret = true"), "Ana: Unknown key 'alret'. Did you mean 'alert'"),
        (one('nmae = "Ana"'), "Did you mean 'name'"),
        (one("dex = 1"), "Combatant 1 has no name"),
        (one('name = "Ana"', "move = 2"), "move is a trait of yze, not of dnd"),
        (one('name = "Ana"', 'side = "red"'), "Which side is “red”"),
        (one('name = "Ana"', 'colour = "gren"'), "Did you mean 'green'"),
        (one('name = "Ana"', "dex = 2.5"), "dex must be a whole number"),
        (one('name = "Ana"', "dex = true"), "dex must be a whole number"),
        (one('name = "Ana"', "bonus_cards = -1"), "from 0 to 20"),
        (one('name = "Ana"', "alert = 2"), "alert must be true or false"),
        (one('name = "Ana"', "dex = −2"), "line 4.*'dex = −2'.*plain minus"),
        (one('name = "Ana"', "[[combatant]]", 'name = "ANA"'), "'ANA' is used twice"),
        ('[[combatants]]\nname = "Ana"', "Did you mean 'combatant'"),
        ('[combatant]\nname = "Ana"', "double brackets"),
        ("[house]\npenalty_keeps_jokers = true", "Did you mean 'penalty_keeps_joker'"),
        ("name,zone\nAna,2\nBo,2", "cannot both have zone 2"),
        ("Name,Dex\n,\n", "nobody in this file"),
        ("dex,alert\n2,x", "no column called name"),
        ("Ana,player\nOrc,foe", "holds sides, not names"),
        ("Name,Dex\nplayer,2\nfoe,1", "holds sides, not names"),
        ("Name,Dex\nAna,2\nMonster;Dex;Qty\nOrc;1;2", "Line 1: .*another separator"),
        ("name,dex,DEX\nAna,2,3", "“dex” is there twice"),
        ("name,dex\nAna,2,3", "Line 2: “3” is in column 3"),
        ("name,dex\n\n,2", "Line 3: This combatant has no name"),
        ("Side,Dex,Alert\nplayer,2,yes", "no column called name"),
        ("Name,Dex\nAna,2\n\nSide,Dex\nfoe,1", "Line 4: .*no column called name"),
        ("Class,Dex,Alert\nRogue,2,yes", "no column called name"),
        ("player,Mira\nfoe,Orc", "holds sides, not names"),
        ("Name,Side\nfoe,Orc", "Which side is “Orc”"),
        ("Name,Dex\nMira,+2\nBo,16", "scores, or modifiers.*Dex score"),
        ("Name,Dex\nZombie,6", "scores, or modifiers"),
        ("Name,Init\nMira,12\nBo,3", "rolls, or modifiers"),
        ('title = "Ours"\nbased_on = "dnd"', "a system, not a party"),
        ('{"Name": "Orc",', "not valid JSON.*line 1"),
        ("creatures:\n - 3: [Goblin", "not valid YAML.*line 2"),
        ("creatures:\n - Orc, Goblin", "“Orc, Goblin” is not a combatant"),
        pytest.param("creatures: &a [*a]", "nested too deeply", id="endless"),
        pytest.param('[{"a":' * 9000, "nested too deeply", id="deep JSON"),
        ("name,rules\nAna,dnd\nBo,age", "“age” here but “dnd” above"),
        ('name,dex\n"Ana,2\nBo,3', "quotes"),
        ("Ana,3\nBo,2", "No header row"),
        ("", "empty"),
        ("PK\x03\x04\x00\x00", "not a text file"),
        pytest.param(one('name = "Ana"', "dex = 0x" + "F" * 5000), "digits", id="huge number"),
        pytest.param("rules = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("name\n" + "\n".join(map(str, range(201))), "200 combatants", id="crowd"),
        pytest.param("name" + ",x" * 200, "200 columns", id="wide"),
        pytest.param("name,hp\n" + ",1\n" * 2001, "2000 rows", id="long"),
        pytest.param("name" + ",x" * 99 + ("\n" + "a," * 99) * 300, "20000 filled", id="full"),
        pytest.param("[house]\n" + "a." * 20_000 + "a = 1", "dotted keys", id="dotted"),
        pytest.param("#" * 1_100_000, "1 MB", id="large"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_cause(text, words):
    with pytest.raises(UserError, match=f"^party: .*{words}") as refusal:
        parse_party(text.encode(), "party")
    assert str(refusal.value).isprintable()


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing.toml"):
        with pytest.raises(UserError, match=f"Cannot read the party file .*{path.name}"):
            read_party(path)


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_has_an_example_that_survives_export(system):
    party = example_party(system) | {"house": {"joker_every_round": True}}
    assert party["rules"] == system
    assert parse_party(to_toml(party).encode(), "p.toml") == party
    assert parse_party(to_csv(party).encode(), "p.csv") == party


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.text("=+-@#/'\",;|\\Zë🐉", min_size=1, max_size=4)
        | st.sampled_from(["Foe", "Monsters", "Total", "Name", "Dex", "None", "'Foe", "sep=;"]),
        min_size=1,
        max_size=4,
        unique=True,
    )
)
def test_names_stay_text_in_an_export_and_come_back_the_same(names):
    sheets = [{"name": name, "zone": at, "dex": 4 * at} for at, name in enumerate(names, 1)]
    party = {"rules": "dnd", "combatant": sheets}
    assert not any(
        row[0].startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(to_csv(party)))
    )
    assert parse_party(to_csv(party).encode(), "p.csv") == party
    assert parse_party(to_toml(party).encode(), "p.toml") == party


def test_portraits_stay_on_the_device():
    party = {"rules": "dnd", "combatant": [{"name": "Ana", "portrait": "abc123"}]}
    assert "abc123" not in to_toml(party) + to_csv(party)


def test_toml_carries_a_gms_own_system_and_the_traits_that_it_lacks():
    ours = {"title": "Ours", "based_on": "d20", "traits": {"luck": {"most": 3}}}
    ana = {"name": "Ana", "zone": 1, "luck": 2, "other_traits": {"dex": 3}}
    party = {"rules": ours, "combatant": [ana, {"name": "Bo", "zone": 2}]}
    assert parse_party(to_toml(party).encode(), "p.toml") == party
    assert parse_party(to_csv(party).encode(), "p.csv", ours)["combatant"][0]["luck"] == 2


def test_csv_carries_a_gms_own_system():
    ours = {"title": 'Zoë’s "name; side" rules', "based_on": "d20", "traits": {"luck": {"most": 3}}}
    sheets = [{"name": "Ana", "zone": 1, "luck": 2}, {"name": "Bo", "zone": 2}]
    party = {"rules": ours, "combatant": sheets}
    assert parse_party(to_csv(party).encode(), "p.csv") == party
    with pytest.raises(UserError, match="rules column is damaged"):
        parse_party(to_csv(party).replace("}}}", "}}").encode(), "p.csv")
