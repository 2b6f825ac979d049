"""Commands that move the fight on, or rearrange the order."""

from random import Random
from typing import Literal

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Number, Text, TypedCard
from firmware_host.rules import Fight, internal
from firmware_host.wording.names import possessive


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
    missed: bool = False
    """The mat saw play go on without them."""

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.end_turn(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: turn {'counted as taken' if self.missed else 'ended'}"


class SpendTurn(Named):
    """Spends a turn before it comes, as a parry or an early flip does. Whoever is up stays up."""

    type: Literal["spend_turn"] = "spend_turn"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.spend_turn(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: turn spent"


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


class FreeAction(Named):
    """Anyone interrupts the current turn and spends none of their own, as a legendary action."""

    type: Literal["free_action"] = "free_action"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.free_action(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"Acting out of turn: {self.who(before)}"


class Trade(Named):
    other: Text
    card: TypedCard | None = None
    """Which turn of several. By default the one in progress, or else the next."""
    other_card: TypedCard | None = None

    def pair(self, fight: Fight) -> str:
        return f"{self.who(fight)} and {fight.named(self.other).name}"


class Swap(Trade):
    type: Literal["swap"] = "swap"
    with_cards: bool = False

    def run(self, fight: Fight, dice: Random) -> Fight:
        cards = {"card": self.card, "other_card": self.other_card}
        return rules.swap(fight, self.name, self.other, **cards, with_cards=self.with_cards)

    def describe(self, before: Fight, after: Fight) -> str:
        if after.combatants == before.combatants:
            return f"{self.pair(before)} had already exchanged cards"
        return f"{self.pair(before)} swap places"


class Exchange(Trade):
    """Two real cards changed hands. It and a Swap of the same pair count as one."""

    type: Literal["exchange"] = "exchange"

    def run(self, fight: Fight, dice: Random) -> Fight:
        cards = {"card": self.card, "other_card": self.other_card}
        return internal.exchange(fight, self.name, self.other, **cards)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.pair(before)} exchange cards"


class Move(Named):
    """Moves someone to just before another, or to the end if `before` is null."""

    type: Literal["move"] = "move"
    before: Text | None = None
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.move(fight, self.name, before=self.before, card=self.card)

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


class EndFight(Action):
    """The foes leave, hidden ones apart, and the displays rest until the next deal."""

    type: Literal["end_fight"] = "end_fight"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return fight if fight.resting else rules.end_fight(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        return "The fight is over"


class AddEffect(Named):
    """Adds an effect, or restarts the one of the same label. With no `rounds`, until removed."""

    type: Literal["add_effect"] = "add_effect"
    label: Text
    rounds: Number | None = None
    counts_at: Literal["start", "end"] = "end"
    counts_on: Text | None = None
    secret: bool = False

    def run(self, fight: Fight, dice: Random) -> Fight:
        how = self.model_dump(include={"counts_at", "counts_on", "secret"})
        return rules.add_effect(fight, self.name, self.label, self.rounds, **how)

    def describe(self, before: Fight, after: Fight) -> str:
        effect = after.named(self.name).effects[-1]
        parts = (
            effect.label,
            effect.rounds and f"{effect.rounds} round{'s' * (effect.rounds > 1)}",
            effect.counts_on and f"counted on {possessive(effect.counts_on)} turn",
            effect.secret and "secret",
        )
        return f"{self.who(before)}: {', '.join(str(part) for part in parts if part)}"


class RemoveEffect(Named):
    type: Literal["remove_effect"] = "remove_effect"
    label: Text
    secret: bool | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.remove_effect(fight, self.name, self.label, secret=self.secret)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: {' '.join(self.label.split())} ends"
