"""Nobody sees a locked action and still acts before it, or with it."""

import pytest

from tests.rules.helpers import Table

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
