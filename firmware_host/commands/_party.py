"""Commands that say who is fighting, and by which rules."""

from random import Random
from typing import Literal

from pydantic import Field, JsonValue

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Text
from firmware_host.rules import Fight

Sheet = dict[str, JsonValue]
"""One combatant, with the keys of a party file: {"name": "Ana", "side": "ally", "dex": 3}."""


class SetParty(Action):
    """Clears the table and seats a party, given in the shape of a TOML party file."""

    type: Literal["set_party"] = "set_party"
    party: dict[str, JsonValue]

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.set_party(fight, self.party)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"A party of {len(after.combatants)}, playing {after.system.title}"


class SetRules(Action):
    """Changes the system, which starts the round's turns afresh, or switches house rules."""

    type: Literal["set_rules"] = "set_rules"
    rules: Text | dict[str, JsonValue] | None = None
    """A name, or an object shaped like a system file."""
    house: dict[str, bool] = Field(default_factory=dict)

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.set_rules(fight, self.rules, house=self.house)

    def describe(self, before: Fight, after: Fight) -> str:
        house = (rule.label for rule in after.system.house_rules if rule.key in after.house)
        return ". ".join((f"Rules: {after.system.title}", *house))


class Add(Action):
    """Brings in one combatant or a whole foe group. With `renumber`, a second Orc is "Orc 2"."""

    type: Literal["add"] = "add"
    combatants: tuple[Sheet, ...] = Field(min_length=1)
    renumber: bool = False
    hidden: bool = False
    """They all arrive hidden, and so with no zone."""

    def run(self, fight: Fight, dice: Random) -> Fight:
        hiding = {"hidden": True, "zone": 0} if self.hidden else {}
        sheets = ({**sheet, **hiding} for sheet in self.combatants)
        return rules.add(fight, *sheets, renumber=self.renumber)

    def describe(self, before: Fight, after: Fight) -> str:
        return "Joining: " + ", ".join(c.name for c in after.combatants[len(before.combatants) :])


class Edit(Named):
    """Changes some keys of a combatant's sheet: name, side, zone, colour, portrait, a trait..."""

    type: Literal["edit"] = "edit"
    changes: Sheet

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.edit(fight, self.name, self.changes)

    def describe(self, before: Fight, after: Fight) -> str:
        old = before.named(self.name)
        new = after.combatants[before.combatants.index(old)]
        if new.name != old.name:
            return f"{old.name}: renamed {new.name}"
        if new.portrait != old.portrait:
            return f"{old.name}: {'a new' if new.portrait else 'no'} portrait"
        if new.absent != old.absent:
            return f"{old.name}: {'absent' if new.absent else 'here again'}"
        if new.count != old.count:
            return f"{old.name}: now {new.count}"
        return f"{old.name}: edited"


class Remove(Named):
    type: Literal["remove"] = "remove"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.remove(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)} left the fight"


class Mark(Named):
    type: Literal["mark"] = "mark"
    condition: Literal["up", "down", "out"]

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.mark(fight, self.name, self.condition)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: {self.condition}"


class Reveal(Named):
    type: Literal["reveal"] = "reveal"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.edit(fight, self.name, {"hidden": False})

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: revealed"
