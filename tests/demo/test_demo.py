import os
import signal
import subprocess

import pytest

from firmware_host.demo import ScriptPlayer
from firmware_host.errors import UserError
from firmware_host.rules import SYSTEMS
from firmware_host.store import Database
from firmware_host.table import Table
from tests.service.helpers import CARDMAT, PATIENCE_S, Client, until
from vision.scenes import FRAME_RATE


@pytest.fixture
def table():
    with Database() as database:
        yield Table(database)


def play_until(show, condition, seconds=30):
    for _ in range(seconds * FRAME_RATE):
        show.step()
        if condition():
            return
    pytest.fail(f"It never happened. The caption is: {show.state()['caption']}")


def test_the_tour_shows_everything_and_begins_again(table):
    show = ScriptPlayer(table)

    def shows(seconds=30, **expected):
        play_until(show, lambda: expected.items() <= table.public.items(), seconds)

    def someone(condition, seconds=30):
        play_until(show, lambda: any(map(condition, table.public["combatants"])), seconds)

    def coach_says(kind):
        play_until(show, lambda: kind in [note["kind"] for note in table.public["coach"]])

    def signals():
        return [joker["signal"] for joker in table.public["jokers"]]

    shows(seconds=5, order=[["Cy"], ["Ana"], ["Goblins"], ["Ogre"], ["Bo"]], anytime=["Di"])
    shows(order=[["Cy"], ["Ana"], ["Bo"], ["Goblins"], ["Ogre"]])
    for name in ("Ana", "Di", "Ana"):
        shows(now=[name])
    someone(lambda who: who["state"] == "holding")
    someone(lambda who: who["name"] == "Goblins" and who["portrait"], seconds=45)
    coach_says("must throw back")
    someone(lambda who: who["name"] == "Foe 10")
    coach_says("shuffled?")
    shows(round=3, complete=True, anytime=["Goblins"])

    shows(rules="chaos-2")
    play_until(show, lambda: table.public["dealing"]["face_down"] == 6)
    shows(order=[["Bo"], ["Goblins"], ["Ana", "Cy"], ["Di"], ["Di"], ["Ogre"]])
    assert signals() == ["cheer"]
    shows(order=[["Goblins"], ["Ana", "Cy"], ["Di"], ["Di"], ["Ogre"], ["Bo"]])
    shows(now=["Ana", "Cy"])
    shows(now=["Cy"])
    shows(round=2, complete=True)
    assert signals() == ["dread"]
    shows(rules="dnd", round=1, complete=True)
    assert show.state()["playing"]


def test_a_visitor_may_choose_any_system(table):
    show = ScriptPlayer(table)
    for rules in SYSTEMS:
        show.steer(rules, None)
        assert show.state()["system"] == rules
        play_until(show, lambda rules=rules: table.fight.rules == rules and table.fight.combatants)


def test_an_unknown_system_is_refused_and_the_show_goes_on(table):
    show = ScriptPlayer(table)
    with pytest.raises(UserError, match="chaos-2"):
        show.steer("chaos2", None)
    assert show.state()["system"] == "dnd"


@pytest.mark.parametrize("rules", ["dnd", "chaos-2"])
def test_a_visitor_takes_over_with_a_tap_and_the_dealer_serves_them(table, rules):
    show = ScriptPlayer(table, rules)
    play_until(show, lambda: table.fight.combatants)
    table.do({"type": "add", "combatants": [{"name": "Troll", "side": "foe"}]})
    play_until(show, lambda: "Troll" in table.public["cards"] and table.public["complete"])
    assert not show.state()["playing"]

    table.do({"type": "new_round"})
    play_until(show, lambda: table.public["complete"])
    assert (table.public["round"], len(table.public["cards"])) == (2, 7)

    show.steer(None, playing=True)
    play_until(show, lambda: len(table.fight.combatants) == 6)


def test_the_command_serves_an_order_and_stores_nothing(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [*CARDMAT, "demo", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | home, cwd=tmp_path
    ) as demo:
        try:
            visitor = Client(demo.stdout.readline().split()[-1])
            until(lambda: visitor.state()["complete"])
            assert visitor.get("/api/gm/camera.jpg").status == 200
            assert visitor.post("/api/demo", {"playing": False}).json["playing"] is False
            assert visitor.do("next")["now"]
            demo.send_signal(signal.SIGINT)
            assert demo.wait(PATIENCE_S) == 0
        finally:
            demo.kill()
    assert list(tmp_path.iterdir()) == []
