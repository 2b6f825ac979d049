"""Preparing away from the table, as a program does it."""

import pytest

from firmware_host.parties import parse_party
from tests.service.helpers import TRIO, serving

COMMANDS = "/api/gm/commands"
GOBLINS = {"combatant": [{"name": "Goblin 1", "dex": 2}, {"name": "Goblin 2"}]}
OURS = {"title": "Ours", "based_on": "dnd", "first": "lowest"}


@pytest.fixture
def gm():
    with serving(party=TRIO) as client:
        yield client


def names(state):
    return [who["name"] for who in state["combatants"]]


def saved(gm, kind, name):
    return gm.get(f"/api/gm/library/{kind}?name={name}").json


def refusal(gm, type_, **fields):
    answer = gm.post(COMMANDS, {"type": type_, **fields})
    assert answer.status in (400, 409)
    return answer.json["error"]


def upload(gm, route, text, filename="sheet.csv", encoding="utf-8"):
    headers = {"Content-Type": "application/octet-stream"}
    return gm.post(f"/api/gm/{route}?filename={filename}", text.encode(encoding), headers)


def begin(gm):
    gm.do("deal_for_me")
    return gm.do("next")


def test_a_saved_party_offers_the_colours_in_the_tables_own_order(gm):
    gm.do("save_party", name="Ours")
    assert list(saved(gm, "party", "Ours")["colours"]) == list(gm.table.gm["colours"])


def test_preparing_leaves_the_fight_and_the_players_view_alone(gm):
    before, public = begin(gm), gm.get("/api/state").body
    gm.do("put_saved", kind="group", name="Cave", party=GOBLINS)
    for change in (
        {"type": "add", "combatants": [{"name": "Troll", "side": "foe"}]},
        {"type": "edit", "name": "Goblin 1", "changes": {"count": 12}},
        {"type": "remove", "name": "Goblin 2"},
    ):
        gm.do("edit_saved", kind="group", name="Cave", change=change)
    gm.do("copy_saved", kind="group", name="Cave", to="Lair")
    after = gm.do("rename_saved", kind="group", name="Cave", to="CAVE")

    listed = [(each["name"], each["about"]) for each in after["setup"]["library"]["group"]]
    assert listed == [("CAVE", "Goblin 1 ×12, Troll"), ("Lair", "Goblin 1 ×12, Troll")]
    assert {who["side"] for who in saved(gm, "group", "Lair")["combatants"]} == {"foe"}
    assert (after["revision"], gm.get("/api/state").body) == (before["revision"], public)


def test_an_edit_finds_its_member_after_another_device_has_removed_one(gm):
    def change(**change):
        return {"kind": "group", "name": "Cave", "change": change}

    gm.do("put_saved", kind="group", name="Cave", party=GOBLINS)
    first, second = (who["id"] for who in saved(gm, "group", "Cave")["combatants"])
    gm.do("edit_saved", **change(type="remove", name=first))
    gm.do("edit_saved", **change(type="edit", name=second, changes={"name": "Boss"}))
    refusal(gm, "edit_saved", **change(type="remove", name=first))
    assert names(saved(gm, "group", "Cave")) == ["Boss"]


def test_only_the_sheets_of_something_saved_can_be_edited(gm):
    gm.do("save_party", name="Tuesday")
    refusal(gm, "edit_saved", kind="party", name="Tuesday", change={"type": "next"})
    rename = {"type": "edit", "name": "Ana", "changes": {"name": "BO"}}
    assert "used twice" in refusal(gm, "edit_saved", kind="party", name="Tuesday", change=rename)
    assert names(saved(gm, "party", "Tuesday")) == ["Ana", "Bo"]


@pytest.mark.parametrize("name", ["Tuesday", "TUESDAY", " tuesday "])
def test_a_name_in_use_is_refused_in_any_letter_case(gm, name):
    gm.do("save_party", name="Tuesday")
    gm.do("save_party", name="Friday")
    gm.do("save_group", name="Tuesday", combatants=["Orc"])
    gm.do("remove", name="Bo")
    for type_, fields in {
        "save_party": {"name": name, "replace": False},
        "save_group": {"name": name, "replace": False, "combatants": ["Ana"]},
        "put_saved": {"kind": "party", "name": name},
        "copy_saved": {"kind": "party", "name": "Friday", "to": name},
        "rename_saved": {"kind": "party", "name": "Friday", "to": name},
    }.items():
        assert "'Tuesday' is saved already" in refusal(gm, type_, **fields)
    assert names(saved(gm, "party", "Tuesday")) == ["Ana", "Bo"]


