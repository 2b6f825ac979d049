"""Ids, of combatants and of systems."""

from dataclasses import replace

import pytest

from firmware_host import rules, view
from firmware_host.rules import Fight, find_system
from firmware_host.wording import Term
from tests.rules.helpers import Table, sheet


def ids(shown):
    return {who["name"]: who["id"] for who in shown["combatants"]}


def test_an_id_is_the_same_in_both_views_and_outlasts_a_rename_a_fight_and_a_restart():
    table = Table(Ana="KS", Bo="9H")
    ana, bo = ids(table.public()).values()
    table.do("edit", ana, changes={"name": "Mira"}).do("edit", bo, changes={"name": "Ana"})
    table.fight = Fight.from_json(table.do("end_fight").fight.to_json())
    assert ids(table.gm()) == ids(table.public()) == {"Mira": ana, "Ana": bo}


def test_every_button_carries_an_id():
    shown = Table("swade", Ana="KS", Bo="9H").gm()
    for who in shown["combatants"]:
        assert {button["command"]["name"] for button in who["actions"]} == {who["id"]}


def test_a_newcomer_never_gets_an_old_id():
    table = Table(Ana="")
    start, seen = table.fight, [table.seat("Ana")["id"]]
    seen.append(table.join("Bo").seat("Bo")["id"])
    seen.append(table.do("remove", "Bo").join("Bo").seat("Bo")["id"])
    seen.append(table.do("set_party", party={"combatant": [{"name": "Bo"}]}).seat("Bo")["id"])
    table.fight = start.salted("as after an Undo")
    seen.append(table.join("Bo").seat("Bo")["id"])
    assert len(set(seen)) == 5
    table.refuses("no longer in the fight", "hold", seen[1])


def test_a_hidden_foe_changes_no_id_in_the_open():
    haunted = Table(Ana="", Lurker=sheet(side="foe", hidden=True)).join("Bo")
    assert ids(haunted.public()) == ids(Table(Ana="").join("Bo").public())


def test_a_seat_is_known_by_how_it_was_made_and_not_by_its_name():
    table = Table(**{"Seat 1": "KS"})
    table.fight = replace(table.fight, language="xx")
    table.see({2: "9H"}).do("reseat", zones={"Seat 1": 4, "Seat 2": 5})
    assert table.order == ["Seat 1", "Seat 5"]


def test_an_effect_follows_the_one_on_whose_turn_it_counts():
    table = Table(Ana="KS", Bo="9H").do("add_effect", "Bo", label="Hex", rounds=1, counts_on="Ana")
    table.do("edit", "Ana", changes={"name": "Mira"})
    assert table.fight.named("Bo").effects[0].counts_on == "Mira"


@pytest.mark.parametrize("change", [{"title": "Friday"}, {"counters": {"luck": {}}}])
def test_a_system_keeps_its_id_and_the_round_through_a_change_that_is_not_about_the_deal(change):
    ours = {"id": "s1", "title": "Monday", "based_on": "dnd"}
    table = Table(ours, Ana="KS", Bo="9H").do("next").do("set_rules", rules=ours | change)
    assert (table.public()["system_id"], table.now) == ("s1", "Ana")
    assert table.do("set_rules", rules=ours | {"first": "lowest"}).now == ""


def test_shipped_texts_have_translations_and_a_groups_own_have_none():
    ours = {"based_on": "swade", "traits": {"lucky": {"cards": 1}}, "conditions": ["Shaken", "Wet"]}
    fight = rules.add(rules.set_rules(Fight(), ours), {"name": "Ana"})
    shown = view.gm(rules.add_effect(fight, "Ana", "Quick"), view.Status())
    labels = {trait["key"]: trait["label"] for trait in shown["traits"]}
    assert (labels["lucky"], labels["quick"]) == ("Lucky", Term("Quick"))
    assert [each["label"] for each in shown["conditions"]] == [
        Term.among("Shaken", fight.system.terms),
        "Wet",
    ]
    assert shown["combatants"][0]["effects"][0]["label"] == "Quick"
    assert find_system(ours).terms <= set(rules.shipped_texts())
