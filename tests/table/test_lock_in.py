"""A shared slot's secret actions, as the table's two views and its log tell of them."""

import json

import pytest

from firmware_host.errors import UserError
from firmware_host.store import Database
from firmware_host.table import Device, Table

CARDS = {"Ana": "AH", "Bo": "AS", "Cy": "AC", "Orc": "AD", "Di": "9H"}


class Game:
    """Ana, Bo, Cy and the Orc share the first slot."""

    def __init__(self, database):
        self.table = Table(database)
        if not self.table.was_resumed:
            sheets = [{"name": n, "side": "foe" if n == "Orc" else "player"} for n in CARDS]
            self.do("set_party", party={"rules": "chaos-2", "combatant": sheets})
            for name, card in CARDS.items():
                self.do("set_card", name=name, card=card)

    def do(self, kind, **fields):
        return self.table.do({"type": kind, **fields})

    def lock(self, **actions):
        for name, action in actions.items():
            self.do("lock_in", name=name, action=action)

    @property
    def state(self):
        assert self.table.gm["lock_in"] == self.table.public["lock_in"]
        return self.table.public["lock_in"]

    @property
    def shown(self):
        return {each["name"]: each["action"] for each in self.state["members"] if each["action"]}

    def tells(self, secret):
        return secret in json.dumps([self.table.public, self.table.gm])


@pytest.fixture
def game():
    with Database() as database:
        yield Game(database)


@pytest.mark.parametrize("started", [False, True])
def test_actions_are_secret_until_every_player_is_in_and_then_bind(game, started):
    if started:
        game.do("next")
    game.lock(Ana="xx dodge", Orc="xx bite", Bo="xx flee")
    game.lock(Ana="xx stab")
    assert game.state["waiting"] == ["Cy"]
    assert game.table.public["banner"] == "Still to lock in: Cy"
    assert not game.tells("xx")
    game.lock(Cy="xx  pray ")
    assert game.shown == {"Ana": "xx stab", "Bo": "xx flee", "Cy": "xx pray", "Orc": "xx bite"}
    assert "Bo: xx flee" in game.table.gm["log"][0]["text"]
    assert not game.tells("dodge")
    with pytest.raises(UserError, match="bind"):
        game.lock(Ana="duck")


def test_calling_time_shows_those_who_are_in_and_shuts_out_the_rest(game):
    with pytest.raises(UserError, match="Nobody"):
        game.do("call_time")
    game.lock(Bo="flee")
    game.do("call_time")
    assert (game.shown, game.state["waiting"]) == ({"Bo": "flee"}, [])
    with pytest.raises(UserError, match="bind"):
        game.lock(Ana="stab")


def test_shown_actions_last_through_the_slot_and_no_longer(game):
    game.lock(Ana="stab", Bo="flee", Cy="pray")
    game.do("next")
    game.do("edit", name="Bo", changes={"name": "Bob"})
    for name in "Ana", "Bob", "Cy":
        game.do("end_turn", name=name)
        assert game.shown == {"Ana": "stab", "Bob": "flee", "Cy": "pray"}
    game.do("next")
    assert game.state is None


@pytest.mark.parametrize(
    "leaving",
    [
        {"kind": "hold"},
        {"kind": "end_turn"},
        {"kind": "choose_ace"},
        {"kind": "remove"},
        {"kind": "mark", "condition": "out"},
    ],
)
def test_nobody_waits_for_a_player_who_has_left_the_slot(game, leaving):
    game.lock(Ana="stab", Bo="flee")
    game.do(name="Cy", **leaving)
    assert game.shown == {"Ana": "stab", "Bo": "flee"}


def test_an_action_leaves_with_an_ace_that_becomes_13(game):
    game.lock(Ana="xx stab", Bo="flee")
    game.do("choose_ace", name="Ana")
    game.lock(Cy="pray")
    for _ in range(3):
        assert not game.tells("xx")
        game.do("next")
    assert (game.table.public["now"], game.state) == (["Ana"], None)


def test_an_action_that_was_never_shown_stays_secret_through_next_and_undo(game):
    game.do("next")
    game.lock(Ana="xx stab")
    for kind in "next", "undo", "undo", "redo", "new_round":
        game.do(kind)
        assert not game.tells("xx")


def test_a_shared_second_turn_has_a_lock_in_of_its_own(game):
    for name, joker in ("Ana", "RJ"), ("Bo", "BJ"):
        game.do("set_card", name=name, card=joker, replaces=CARDS[name])
        game.do("add_card", name=name, card=CARDS[name])
    game.do("next")
    game.lock(Ana="stab", Bo="flee", Cy="pray")
    game.do("next")
    assert (game.shown, game.state["waiting"]) == ({}, ["Ana", "Bo"])


@pytest.mark.parametrize(
    ("name", "action", "reason"),
    [("Di", "stab", "no shared turn"), ("Ana", " ", "empty"), ("Ana", "x" * 81, "80 char")],
)
def test_what_cannot_be_locked_in(game, name, action, reason):
    with pytest.raises(UserError, match=reason):
        game.lock(**{name: action})


def test_a_secret_outlives_a_restart(tmp_path):
    with Database(tmp_path) as database:
        Game(database).lock(Ana="xx stab")
    with Database(tmp_path) as database:
        game = Game(database)
        assert not game.tells("xx")
        game.do("call_time")
        assert game.shown == {"Ana": "xx stab"}


def test_to_take_a_free_seat_shows_nothing_of_what_the_gm_locked_in_for_it(game):
    phones = game.table.phones
    game.do("set_player_phones", allowed=True)
    game.lock(Bo="flee")
    phones.claim("Bo", "Ana's phone", Device(None, "10.0.0.7"))
    assert phones.seat("Ana's phone")["locked"] is None
    phones.do("Ana's phone", {"type": "lock_in", "name": "Bo", "action": " Duck "})
    assert phones.seat("Ana's phone")["locked"] == "Duck"