def test_a_program_that_saves_again_overwrites(gm):
    gm.do("save_party", name="Tuesday")
    gm.do("remove", name="Bo")
    assert gm.do("save_party", name="Tuesday")["setup"]["parties"] == ["Tuesday"]
    assert names(saved(gm, "party", "Tuesday")) == ["Ana"]


def test_mistakes_are_refused_in_plain_words(gm):
    nobody = refusal(gm, "save_group", name="Cave", combatants=[])
    assert nobody == "Nobody is in that group. Choose at least one."
    too_long = refusal(gm, "save_party", name="x" * 61)
    assert too_long == "That name is too long. Keep it to 60 characters."
    gm.do("put_saved", kind="party", name="Friday")
    assert refusal(gm, "load_party", name="Friday").startswith("Nobody is in Friday.")
    assert gm.get("/api/gm/library/party?name=Monday").status == 404


def test_traits_outlast_being_saved_under_other_rules(gm):
    for name in ("Ana", "Orc"):
        gm.do("edit", name=name, changes={"dex": 3, "alert": True})
    gm.do("set_rules", rules="d20")
    gm.do("save_party", name="Tuesday")
    gm.do("save_group", name="Cave", combatants=["Orc"])
    gm.do("load_party", name="Tuesday")
    gm.do("bring_group", name="Cave")
    ana, _, orc = gm.do("set_rules", rules="dnd")["combatants"]
    assert [(who["sheet"]["dex"], who["sheet"]["alert"]) for who in (ana, orc)] == [(3, True)] * 2


