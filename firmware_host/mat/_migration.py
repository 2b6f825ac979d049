"""Opens the memory that Cardmat 0.1.0 stored, which was kept zone by zone."""

from typing import Any

Json = dict[str, Any]


def from_format_1(old: Json) -> Json:
    zones = {int(number): zone for number, zone in old["zones"].items()}
    cards = [{"zone": number, **card} for number, zone in zones.items() for card in _cards(zone)]
    return {
        "phase": "swept" if old["swept"] else "laid",
        "cards": [{"key": key, **card} for key, card in enumerate(cards)],
        "deals": old["deals"] or 0,
        "shown": old["shown"],
        "emptied": [number for number, zone in zones.items() if zone["bare"]],
        "skipped": [number for number, zone in zones.items() if zone["skipped"]],
    }


def _cards(zone: Json) -> list[Json]:
    # It counted the face-down cards without saying which. A face that is seen puts that right.
    backs = {"dealt": zone["flipped"], "leftover": zone["old_backs"], "undone": 0}
    return [
        {
            "read": card["card"],
            "counts_as": card["card"],
            "likeliest": card["likeliest"],
            "role": card["role"],
            "owner": card["owner"],
            "late": card["after_sweep"],
            "face_down": backs[card["role"]] > 0,
            "gathered": zone["bare"],
            "chosen": zone["chosen"] == str(card["card"]),
            "stacked": zone["stacked"],
        }
        for card in zone["known"]
    ]
