"""What the GM's page is told of a system."""

from firmware_host.rules import SYSTEMS, System, trait_help
from firmware_host.view._types import ConditionView, SystemView, TraitView


def on_offer(in_play: System) -> list[SystemView]:
    """Those that ship, and the one in play if it is the group's own."""
    return [*map(_listed, [*SYSTEMS.values(), *[in_play] * bool(in_play.definition)])]


def _listed(system: System) -> SystemView:
    return {
        "id": system.id,
        "name": system.name,
        "title": system.worded_title,
        "summary": system.worded_summary,
        "rolled": system.rolled,
        "options": system.options,
        "own": bool(system.definition),
    }


def traits(system: System) -> list[TraitView]:
    return [
        {
            "key": trait.key,
            "label": system.worded(trait.label),
            "help": trait_help(system, trait),
            "kind": "flag" if trait.is_flag else "number",
            "least": trait.least,
            "most": trait.most,
            "default": trait.default,
            "rare": trait.rare,
        }
        for trait in system.traits
    ]


def conditions(system: System) -> list[ConditionView]:
    return [{"key": each, "label": system.worded(each)} for each in system.conditions]
