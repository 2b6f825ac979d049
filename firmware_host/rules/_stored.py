"""A fight as JSON, and the way from each earlier format to the present one."""

import json
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from firmware_host.rules._errors import NewerFightError, RuleError
from firmware_host.rules._fight import FORMAT, Fight
from firmware_host.rules._order import settle

_FIGHT = TypeAdapter(Fight)
_NEWER = "That fight was saved by a newer Cardmat. Upgrade to open it."
_SHUFFLE_CAUSES_1 = {
    "": "",
    "every round is dealt from the full deck": "each round",
    "a Joker was dealt": "joker",
    "too few cards are left": "too few",
}


def dump(fight: Fight) -> str:
    return _FIGHT.dump_json(fight).decode()


def load(text: str | bytes) -> Fight:
    try:
        stored = json.loads(text)
        saved_as = stored.get("format", 1)
        if saved_as == 1:
            _from_format_1(stored)
        fight = _FIGHT.validate_python(stored) if saved_as <= FORMAT else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise RuleError("That is not a saved fight, or it is damaged.") from error
    if fight is None or not _has_known_system(fight):
        raise NewerFightError(_NEWER)
    # Format 1 stored one place each. Settling adds each place's card, and the turns of Jokers.
    return replace(settle(fight), format=FORMAT) if saved_as == 1 else fight


def _has_known_system(fight: Fight) -> bool:
    try:
        return bool(fight.system)
    except (RuleError, ValueError):
        return False


def _from_format_1(fight: dict[str, Any]) -> None:
    deck = fight.get("deck", {})
    deck["shuffle_asked"] = _SHUFFLE_CAUSES_1[deck.get("shuffle_asked", "")]
    for who in fight.get("combatants", ()):
        deal, turn = who.get("deal", {}), who.get("turn", {})
        late = turn["arrived"] = turn.get("too_late", False)
        if deal.get("place"):
            deal["places"] = [
                {"key": deal["place"], "moved": deal.get("moved", False), "late": late}
            ]
        who["expired"] = [{"label": label, "rounds": 0} for label in who.get("expired", ())]
        for effect in who.get("effects", ()):
            passed = turn.get("begun" if effect.get("counts_at") == "start" else "taken")
            effect["counted"] = bool(late or passed)