def test_a_group_brought_in_twice_counts_on(gm):
    gm.do("put_saved", kind="group", name="Cave", party=GOBLINS)
    gm.do("bring_group", name="Cave")
    assert names(gm.do("bring_group", name="Cave"))[3:] == [f"Goblin {n}" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("command", ["bring_group", "start_encounter"])
def test_a_group_that_comes_hidden_changes_no_public_byte(gm, command):
    gm.do("put_saved", kind="group", name="Cave", party=GOBLINS)
    gm.do("remove", name="Orc")
    gm.do("set_card", name="Ana", card="KS")
    public = gm.get("/api/state").body
    assert names(gm.do(command, name="Cave", hidden=True))[2:] == ["Goblin 1", "Goblin 2"]
    assert gm.get("/api/state").body == public


def test_an_encounter_takes_the_place_of_the_last_in_one_step(gm):
    gm.do("put_saved", kind="group", name="Cave", party=GOBLINS)
    gm.do("add", combatants=[{"name": "Spy", "side": "foe", "hidden": True}])
    begin(gm)
    before = gm.do("new_round")
    started = gm.do("start_encounter", name="Cave")
    assert (names(started), started["round"]) == (["Ana", "Bo", "Goblin 1", "Goblin 2"], 1)
    assert [who["zone"] for who in started["combatants"]] == [1, 2, 3, 4]
    assert gm.do("undo")["combatants"] == before["combatants"]


def test_a_file_of_foes_joins_the_fight(gm):
    before = begin(gm)
    after = upload(gm, "party", "Name,Side,Size\nOrc,foe,M\nWolf,foe,S").json
    assert (names(after), after["up"]) == (["Ana", "Bo", "Orc", "Orc 2", "Wolf"], before["up"])
    assert [notice["code"] for notice in after["notices"]] == ["columns_skipped"]


@pytest.mark.parametrize(("text", "filename"), [("name,dex\n", "a.csv"), ('rules="d20"', "a.toml")])
def test_a_file_of_nobody_changes_nothing(gm, text, filename):
    assert "nobody" in upload(gm, "party", text, filename).json["error"].lower()
    assert names(gm.gm_state()) == ["Ana", "Bo", "Orc"]


def test_portraits_stay_with_their_names(gm):
    gm.do("edit", name="Bo", changes={"portrait": "bo"})
    gm.do("save_party", name="Tuesday")
    gm.do("remove", name="Bo")
    gm.do("edit", name="Ana", changes={"portrait": "ana"})
    seated = upload(gm, "party", "name\nCy\nBo\nANA").json["combatants"]
    assert [who["portrait"] for who in seated] == [None, "bo", "ana"]


def test_a_file_is_read_without_being_seated(gm):
    read = upload(gm, "library/read-party", "name\nИван\n", encoding="cp1251").json
    assert (read["kind"], read["party"]["combatant"][0]["name"]) == ("party", "Иван")
    assert "Windows-1251" in read["notices"][0]["text"]
    assert names(gm.gm_state()) == ["Ana", "Bo", "Orc"]


@pytest.mark.parametrize("suffix", ["toml", "csv"])
def test_something_saved_is_exported_under_its_name(gm, suffix):
    gm.do("put_saved", kind="group", name="Zoë/cave", party=GOBLINS)
    file = gm.get(f"/api/gm/library/group.{suffix}?name=Zo%C3%AB%2Fcave")
    assert f"Zo%C3%AB%2Fcave.{suffix}" in file.headers["Content-Disposition"]
    first = parse_party(file.body, f"a.{suffix}")["combatant"][0]
    assert first == {"name": "Goblin 1", "side": "foe", "zone": 1, "dex": 2}


def test_a_system_is_kept_and_its_changes_reach_the_parties_that_use_it(gm):
    gm.do("save_system", system=OURS)
    gm.do("set_rules", rules=saved(gm, "system", "Ours"))
    gm.do("save_party", name="Tuesday")
    changed = OURS | {"ace": "high"}
    assert "saved already" in refusal(gm, "save_system", system=changed)
    gm.do("save_system", system=changed, replace=True)
    assert gm.do("delete_system", name="Ours")["setup"]["library"]["system"] == []

    gm.do("load_party", name="Tuesday")
    gm.do("set_card", name="Ana", card="AS")
    assert gm.do("set_card", name="Bo", card="KS")["order"] == [["Bo"], ["Ana"]]


@pytest.mark.parametrize("way", ["rename_saved", "save_system"])
def test_a_renamed_system_is_the_same_system_for_its_parties_and_the_table(gm, way):
    gm.do("set_rules", rules=OURS)
    setup = gm.do("save_system", system=OURS)["setup"]
    gm.do("save_party", name="Tuesday")
    before = begin(gm)
    fields = {
        "rename_saved": {"kind": "system", "name": "Ours", "to": "Mine"},
        "save_system": {"id": setup["system"], "system": OURS | {"title": "Mine"}},
    }
    after = gm.do(way, **fields[way])
    assert after["setup"]["systems"] == [{"id": setup["system"], "name": "Mine"}]
    assert after["setup"]["deleted"] == []
    assert (after["title"], after["now"]) == ("Mine", before["now"])
    assert saved(gm, "party", "Tuesday")["title"] == "Mine"


def test_another_system_of_the_same_title_is_not_taken_for_the_saved_one(gm):
    gm.do("save_system", system=OURS)
    assert gm.do("set_rules", rules=OURS | {"first": "highest"})["setup"]["system"] is None
    copied = gm.do("copy_saved", kind="system", name="Ours", to="Theirs")["setup"]["systems"]
    assert len({each["id"] for each in copied}) == 2
    assert saved(gm, "system", "Theirs")["title"] == "Theirs"


def test_a_system_comes_back_from_its_export_and_a_bad_one_is_refused(gm):
    gm.do("save_system", system=OURS)
    text = gm.get("/api/gm/library/system.toml?name=Ours").body.decode()
    assert upload(gm, "library/read-system", text, "ours.toml").json.items() >= OURS.items()
    assert upload(gm, "library/read-system", 'based_on = "dmd"', "ours.toml").status == 400
    assert "lowest" in refusal(gm, "save_system", system=OURS | {"first": "lowets"})


def test_the_names_that_cardmat_gives_are_in_the_readers_language():
    with serving(party=TRIO) as gm:

        def in_german(kind, /, **fields):
            command = {"type": kind, **fields}
            return gm.post("/api/gm/commands", command, {"Accept-Language": "de"}).json["setup"]

        setup = in_german("new_campaign", name="Freitag")
        assert (setup["campaigns"], setup["decks"]) == (
            ["Freitag", "Meine Kampagne"],
            ["Mein Deck"],
        )
        assert in_german("delete_campaign", name="Meine Kampagne")["campaigns"] == ["Freitag"]
        gm.do("new_campaign", name="My campaign")
        gm.do("set_language", language="de")
        setup = in_german("restore_deleted", kind="campaign", name="Meine Kampagne")
        assert "Meine Kampagne (zurückgeholt)" in setup["campaigns"]


def test_a_file_of_allies_may_act_with_someone_at_the_table():
    file, octets = (
        b"Name,Side,Acts with\nOwl,ally,ana",
        {"Content-Type": "application/octet-stream"},
    )
    with serving(party=TRIO) as gm:
        read = gm.post("/api/gm/library/read-party?filename=pets.csv", file, octets).json
        gm.do("put_saved", kind=read["kind"], name="Pets", party=read["party"])
        seated = gm.post("/api/gm/party?filename=pets.csv", file, octets).json["combatants"]
        assert [who["acts_with"] for who in seated] == [None, None, None, "Ana"]
        refused = gm.post("/api/gm/party?filename=p.csv", file + b"\nCy,player", octets)
        assert (refused.status, "'ana'" in refused.json["error"]) == (400, True)
