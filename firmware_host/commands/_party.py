"""Commands that say who is fighting, and by which rules."""

from random import Random
from typing import Literal

from pydantic import Field, JsonValue

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Number, Text, called
from firmware_host.rules import Fight
from firmware_host.wording import Message, fight_log

Sheet = dict[str, JsonValue]
"""One combatant, with the keys of a party file: {"name": "Ana", "side": "ally", "dex": 3}."""


class SetParty(Action):
    """Clears the table and seats a party, given in the shape of a TOML party file."""

    type: Literal["set_party"] = "set_party"
    party: dict[str, JsonValue]

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.set_party(fight, self.party)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.party(count=len(after.combatants), title=after.system.worded_title)


class SetRules(Action):
    """Changes the system, which may start the round's turns afresh, or switches house rules."""

    type: Literal["set_rules"] = "set_rules"
    rules: Text | dict[str, JsonValue] | None = None
    """A name, or an object shaped like a system file."""
    house: dict[str, bool] = Field(default_factory=dict)

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.set_rules(fight, self.rules, house=self.house)

    def describe(self, before: Fight, after: Fight) -> Message:
        keys = (rule.key for rule in after.system.house_rules if rule.key in after.house)
        house = (fight_log.house_rule(key=key) for key in keys)
        return fight_log.sentences(parts=[fight_log.rules(title=after.system.worded_title), *house])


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

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.joining(
            names=[who.name for who in after.combatants if not before.find(who.id)]
        )


class Edit(Named):
    """Changes some keys of a combatant's sheet: name, side, zone, colour, portrait, a trait..."""

    type: Literal["edit"] = "edit"
    changes: Sheet

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.edit(fight, self.name, self.changes)

    def describe(self, before: Fight, after: Fight) -> Message:
        old = self.who(before)
        new, name = after.named(old.id), old.name
        if new.name != name:
            return fight_log.renamed(name=name, to=new.name)
        if new.portrait != old.portrait:
            return (fight_log.new_portrait if new.portrait else fight_log.no_portrait)(name=name)
        if new.absent != old.absent:
            return (fight_log.absent if new.absent else fight_log.here_again)(name=name)
        if new.count != old.count:
            return fight_log.resized(name=name, count=new.count)
        return fight_log.edited(name=name)


class Remove(Named):
    type: Literal["remove"] = "remove"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.remove(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.left(name=self.who(before).name)


class Mark(Named):
    type: Literal["mark"] = "mark"
    condition: Literal["up", "down", "out"]
    member: Number | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.mark(fight, self.name, self.condition, member=self.member)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.marked(
            name=called(self.who(before), self.member), condition=self.condition
        )


class Reveal(Named):
    type: Literal["reveal"] = "reveal"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.edit(fight, self.name, {"hidden": False})

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.revealed(name=self.who(before).name)
