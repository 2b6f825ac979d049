"""Effects with no end, secret ones, and those counted on another's turn."""

import pytest

from tests.rules.helpers import Table, sheet


def three():
    return Table("d20", Ana="18", Bo="12", Cy="5")


def rounds(table, name):
    return [effect["rounds"] for effect in table.seat(name)["effects"]]


def test_an_effect_with_no_length_lasts_until_it_is_removed():
    table = three().do("add_effect", "Ana", label="Prone")
    table.next(7)
    assert rounds(table, "Ana") == [None]
    assert rounds(table.do("remove_effect", "Ana", label="prone"), "Ana") == []


def test_an_effect_outlasts_the_turn_that_gained_it_and_its_end_is_logged():
    table = three().do("next").do("add_effect", "Ana", label="Dodge", rounds=1)
    assert (table.next(3), rounds(table, "Ana")) == ("Ana", [1])
    assert (table.next(), rounds(table, "Ana")) == ("Bo", [])
    assert table.logged == "Now: Bo. Ana: Dodge has ended"


@pytest.mark.parametrize("counts_at", ["start", "end"])
def test_an_effect_outlasts_a_first_turn_that_was_taken_without_start(counts_at):
    table = three().do("add_effect", "Ana", label="Dodge", rounds=1, counts_at=counts_at)
    table.do("add_effect", "Bo", label="Mocked", rounds=1).do("end_turn", "Ana")
    assert (table.next(), rounds(table, "Ana"), rounds(table, "Bo")) == ("Cy", [1], [])
    assert (table.next(2), rounds(table, "Ana")) == ("Bo", [])


def test_an_effect_from_before_start_counts_on_the_turn_that_start_begins():
    table = three().do("add_effect", "Ana", label="Bless", rounds=2)
    assert (table.next(2), rounds(table, "Ana")) == ("Bo", [1])


def test_an_effect_counts_on_anothers_turn_through_a_rename():
    table = three().do("next").do("add_effect", "Bo", label="Stunned", rounds=1, counts_on="ana")
    table.do("edit", "Ana", changes={"name": "Anya"})
    assert (table.next(3), rounds(table, "Bo")) == ("Anya", [1])
    assert (table.next(), rounds(table, "Bo")) == ("Bo", [])


def test_an_effect_goes_by_its_owner_once_the_other_has_left():
    table = three().do("add_effect", "Ana", label="Held", rounds=1, counts_on="Cy")
    table.do("remove", "Cy").next(2)
    assert rounds(table, "Ana") == []


@pytest.mark.parametrize("counts_at", ["start", "end"])
def test_a_round_spent_out_still_counts(counts_at):
    table = three().do("add_effect", "Bo", label="Bless", rounds=2, counts_at=counts_at)
    table.do("mark", "Bo", condition="out").next(2)
    assert rounds(table.do("mark", "Bo", condition="up").do("new_round"), "Bo") == [1]


def test_a_secret_effect_leaves_no_public_trace():
    plain, cursed = (three().do("add_effect", "Ana", label="Hex", rounds=2) for _ in range(2))
    cursed.do("add_effect", "Ana", label="Hex", rounds=1, secret=True)
    for _ in range(2):
        assert cursed.do("next").public() == plain.do("next").public()
    assert cursed.logged.endswith("Ana: Hex has ended")


def test_an_effect_does_not_name_a_hidden_foe():
    table = Table(Ana="9C", Lich=sheet(hidden=True))
    table.do("add_effect", "Ana", label="Chill", rounds=2, counts_on="Lich")
    assert "Lich" not in str(table.public())
