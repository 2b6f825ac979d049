"""Commands that move the fight on, or rearrange the order."""

from random import Random
from typing import Literal

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Number, Text
from firmware_host.rules import Fight


class Next(Action):
    """Starts the first turn, or ends the whole current slot. After the last, the round ends."""

    type: Literal["next"] = "next"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.next_turn(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        news = [f"Round {after.round}"] if after.round != before.round else []
        if after.now:
            news.append(f"Now: {', '.join(after.now)}")
        return ". ".join(news)


class EndTurn(Named):
    """Ends one combatant's turn, also within a shared slot or the provisional first one."""

    type: Literal["end_turn"] = "end_turn"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.end_turn(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: turn ended"


class Hold(Named):
    type: Literal["hold"] = "hold"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.hold(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: on hold"


class StepIn(Action):
    """A Joker or a holder acts now. With no name: red Joker, black Joker, then the holders."""

    type: Literal["step_in"] = "step_in"
    name: Text | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.step_in(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        (names,) = set(after.acting) - set(before.acting)
        return f"Stepping in: {names[0]}"


class ActNow(Named):
    """Anyone who has yet to act, a late arrival included, interrupts the current turn."""

    type: Literal["act_now"] = "act_now"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.act_now(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"Acting now: {self.who(before)}"


class Swap(Named):
    type: Literal["swap"] = "swap"
    other: Text

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.swap(fight, self.name, self.other)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)} and {before.named(self.other).name} swap places"


class Move(Named):
    """Moves someone to just before another, or to the end if `before` is null."""

    type: Literal["move"] = "move"
    before: Text | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.move(fight, self.name, before=self.before)

    def describe(self, before: Fight, after: Fight) -> str:
        where = f"before {before.named(self.before).name}" if self.before else "to the end"
        return f"{self.who(before)}: moved {where}"


class NewRound(Action):
    """Ends the round, counting untaken turns as taken."""

    type: Literal["new_round"] = "new_round"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.new_round(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"Round {after.round}"


class NewFight(Action):
    """Back to round 1 with a full deck. Foes who are out leave; without `keep_foes`, all do."""

    type: Literal["new_fight"] = "new_fight"
    keep_foes: bool = True

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.new_fight(fight, keep_foes=self.keep_foes)

    def describe(self, before: Fight, after: Fight) -> str:
        return "New fight"


class AddEffect(Named):
    """Adds an effect, or restarts the one of the same label."""

    type: Literal["add_effect"] = "add_effect"
    label: Text
    rounds: Number
    counts_at: Literal["start", "end"] = "end"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.add_effect(fight, self.name, self.label, self.rounds, counts_at=self.counts_at)

    def describe(self, before: Fight, after: Fight) -> str:
        rounds = "1 round" if self.rounds == 1 else f"{self.rounds} rounds"
        return f"{self.who(before)}: {after.named(self.name).effects[-1].label}, {rounds}"


class RemoveEffect(Named):
    type: Literal["remove_effect"] = "remove_effect"
    label: Text

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.remove_effect(fight, self.name, self.label)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: {' '.join(self.label.split())} ends"
