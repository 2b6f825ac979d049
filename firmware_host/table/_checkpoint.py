"""Where a recording begins: all that decides what the table will do next, as JSON."""

import base64
from random import Random
from typing import Any

from firmware_host.rules import Fight
from firmware_host.store import Bucket, Database, History

BUCKETS = ("table", "party", "foe group", "system", "deck")


def take(database: Database, fight: Fight, dice: Random) -> dict[str, Any]:
    """Seeds the dice afresh, so that a replay draws the same cards for hidden foes."""
    seed = dice.getrandbits(32)
    dice.seed(seed)
    buckets = {
        bucket.label: {
            name: base64.b64encode(bucket.get(name) or b"").decode() for name in bucket.names()
        }
        for bucket in (Bucket(database, label) for label in BUCKETS)
    }
    return {"version": 1, "seed": seed, "fight": fight.to_json(), "shelves": buckets}


def restore(state: dict[str, Any], database: Database, dice: Random) -> None:
    dice.seed(state["seed"])
    History(database).amend(Fight.from_json(state["fight"]).to_json().encode())
    for label in BUCKETS:
        for name, body in state["shelves"].get(label, {}).items():
            Bucket(database, label).put(name, base64.b64decode(body))
