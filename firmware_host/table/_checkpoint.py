"""Where a recording begins: all that decides what the table will do next, as JSON."""

import base64
from random import Random
from typing import Any

from firmware_host.rules import Fight
from firmware_host.store import OPEN_CAMPAIGN, Bucket, Database, History
from firmware_host.table import _seats as seats
from firmware_host.table._undo import UndoStack

BUCKETS = ("table", OPEN_CAMPAIGN, "party", "foe group", "system", "deck", "campaign")


def take(database: Database, steps: UndoStack, dice: Random) -> dict[str, Any]:
    """Seeds the dice and the ids afresh, so that a replay draws the same cards and ids."""
    seed, fight = dice.getrandbits(32), steps.fight
    dice.seed(seed)
    steps.amend(fight)
    buckets = {
        label: {
            name: base64.b64encode(body).decode()
            for name, body in Bucket(database, label).rows().items()
            if (label, name) != (OPEN_CAMPAIGN, seats.ROW)
        }
        for label in BUCKETS
    }
    return {"version": 1, "seed": seed, "fight": fight.to_json(), "shelves": buckets}


def restore(state: dict[str, Any], database: Database, dice: Random) -> None:
    dice.seed(state["seed"])
    History(database).amend(Fight.from_json(state["fight"]).to_json().encode())
    for label in BUCKETS:
        rows = state["shelves"].get(label, {}).items()
        Bucket(database, label).replace_all({name: base64.b64decode(body) for name, body in rows})
