"""The way from each earlier format of a fight's JSON to the next. Each changes it in place."""

from typing import Any

_SHUFFLE_CAUSES_1 = {
    "": "",
    "every round is dealt from the full deck": "each round",
    "a Joker was dealt": "joker",
    "too few cards are left": "too few",
}


def from_format_1(fight: dict[str, Any]) -> None:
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


def from_format_2(fight: dict[str, Any], ids: list[str]) -> None:
    """Gives the combatants these ids, which take the place of their names and arrival numbers."""
    combatants = fight.get("combatants", ())
    for who, id_ in zip(combatants, ids, strict=True):
        who["id"] = id_
        who["unnamed"] = who["name"] in (f"Seat {who.get('zone')}", f"Foe {who.get('zone')}")
    by_name = {who["name"]: who["id"] for who in combatants}
    by_arrival = {who.get("arrival"): who["id"] for who in combatants}
    fight["acting"] = [[by_name[name] for name in names] for names in fight.get("acting", ())]
    for trade in fight.get("trades", ()):
        trade["pair"] = sorted(by_arrival.get(arrival, "") for arrival in trade["pair"])
    for who in combatants:
        for effect in who.get("effects", ()):
            effect["counts_on_id"] = by_name.get(effect.get("counts_on"))
