"""Counters, the members of a group, notes and concentration."""

import json

import pytest

from firmware_host import rules
from firmware_host.commands import BadCommandError
from firmware_host.rules import Fight
from tests.rules.helpers import Table, sheet


@pytest.fixture
def table():
    return Table(
        Mira=sheet("KS", counters={"hp": 20}),
        Orc=sheet("9H", side="foe", counters={"hp": 15}, note="AC 13"),
        Rats=sheet("4D", side="foe", count=3, counters={"hp": 4}),
    )


def hurt(table, name, amount, **fields):
    return table.do("set_counter", name, counter="hp", change=-amount, **fields)


def value(table, name, key="hp"):
    return table.seat(name)["counters"][key]["value"]


def effects(table):
    return [(who["name"], e["label"]) for who in table.gm()["combatants"] for e in who["effects"]]


def test_damage_and_healing_stop_at_either_end(table):
    assert hurt(table, "Mira", 7).logged == "Mira: Hit points 20 → 13"
    assert hurt(table, "Mira", -30).seat("Mira")["counters"] == {"hp": {"value": 20, "most": 20}}
    assert value(hurt(table, "Mira", 99), "Mira") == 0


def test_a_foe_at_its_end_is_out_until_it_is_healed(table):
    assert hurt(table.do("next").do("next"), "Orc", 15).now == "Rats"
    assert table.logged == "Orc: Hit points 15 → 0; Orc: out"
    assert hurt(table, "Orc", -1).seat("Orc")["condition"] == "up"


def test_a_foe_whom_the_gm_kept_up_falls_at_the_next_blow(table):
    hurt(table, "Orc", 15).do("mark", "Orc", condition="up")
    assert hurt(table, "Orc", 1).seat("Orc")["condition"] == "out"


def test_a_player_at_the_end_is_only_offered_as_down(table):
    (offer,) = hurt(table, "Mira", 25).gm()["offers"]
    assert (offer["label"], table.seat("Mira")["condition"]) == ("Mark Mira down", "up")
    assert table.do("mark", "Mira", condition=offer["command"]["condition"]).gm()["offers"] == []


def test_a_foes_counters_and_every_note_are_never_public(table):
    before = table.public()
    hurt(hurt(table, "Orc", 3), "Rats", 1, member=2).do("edit", "Mira", changes={"note": "cursed"})
    assert table.public() == before
    assert [who["counters"] for who in before["combatants"]][1:] == [{}, {}]
    assert "AC 13" in json.dumps(table.gm())
    assert "AC 13" not in json.dumps(before)


def test_each_of_a_group_falls_on_its_own(table):
    hurt(table, "Rats", 4, member=2).do("add_effect", "Rats", label="Prone", member=3)
    members = [(m["standing"], len(m["effects"])) for m in table.seat("Rats")["members"]]
    assert members == [(True, 0), (False, 0), (True, 1)]
    assert table.public()["combatants"][2]["count"] == 2
    assert hurt(table, "Rats", 9).seat("Rats")["count"] == 1
    assert table.do("mark", "Rats", condition="out", member=3).order == ["Mira", "Orc"]
    assert hurt(table, "Rats", -1, member=1).order == ["Mira", "Orc", "Rats"]


def test_one_blow_may_land_on_several(table):
    targets = [{"name": "Orc"}, {"name": "Rats", "member": 1}, {"name": "rats", "member": 3}]
    table.do("set_counter", targets=targets, counter="HP", change=-4)
    assert (value(table, "Orc"), table.seat("Rats")["count"]) == (11, 1)


def test_temporary_hit_points_go_first(table):
    hurt(table.do("set_counter", "Mira", counter="temp_hp", value=5), "Mira", 8)
    assert (value(table, "Mira", "temp_hp"), value(table, "Mira")) == (0, 17)


def test_the_partys_counters_outlast_the_fight_until_it_rests(table):
    hurt(hurt(table, "Mira", 20), "Orc", 5).do("new_fight")
    assert (value(table, "Mira"), value(table, "Orc")) == (0, 15)
    table.do("end_fight").do("mark", "Mira", condition="down")
    assert "Rest the party" in [button["label"] for button in table.gm()["actions"]]
    assert (value(table.do("rest"), "Mira"), table.seat("Mira")["condition"]) == (20, "up")


def test_a_sheet_changes_one_counter_at_a_time_and_keeps_the_damage(table):
    hurt(table, "Mira", 5).do("edit", "Mira", changes={"counters": {"exhaustion": 0}})
    counters = table.do("edit", "Mira", changes={"counters": {"hp": 30}}).seat("Mira")["counters"]
    assert counters == {"hp": {"value": 25, "most": 30}, "exhaustion": {"value": 0, "most": 6}}
    table.do("edit", "Mira", changes={"counters": {"hp": None}})
    assert table.seat("Mira")["sheet"]["counters"] == {"exhaustion": 6}


def test_counters_survive_other_rules():
    ours = {"based_on": "dnd", "counters": {"luck": {}}}
    fight = rules.add(
        rules.set_rules(Fight(), ours), {"name": "Ana", "counters": {"luck": 3, "hp": 9}}
    )
    elsewhere = rules.set_party(Fight(), rules.party_of(rules.set_rules(fight, "swade")))
    assert rules.party_of(rules.set_rules(elsewhere, ours)) == rules.party_of(fight)


