"""A hidden foe shows in no name, zone or mark, and its discarded draw decides nothing."""

import pytest

from tests.rules.helpers import Table, sheet

HIDDEN = {"side": "foe", "hidden": True}


@pytest.mark.parametrize(
    ("type_", "fields"),
    [
        ("add", {"combatants": [{"name": "Foe"}], "renumber": True}),
        ("add", {"combatants": [{"name": "FOE", "zone": 2}]}),
        ("edit", {"name": "Ana", "changes": {"name": "Foe", "zone": 2}}),
        ("see", {"zones": [{"zone": 2, "cards": ["4D"]}]}),
    ],
)
def test_a_hidden_foe_gives_way_in_name_and_zone(type_, fields):
    haunted = Table(Ana="9C", Foe=sheet(zone=2, **HIDDEN)).do(type_, **fields)
    assert haunted.public() == Table(Ana="9C").do(type_, **fields).public()
    assert [who["hidden"] for who in haunted.gm()["combatants"]].count(True) == 1


def test_the_gm_is_told_of_a_hidden_foes_new_name():
    table = Table(Foe=sheet(**HIDDEN)).do("add", combatants=[{"name": "Foe"}], renumber=True)
    assert table.logged == "Joining: Foe. The hidden Foe is now Foe 2"


def test_a_swap_with_a_hidden_neighbour_leaves_no_mark():
    table = Table(Ana="KS", Bo="4D", Lurker=sheet("9H", **HIDDEN)).do("swap", "Bo", other="Lurker")
    assert table.public() == Table(Ana="KS", Bo="4D").public()
    assert "place adjusted" in table.do("swap", "Ana", other="Bo").seat("Ana")["caption"]


def test_a_group_arrives_hidden_and_is_numbered_on():
    table = Table(Ana="9C")
    goblins = [{"name": "Goblin 1", "zone": 2}, {"name": "Goblin 2"}]
    before = table.do("add", combatants=goblins, renumber=True).public()
    assert table.do("add", combatants=goblins, renumber=True, hidden=True).public() == before
    assert table.logged == "Joining: Goblin 3, Goblin 4"


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("Goblin1", "Goblin2"),
        ("ゴブリン1", "ゴブリン2"),
        ("Imp 09", "Imp 10"),
        ("Imp-01", "Imp-02"),
        ("Rat #1", "Rat #2"),
        ("Rat (1)", "Rat (2)"),
        ("Rat A", "Rat B"),
        ("12", "12 2"),
    ],
)
def test_a_number_counts_on_as_it_was_written(name, second):
    table = Table(**{name: ""}).do("add", combatants=[{"name": name}], renumber=True)
    assert table.logged == f"Joining: {second}"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("system", "cards"), [("dnd", "8S 3S KH 5H"), ("d20", "8 3 20 5")])
def test_a_typed_card_says_whether_a_hidden_arrival_is_late(seed, system, cards):
    ana, bo, passed, to_come = cards.split()
    for card, turns in ((passed, ["Bo"]), (to_come, ["Lurker", "Bo"])):
        table = Table(system, seed=seed, Ana=ana, Bo=bo).do("next").join("Lurker", card, **HIDDEN)
        assert table.rest_of_round() == turns


def test_a_typed_card_takes_away_a_drawn_jokers_second_turn():
    tables = (Table("chaos-2", seed=seed, Ana="5S", Lurker=sheet(**HIDDEN)) for seed in range(999))
    lucky = next(table for table in tables if table.hand("Lurker").joker)
    assert lucky.deal(Lurker="9H").rest_of_round() == ["Ana", "Lurker"]


def test_a_typed_card_beats_one_drawn_for_a_revealed_foe_and_the_table_is_told():
    table = Table(Ana="", Lurker=sheet(**HIDDEN)).do("reveal", "Lurker")
    drawn = table.hand("Lurker").card
    table.do("set_card", "Ana", card=drawn)
    assert table.hand("Lurker").card not in (None, drawn)
    assert any(line.startswith("Lurker: Cardmat drew again") for line in table.coach())


