"""Saves a fight for `test_saved.py`, which every later version must then open.

    python -m tests.service.save_evening

Run it once for each release that changes what is stored. Never rewrite an earlier release's.
"""

import json
from functools import partial
from importlib.metadata import version
from pathlib import Path
from random import Random

from firmware_host.service import open_table
from firmware_host.store import Database
from tests.sight.mats import Stepper, laid_out
from vision.scenes import Simulator

SAVED = Path(__file__).with_name("saved")
ON_THE_MAT = ("7C KS", "9H", "2C")
PARTY = {
    "rules": "dnd",
    "house": {"penalty_keeps_joker": True},
    "combatant": [
        {"name": "Ana", "dex": 3, "alert": True},
        {"name": "Zoë", "colour": "#3366ff"},
        {"name": "Goblins", "side": "foe", "count": 4},
        {"name": "Lurker", "side": "foe", "hidden": True},
    ],
}


def gist(state):
    """What the fight is, apart from how it is worded."""
    keys = ("rules", "round", "now", "order", "anytime", "cards", "revision", "log")
    kept = ("sheet", "hand", "effects", "condition", "state")
    setup = ("zones", "corners", "gestures", "parties", "groups", "decks", "deck")
    found = {key: state[key] for key in keys} | {key: state["setup"][key] for key in setup}
    found["combatants"] = [{key: who[key] for key in kept} for who in state["combatants"]]
    return json.loads(json.dumps(found))


def prepare(table, do):
    mat, scene = Stepper(table), Simulator(seed=1)
    do("pause_camera", paused=True)
    for frame in (*scene.lay_doodle("wizard", 1), *scene.wait(1)):
        table.see(*frame)
    do("take_portrait", name="Ana")
    mat.now = scene.now
    do("new_deck", name="Pirates")
    mat.show(laid_out("jokers"))
    do("study", suit="jokers")
    do("confirm_lesson")
    do("save_party", name="Tuesday")
    do("save_group", name="Ambush", combatants=["Goblins", "Lurker"])


def fight(table, do):
    do("set_zones", zones="3x1")
    do("set_corners", corners=[[0.02, 0.02], [0.98, 0.02], [0.98, 0.98], [0.02, 0.98]])
    do("set_gestures", quarter_turn=False)
    do("pause_camera", paused=False)
    Stepper(table).deal(*ON_THE_MAT)
    do("set_card", name="Zoë", card="9D", replaces="9H")
    do("set_card", name="Lurker", card="AC")
    do("add_effect", name="Zoë", label="Bless", rounds=3)
    for kind in ("next", "next", "next", "undo"):
        do(kind)


def save(folder):
    folder.mkdir(parents=True)
    for part in (prepare, fight):
        with Database(folder) as database:
            table = open_table(database, party=PARTY, dice=Random(1))
            part(table, partial(_do, table))
    (folder / "cardmat.lock").unlink(missing_ok=True)
    (folder / "expected.json").write_text(json.dumps(gist(table.gm), indent=1) + "\n")


def _do(table, kind, **fields):
    table.do({"type": kind, **fields})


if __name__ == "__main__":
    save(SAVED / version("cardmat"))
