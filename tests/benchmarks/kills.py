"""Kills the service at random moments in a stream of commands, and counts what it lost.

    python -m tests.benchmarks.kills [KILLS]

A kill shows that a command reached the operating system before it was answered. Whether an SD
card keeps what it was told to flush is beyond it.
"""

import http.client
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from random import Random

from firmware_host.service import open_table
from firmware_host.store import Database
from tests.service.helpers import TRIO, running

LONGEST_LIFE_S = 0.4
CARDS = [rank + suit for rank in "23456789JQKA" for suit in "SHDC"]


@dataclass
class Tally:
    answered: int = 0
    lost: int = 0
    stored_unanswered: int = 0


def any_command(dice):
    name = dice.choice(TRIO["combatant"])["name"]
    deal = {"type": "set_card", "name": name, "card": dice.choice(CARDS)}
    bless = {"type": "add_effect", "name": name, "label": "Bless", "rounds": 3}
    return dice.choice(
        [deal, deal, bless, *({"type": t} for t in ("next", "next", "undo", "redo"))]
    )


def gist(state):
    keys = ("revision", "round", "now", "order", "cards", "combatants", "log", "undo", "redo")
    return {key: state[key] for key in keys}


def kill_repeatedly(folder, kills):
    """A twin table that is never killed says what each restart must show. One seed, same ids."""
    dice, tally, in_flight = Random(1), Tally(), None
    with Database(folder) as database:
        open_table(database, party=TRIO, dice=Random(1))
    with Database() as database:
        twin = open_table(database, party=TRIO, dice=Random(1))
        for life in range(kills + 1):
            with running(folder, "--camera", "none") as gm:
                resumed = gist(gm.gm_state())
                if in_flight and resumed["revision"] > twin.gm["revision"]:
                    twin.do(in_flight)
                    tally.stored_unanswered += 1
                if resumed != gist(twin.gm):
                    tally.lost += 1
                    break
                if life < kills:
                    threading.Timer(dice.uniform(0, LONGEST_LIFE_S), gm.process.kill).start()
                    in_flight = _play_until_killed(gm, twin, dice, tally)
    return tally


def _play_until_killed(gm, twin, dice, tally):
    while True:
        command = any_command(dice)
        try:
            status = gm.post("/api/gm/commands", command).status
        except (OSError, http.client.HTTPException):
            return command
        assert status in (200, 409)
        if status == 200:
            twin.do(command)
            tally.answered += 1


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_repeatedly(Path(folder), kills)
    print(f"{kills} kills, {tally.answered} commands answered, {tally.lost} lost.")
    print(f"{tally.stored_unanswered} kills fell between storing a command and answering it.")
    sys.exit(tally.lost)