def test_a_hidden_foe_stays_when_the_fight_ends():
    table = Table(Ana="9C", Orc=sheet("4D", side="foe"), Lurker=sheet(**HIDDEN))
    shown = table.do("new_round").do("end_fight").public()
    assert (shown["phase"], shown["resting"], shown["round"]) == ("empty", True, 1)
    assert [who["name"] for who in table.gm()["combatants"]] == ["Ana", "Lurker"]
    shown = table.see({1: "KS", 2: "3D"}).public()
    assert (shown["resting"], table.order) == (False, ["Ana", "Foe 2"])


@pytest.mark.parametrize("how", ["reveal", "act_now", "free_action", "spend_turn"])
@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Wolf"] * 3, ["Wolf", "Wolf 2", "Wolf 3"]),
        (["Wolf 1", "Wolf 2", "Wolf 3"], ["Wolf", "Wolf 2", "Wolf 3"]),
        (["Imp-01", "Imp-02", "Imp-03"], ["Imp", "Imp-02", "Imp-03"]),
        (["Rat A", "Rat B", "Rat C"], ["Rat", "Rat B", "Rat C"]),
        (["Guard (I)", "Guard (II)", "Guard (III)"], ["Guard", "Guard (II)", "Guard (III)"]),
    ],
)
def test_a_foe_takes_its_public_name_when_it_is_revealed(how, typed, shown):
    foes = [{"name": name, "side": "foe"} for name in typed]
    table = Table(Ana="9C").do("add", combatants=foes, renumber=True, hidden=True)
    last, *others = (who.id for who in table.fight.combatants[:0:-1])
    table.do(how, last)
    for each in others:
        table.do("reveal", each)
    assert [table.fight.named(each).name for each in (last, *others)] == shown


@pytest.mark.parametrize(
    "gone", [{"type_": "remove"}, {"type_": "edit", "changes": {"name": "Alpha"}}]
)
def test_a_number_that_the_gm_typed_says_nothing_of_one_that_has_gone(gone):
    table = Table(**{"Wolf 1": sheet(**HIDDEN), "Wolf 2": sheet(**HIDDEN)})
    table.do(name="Wolf 1", **gone).do("edit", "Wolf 2", changes={"name": "Wolf 2", "hidden": 0})
    assert [who["name"] for who in table.public()["combatants"]] == ["Wolf"]


def test_it_counts_on_from_those_in_sight():
    foes = {"Wolf 1": sheet(side="foe"), "Wolf 2": sheet(**HIDDEN), "Wolf 3": sheet(**HIDDEN)}
    shown = Table(**foes).do("reveal", "Wolf 3").public()
    assert [who["name"] for who in shown["combatants"]] == ["Wolf 1", "Wolf 2"]


def test_it_says_nothing_of_one_that_has_left_and_keeps_a_number_of_its_own():
    foes = [{"name": name} for name in ("Wolf", "Wolf", "Unit 7")]
    table = Table().do("add", combatants=foes, renumber=True, hidden=True).do("remove", "Wolf")
    table.do("reveal", "Wolf 2").do("reveal", "Unit 7")
    assert [who["name"] for who in table.public()["combatants"]] == ["Wolf", "Unit 7"]


def test_the_gm_alone_is_told_to_shuffle_after_a_hidden_foes_joker():
    table = Table(Ana="9C", Lurker=sheet("RJ", **HIDDEN)).do("new_round")
    assert table.gm()["coach"][0]["text"] == "Shuffle first: a Joker was dealt"
    assert table.public() == Table(Ana="9C").do("new_round").public()
    assert "Shuffle first" not in str(table.do("shuffled").gm()["coach"])


def test_a_secret_effect_stays_secret_when_it_is_renewed():
    table = Table(Ana="9C").do("add_effect", "Ana", label="Charmed", rounds=1, secret=True)
    assert (
        table.do("add_effect", "Ana", label="charmed", rounds=3).public()
        == Table(Ana="9C").public()
    )
    assert [effect["rounds"] for effect in table.seat("Ana")["effects"]] == [3]
    table.do("add_effect", "Ana", label="Charmed", secret=False)
    assert table.public()["combatants"][0]["effects"]
