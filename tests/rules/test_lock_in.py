"""Nobody sees a locked action and still acts before it, or with it."""

import pytest

from tests.rules.helpers import Table, sheet

OURS = {"based_on": "chaos-2", "joker": "any time"}


@pytest.fixture(params=["before Start", "after Start"])
def table(request):
    table = Table(OURS, Ana="AS", Bo="AH", Cy="9D", Di="RJ")
    if request.param == "after Start":
        table.do("next")
    return table.do("lock_in", "Bo", action="Flee")


def test_one_who_holds_and_so_sees_it_waits_until_it_is_played(table):
    assert table.do("hold", "Ana").public()["lock_in"]["shown"]
    assert not {"step_in", "act_now", "free_action"} & set(table.seat("Ana")["can"])
    table.refuses("they bind", "step_in", "Ana")
    table.refuses("they bind", "move", "Bo", before=None)
    assert table.do("end_turn", "Bo").do("step_in", "Ana").now == "Ana"


@pytest.mark.parametrize(
    "command",
    [
        {"type_": "step_in"},
        {"type_": "act_now", "name": "Cy"},
        {"type_": "free_action", "name": "Cy"},
        {"type_": "hold", "name": "Bo"},
        {"type_": "swap", "name": "Ana", "other": "Cy"},
        {"type_": "choose_ace", "name": "Bo"},
    ],
)
def test_once_all_are_shown_the_slot_stays_as_it_is(table, command):
    table.do("lock_in", "Ana", action="Attack").refuses("they bind|choice closed", **command)


def test_one_whose_ace_takes_them_out_of_the_slot_cannot_come_back():
    table = Table(OURS, Ana="AS", Bo="AH", Cy="AD").do("lock_in", "Bo", action="Flee")
    table.do("lock_in", "Cy", action="Hide").do("choose_ace", "Ana")
    table.refuses("choice closed", "choose_ace", "Ana", high=False)


def test_one_who_holds_and_steps_in_cannot_have_it_shown():
    table = Table(OURS, Ana="5S", Bo="5H", Cy="5D").do("next").do("lock_in", "Bo", action="Flee")
    table.do("hold", "Ana").do("step_in", "Ana")
    table.refuses("no shared turn", "lock_in", "Ana", action="Attack")
    table.refuses("Nobody has locked in", "call_time")
    assert table.do("next").public()["lock_in"]["waiting"] == ["Cy"]


def test_the_action_of_one_who_then_holds_is_never_shown():
    table = Table(OURS, Ana="5S", Bo="5H", Cy="5D").do("lock_in", "Bo", action="Flee")
    table.do("lock_in", "Cy", action="Hide").do("hold", "Bo").do("lock_in", "Ana", action="Attack")
    assert [each["action"] for each in table.public()["lock_in"]["members"]] == ["Attack", "Hide"]


def test_until_then_anyone_may_step_in(table):
    assert table.do("step_in").now == "Di"
    assert "Flee" not in str(table.gm())


def test_one_who_is_not_in_when_time_is_called_acts_after_the_slot(table):
    shown = table.do("call_time").public()
    assert (shown["up"], shown["next"], table.order) == (["Bo"], ["Ana"], ["Bo", "Ana", "Cy"])
    assert [each["action"] for each in shown["lock_in"]["members"]] == [None, "Flee"]
    assert table.seat("Ana")["marks"] == ["too late to lock in"]
    table.refuses("they bind", "act_now", "Ana")
    table.refuses("not .*turn", "end_turn", "Ana")
    assert (table.do("end_turn", "Bo").now, table.public()["lock_in"]) == ("Ana", None)


def test_those_who_were_late_have_a_lock_in_of_their_own_and_tie_again_next_round():
    wolf = sheet(side="ally", acts_with="Ana")
    table = Table("chaos-1", Ana="5S", Wolf=wolf, Bo="5H", Cy="5D", Orc=sheet("5C", side="foe"))
    assert table.do("next").do("lock_in", "Bo", action="Flee").do("call_time").now == "Bo+Orc"
    assert table.next() == "Ana+Wolf+Cy"
    assert table.do("lock_in", "Cy", action="Hide").do("call_time").now == "Cy"
    assert [table.next(), table.next()] == ["Ana+Wolf", "Ana+Wolf+Bo+Cy+Orc"]


def test_a_second_turn_is_put_behind_too():
    table = Table("chaos-2", Ana="RJ 5S", Bo="BJ 5H", Cy="9D").do("next").do("next")
    assert table.do("lock_in", "Bo", action="Flee").do("call_time").now == "Bo"
    assert table.rest_of_round() == ["Ana", "Cy"]


def test_a_hidden_foe_does_not_get_in_ahead_of_what_was_shown_before_the_start():
    table = Table("chaos-2", Ana="5S", Bo="5H", Lurker=sheet("2D", side="foe", hidden=True))
    table.do("lock_in", "Ana", action="Attack").do("lock_in", "Bo", action="Flee")
    assert table.rest_of_round() == ["Ana+Bo", "Lurker"]
