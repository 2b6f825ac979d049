"""The view that displays are given, and whom it points to."""

from collections.abc import Iterable

from firmware_host.view import CombatantView, PublicView


class DisplayView(PublicView):
    """As plain JSON, worded in the table's language."""

    language: str
    joining: bool
    """The GM is showing the join code."""


def those(view: DisplayView, ids: Iterable[str], *states: str) -> list[CombatantView]:
    """As they are in the slot that has one of these states, since each turn has its own card."""
    in_slot = (who for slot in view["slots"] if slot["state"] in states for who in slot["members"])
    by_id = {who["id"]: who for who in (*view["combatants"], *in_slot)}
    return [by_id[each] for each in ids]


def those_up(view: DisplayView) -> list[CombatantView]:
    return those(view, view["up_ids"], "now", "first")


def reminders(up: Iterable[CombatantView]) -> list[str]:
    """Each says whose it is, if several are up with cards of their own."""
    leaders = [who for who in up if not who["acts_with_id"]]
    return [
        f"{who['name']}: {text}" if len(leaders) > 1 else str(text)
        for who in leaders
        for text in who["reminders"]
    ]