def test_wounds_count_up():
    table = Table("swade", Ogre=sheet("9H", side="foe", counters={"wounds": 3}), Ana="KS")
    table.do("set_counter", "Ogre", counter="wounds", change=2)
    assert table.seat("Ogre")["counters"] == {"wounds": {"value": 2, "most": 3}}
    assert table.do("set_counter", "Ogre", counter="wounds", change=1).order == ["Ana"]


def test_bennies_follow_jokers_and_redraws():
    bennies = {"counters": {"bennies": 1}}
    table = Table(
        "swade",
        Ana=sheet("RJ", **bennies),
        Bo=sheet("4H", **bennies),
        Orc=sheet("9H", side="foe", **bennies),
    )

    def all_three():
        return [value(table, name, "bennies") for name in ("Ana", "Bo", "Orc")]

    assert all_three() == [2, 2, 1]
    table.do("set_card", "Ana", card="KS").do("benny", "Bo", card="5H")
    assert all_three() == [1, 0, 1]
    table.refuses("no Benny is left", "benny", "Bo")
    table.do("set_card", "Orc", card="BJ").do("new_round")
    assert all_three() == [1, 0, 2]


@pytest.mark.parametrize("leaving", [{"type_": "remove"}, {"type_": "mark", "condition": "out"}])
def test_a_jokers_benny_is_earned_once_and_stays(leaving):
    broke = {"counters": {"bennies": 0}}
    table = Table("swade", Ana=sheet("RJ", **broke), Bo=sheet("4H", **broke)).do("benny", "Ana")
    assert value(table.deal(Ana="2S"), "Ana", "bennies") == 0
    assert value(table.do(name="Ana", **leaving), "Bo", "bennies") == 1


@pytest.mark.parametrize(
    ("words", "name", "fields"),
    [
        ("Unknown counter 'hpp'. Did you mean 'hp'", "Mira", {"counter": "hpp", "value": 1}),
        ("no member 4. They count from 1 to 3", "Rats", {"value": 1, "member": 4}),
        ("no member 0", "Rats", {"value": 1, "member": 0}),
        ("no member 2", "Mira", {"value": 1, "member": 2}),
        ("Hit points must be a whole number from 0 to 20", "Mira", {"value": 21}),
        ("from -9999 to 9999", "Mira", {"change": 10**9}),
        ("exactly one of value and change", "Mira", {}),
        ("exactly one of value and change", "Mira", {"value": 1, "change": 1}),
        ("the sheet has no Hit points", "Bo", {"change": -1}),
    ],
)
def test_a_bad_count_is_refused_with_its_cause(table, words, name, fields):
    table.join("Bo").refuses(words, "set_counter", name, **{"counter": "hp", **fields})


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("Unknown counter 'hitpoints'", {"counters": {"hitpoints": 4}}),
        ("hp must be a whole number from 1 to 9999", {"counters": {"hp": 10_000}}),
        ("counters must be a table", {"counters": 4}),
        ("note may be 1000 characters", {"note": "x" * 1001}),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(table, words, changes):
    table.refuses(f"Mira: {words}", "edit", "Mira", changes=changes)


def test_an_effect_is_for_someone(table):
    with pytest.raises(BadCommandError, match="exactly one of name, names and targets"):
        table.do("add_effect", label="Bless")


def test_concentration_ends_on_all_at_once(table):
    table.do("add_effect", names=["Orc", "Rats"], label="Bane", rounds=9, concentration="Mira")
    assert table.logged == "Orc, Rats: Bane, 9 rounds, while Mira concentrates"
    table.do("add_effect", "Orc", label="Prone")
    assert table.seat("Mira")["concentrating"] == ["Bane"]
    assert effects(table.do("end_concentration", "Mira")) == [("Orc", "Prone")]
    table.refuses("not concentrating", "end_concentration", "Mira")


def test_damage_to_a_caster_reminds_the_gm_alone(table):
    hurt(table.do("add_effect", "Mira", label="Hex", concentration="Orc"), "Orc", 6)
    assert table.gm()["coach"][0]["text"] == "Orc: 6 damage. Check concentration on Hex"
    assert table.coach() == table.do("next").gm()["coach"] == []


@pytest.mark.parametrize(
    "command",
    [
        {"type_": "mark", "name": "Orc", "condition": "down"},
        {"type_": "set_counter", "name": "Orc", "counter": "hp", "value": 0},
        {"type_": "remove", "name": "Orc"},
        {"type_": "end_fight"},
    ],
)
def test_concentration_ends_with_its_caster(table, command):
    assert (
        effects(table.do("add_effect", "Mira", label="Hex", concentration="Orc").do(**command))
        == []
    )


@pytest.mark.parametrize("ending", ["end_fight", "new_fight"])
def test_the_partys_endless_effects_outlast_the_fight(table, ending):
    table.do("add_effect", names=["Mira", "Orc"], label="Cursed")
    table.do("add_effect", "Mira", label="Bless", rounds=9)
    assert effects(table.do(ending)) == [("Mira", "Cursed")]


def test_the_quick_list_is_the_systems_own():
    def listed(system):
        return [each["label"] for each in Table(system).gm()["conditions"]]

    assert (len(listed("dnd")), listed("swade")[0]) == (15, "Shaken")
