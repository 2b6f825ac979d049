"""Those who act with another, and those whose place is fixed. Neither takes a card."""

import pytest

from tests.rules.helpers import Table, sheet

WOLF = sheet(side="ally", acts_with="Mira")


@pytest.fixture
def table():
    return Table(Wolf=WOLF, Ana="KS", Mira="9H", Orc="4D")


def test_a_summons_shares_the_slot_and_needs_no_card_zone_or_lock_in(table):
    assert (table.order, table.seat("Wolf")["zone"]) == (["Ana", "Mira+Wolf", "Orc"], None)
    assert (table.next(2), table.public()["banner"], table.public()["lock_in"]) == (
        "Mira+Wolf",
        "",
        None,
    )
    assert table.do("end_turn", "Mira").now == "Wolf"
    assert table.do("new_round").public()["waiting"] == {"Ana": 1, "Mira": 1, "Orc": 1}
    table.refuses("act with Mira", "add_card", "Wolf", card="2S")


def test_it_goes_wherever_its_owner_does(table):
    assert table.do("swap", "Mira", other="Ana").order == ["Mira+Wolf", "Ana", "Orc"]
    assert table.do("hold", "Mira").rest_of_round() == ["Orc", "Mira+Wolf"]
    table.deal(Ana="2S", Mira="RJ", Orc="3S").do("next")
    assert (table.do("step_in").now, table.rest_of_round()) == ("Mira+Wolf", ["Orc", "Ana"])


def test_it_acts_once_however_many_turns_its_owner_has():
    table = Table(Mira=sheet("KS 2H", turns=2), Wolf=WOLF, Orc="4D")
    assert table.rest_of_round() == ["Mira+Wolf", "Orc", "Mira"]


@pytest.mark.parametrize("leaving", [{"type_": "remove"}, {"type_": "mark", "condition": "out"}])
@pytest.mark.parametrize(("system", "cards"), [("dnd", "KS 9H 4D"), ("d20", "18 9 4")])
def test_without_its_owner_it_keeps_a_turn_of_its_own(system, cards, leaving):
    table = Table(
        system, Wolf=WOLF, **dict(zip(("Ana", "Mira", "Orc"), cards.split(), strict=True))
    )
    assert table.do("next").do(name="Mira", **leaving).rest_of_round() == ["Wolf", "Orc"]
    assert "Wolf" in (table if table.fight.shown else table.do("deal_for_me")).order


def test_it_has_one_turn_though_its_owner_falls_and_rises(table):
    table.next(3)
    table.do("mark", "Mira", condition="out").do("mark", "Mira", condition="up")
    assert (table.order, table.rest_of_round()) == (["Ana", "Mira+Wolf", "Orc"], [])


def test_one_summoned_on_its_owners_turn_acts_next(table):
    table.next(2)
    assert table.join("Imp", acts_with="Mira").rest_of_round() == ["Imp", "Orc"]


def test_a_second_rider_brings_its_own_mount():
    pair = [{"name": "Warg", "acts_with": "Rider"}, {"name": "Rider"}]
    table = Table().do("add", combatants=pair).do("add", combatants=pair, renumber=True)
    assert table.deal(**{"Rider": "4D", "Rider 2": "9H"}).order == ["Rider 2+Warg 2", "Rider+Warg"]


def test_a_hidden_owner_is_not_given_away():
    table = Table(Ana="KS", Mira=sheet(side="foe", hidden=True), Wolf=WOLF)
    assert "Mira" not in str(table.public())
    assert "Mira+Wolf" in table.do("reveal", "Mira").do("set_card", "Mira", card="2S").order


def test_a_circle_or_a_stranger_is_refused(table):
    table.refuses(
        "circle of acts_with: Mira and Wolf", "edit", "Mira", changes={"acts_with": "Wolf"}
    )
    table.refuses("circle", "edit", "Ana", changes={"acts_with": "ana"})
    table.refuses("Did you mean 'Mira'", "add", combatants=[{"name": "Imp", "acts_with": "Mria"}])


@pytest.mark.parametrize(
    ("system", "place", "hands", "order"),
    [
        ("d20", 20, ("20", "19"), "Ana Lair Bo"),
        ("dnd", 9, ("9C", "8S"), "Ana Lair Bo"),
        ("dragonbane", 5, ("5C", "6S"), "Ana Lair Bo"),
        ("chaos-2", 5, ("5C", "6S"), "Ana Lair Bo"),
        ("swade", "first", ("AS", "2C"), "Lair Ana Bo"),
        ("swade", "Last", ("AS", "2C"), "Ana Bo Lair"),
    ],
)
def test_a_fixed_place_takes_no_card_and_loses_ties(system, place, hands, order):
    table = Table(system, Lair=sheet(side="foe", place=place), Ana="", Bo="")
    assert table.public()["waiting"] == {"Ana": 1, "Bo": 1}
    assert table.deal(Ana=hands[0], Bo=hands[1]).rest_of_round() == order.split()


def test_the_ambushed_go_last_for_one_round():
    table = Table("d20", Ana="18", Bo="12", Orc="3")
    table.do("modify", "Ana", modifier="ambushed").do("modify", "Bo", modifier="ambushed")
    assert (table.rest_of_round(), table.order) == (["Orc", "Ana", "Bo"], ["Ana", "Bo", "Orc"])


def test_a_trait_may_fix_an_end_of_the_order():
    ours = {"based_on": "dnd", "traits": {"slow": {"place": "last"}}}
    assert Table(ours, Zombie=sheet("KS", slow=True), Ana="2C").order == ["Ana", "Zombie"]
