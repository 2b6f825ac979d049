"""Views of real fights, made by the real rules."""

from random import Random

from firmware_host import commands, view
from firmware_host.rules import Fight
from firmware_host.wording import in_language

ADDRESS = "http://192.168.1.20:8080"
NEXT = {"type": "next"}


def fight_of(hands, *then, rules="dnd", sheets=None):
    """`hands` maps each name to its cards, as in "KS 4H". Zones follow that order."""
    party = [{"name": name, **(sheets or {}).get(name, {})} for name in hands]
    seen = [
        {"zone": zone, "cards": cards.split()}
        for zone, cards in enumerate(hands.values(), 1)
        if cards
    ]
    fight = Fight()
    for command in (
        {"type": "set_party", "party": {"rules": rules, "combatant": party}},
        *([{"type": "see", "zones": seen}] if seen else []),
        *then,
    ):
        fight = commands.apply(fight, commands.parse(command), Random(0))
    return fight


def view_of(hands, *then, rules="dnd", sheets=None, language="en", joining=False, **status):
    fight = fight_of(hands, *then, rules=rules, sheets=sheets) if hands else Fight()
    public = view.public(fight, view.Status(**{"mat": "cards", "address": ADDRESS, **status}))
    return in_language(public, language) | {"language": language, "joining": joining}
