"""Commands for effects and counters, each of which may be for several at once."""

from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from firmware_host import rules
from firmware_host.commands._base import Action, Model, Named, Number, Text, called
from firmware_host.rules import MOST_COMBATANTS, Fight, RuleError
from firmware_host.wording import Message, bad_input, fight_log

MOST_TARGETS = 2 * MOST_COMBATANTS


class Target(Model):
    name: Text
    member: Number | None = None


class Targeted(Action):
    """For `name` and perhaps one `member`; or for `names`; or for `targets`, which have both."""

    name: Text | None = None
    member: Number | None = None
    names: tuple[Text, ...] = Field((), max_length=MOST_TARGETS)
    targets: tuple[Target, ...] = Field((), max_length=MOST_TARGETS)

    @model_validator(mode="after")
    def _is_for_someone(self) -> Self:
        if (self.name is not None) + bool(self.names) + bool(self.targets) != 1:
            raise RuleError(bad_input.needs_one_of(keys=["name", "names", "targets"]))
        return self

    def each(self, fight: Fight) -> list[tuple[str, int | None]]:
        """Each id and member, once."""
        names = self.names if self.name is None else (self.name,)
        asked = [(name, self.member) for name in names]
        asked += [(target.name, target.member) for target in self.targets]
        return list(dict.fromkeys((fight.named(name).id, member) for name, member in asked))


class AddEffect(Targeted):
    """Adds an effect, or restarts the one of the same label. With no `rounds`, until removed."""

    type: Literal["add_effect"] = "add_effect"
    label: Text
    rounds: Number | None = None
    counts_at: Literal["start", "end"] = "end"
    counts_on: Text | None = None
    secret: bool | None = None
    concentration: Text | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        how = self.model_dump(include={"counts_at", "counts_on", "secret", "concentration"})
        for id_, member in self.each(fight):
            fight = rules.add_effect(fight, id_, self.label, self.rounds, member=member, **how)
        return fight

    def describe(self, before: Fight, after: Fight) -> Message:
        targets = self.each(before)
        effect = after.named(targets[0][0]).effects[-1]
        return fight_log.effect(
            names=[called(before.named(id_), member) for id_, member in targets],
            label=after.system.worded_condition(effect.label),
            rounds=effect.rounds,
            counts_on=effect.counts_on,
            caster=before.named(effect.caster).name if effect.caster else None,
            secret=effect.secret,
        )


class RemoveEffect(Named):
    type: Literal["remove_effect"] = "remove_effect"
    label: Text
    secret: bool | None = None
    member: Number | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.remove_effect(
            fight, self.name, self.label, secret=self.secret, member=self.member
        )

    def describe(self, before: Fight, after: Fight) -> Message:
        label = after.system.worded_condition(" ".join(self.label.split()))
        return fight_log.effect_removed(name=called(self.who(before), self.member), label=label)


class EndConcentration(Named):
    """Ends every effect that they sustain."""

    type: Literal["end_concentration"] = "end_concentration"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.end_concentration(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.concentration_ended(name=self.who(before).name)


class SetCounter(Targeted):
    """Sets a counter's `value`, or adds `change` to it."""

    type: Literal["set_counter"] = "set_counter"
    counter: Text
    value: int | None = Field(None, strict=True)
    change: int | None = Field(None, strict=True)

    def run(self, fight: Fight, dice: Random) -> Fight:
        for id_, member in self._members(fight):
            fight = rules.set_counter(
                fight, id_, self.counter, self.value, change=self.change, member=member
            )
        return fight

    def describe(self, before: Fight, after: Fight) -> Message:
        kind, lines = rules.counter_called(before.system, self.counter), list[fight_log.Text]()
        label = before.system.worded(kind.label)
        for id_, member in self._members(before):
            old, new = before.named(id_), after.named(id_)
            was = rules.value_of(old, kind, member) if kind.key in old.counters else 0
            name, value = called(old, member), rules.value_of(new, kind, member)
            lines.append(fight_log.counted(name=name, label=label, was=was, value=value))
            if new.standing != old.standing and new.condition == old.condition:
                condition = "up" if member in new.standing else "out"
                lines.append(fight_log.marked(name=name, condition=condition))
            elif new.condition != old.condition:
                lines.append(fight_log.marked(name=old.name, condition=new.condition))
        return fight_log.clauses(parts=list(dict.fromkeys(lines)))

    def _members(self, fight: Fight) -> list[tuple[str, int]]:
        each = ((id_, rules.member_of(fight.named(id_), n)) for id_, n in self.each(fight))
        return list(dict.fromkeys(each))


class Rest(Action):
    """The party's counters are as new."""

    type: Literal["rest"] = "rest"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.rest(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.rested()
