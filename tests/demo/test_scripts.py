"""Every script against its system's rules, and the dealer against a fickle visitor."""

import pytest

from firmware_host.demo import ScriptPlayer
from firmware_host.demo._group import Group
from firmware_host.errors import UserError
from firmware_host.rules import SYSTEMS
from firmware_host.store import Database
from firmware_host.table import Table
from tests.demo.blind import blindfold
from tests.demo.test_demo import play_until
from vision.scenes import FRAME_RATE

OWN_RULES = [
    {"based_on": "dnd", "first": "lowest", "ties": "together", "joker": "second turn"},
    {"based_on": "swade", "deck": "ten", "joker": "none", "deal": "once"},
    {"based_on": "chaos-2", "first": "highest", "joker": "first"},
    {"based_on": "dragonbane", "traits": {"lightning_fast": {"cards": 3}}},
]


@pytest.fixture
def table():
    with Database() as database:
        yield Table(database)


def play(show, seconds):
    for _ in range(seconds * FRAME_RATE):
        show.step()


def lying(mat):
    return {(thing.zone, thing.card) for thing in mat.cards() if not thing.face_down}


def held(table):
    return {(who.zone, card) for who in table.fight.combatants for card in who.deal.held}


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*SYSTEMS, *OWN_RULES], ids=str)
def test_no_card_or_tap_of_a_script_is_refused(table, monkeypatch, rules):
    show = ScriptPlayer(table, rules)
    mat = blindfold(show, monkeypatch)
    dealt, accepted, complaints, seatings = [], set(), set(), []
    deal, do, seat = mat.deal, table.do, Group.seat

    def note_deal(card, zone, **how):
        dealt.append((zone, card))
        return deal(card, zone, **how)

    def note_refusal(command):
        try:
            return do(command)
        except UserError as refusal:
            # There is no picture to take a portrait from.
            complaints.update([str(refusal)] if command["type"] != "take_portrait" else [])
            raise

    def watch(state):
        accepted.update(held(table))
        complaints.update(
            note["text"]
            for note in state["coach"]
            if note["kind"] == "mat" and note["tone"] == "warn" and note["code"] != "sweep_and_deal"
        )

    monkeypatch.setattr(mat, "deal", note_deal)
    monkeypatch.setattr(table, "do", note_refusal)
    monkeypatch.setattr(Group, "seat", lambda *args, **how: seatings.append(seat(*args, **how)))
    table.views.gm.watch(watch)
    rounds = set()
    play_until(show, lambda: rounds.add(table.fight.round) or len(seatings) == 2, seconds=200)
    assert (set(dealt) - accepted, complaints) == (set(), set())
    assert 2 in rounds
    assert show.state()["playing"]


def test_dragonbane_shows_two_turns_a_trade_and_a_parry(table, monkeypatch):
    show = ScriptPlayer(table, "dragonbane")
    blindfold(show, monkeypatch)

    def order_is(names):
        play_until(show, lambda: table.public["order"] == [[name] for name in names.split()])

    order_is("Cy Ogre Ana Goblins Bo Di Ogre")
    order_is("Cy Di Ana Goblins Bo Ogre Ogre")
    play_until(show, lambda: table.public["slots"][5]["state"] == "acted")
    assert table.public["now"] == ["Di"]


@pytest.mark.parametrize("redo", [False, True])
def test_the_dealer_deals_nothing_on_top_of_an_undone_card(table, monkeypatch, redo):
    show = ScriptPlayer(table, "dnd")
    mat = blindfold(show, monkeypatch)
    show.steer(None, playing=False)
    play_until(show, lambda: table.public["complete"])
    before = lying(mat)
    table.do({"type": "undo"})
    play(show, 10)
    assert lying(mat) == before
    assert not table.public["complete"]
    assert "Redo" in str(show.state()["caption"])

    table.do({"type": "redo"} if redo else {"type": "add_effect", "name": "Ana", "label": "Bless"})
    play(show, 30)
    assert table.public["complete"]
    assert lying(mat) <= held(table)
    assert lying(mat) == before or not redo


@pytest.mark.parametrize("frames", [0, 1, 10])
def test_a_system_that_is_chosen_just_before_taking_over_is_kept(table, monkeypatch, frames):
    show = ScriptPlayer(table)
    blindfold(show, monkeypatch)
    play_until(show, lambda: table.public["complete"])
    show.steer("swade", None)
    for _ in range(frames):
        show.step()
    show.steer(None, playing=False)
    assert show.state()["system"] == "swade"
    show.step()
    table.do({"type": "add", "combatants": [{"name": "Troll", "side": "foe"}]})
    play_until(show, lambda: table.public["complete"])
    assert (table.public["rules"], table.public["round"]) == ("swade", 1)
    assert "Troll" in table.public["cards"]


def test_the_dealer_waits_while_a_visitors_photo_is_up_and_playing_resumes(table, monkeypatch):
    show = ScriptPlayer(table, "dnd")
    mat = blindfold(show, monkeypatch)
    play_until(show, lambda: table.public["complete"])
    show.steer(None, playing=False)
    table.do({"type": "pause_camera", "paused": True})
    table.do({"type": "new_round"})
    before = lying(mat)
    play(show, 5)
    assert lying(mat) == before
    show.steer(None, playing=True)
    play_until(show, lambda: table.public["complete"] and not table.public["paused"])
