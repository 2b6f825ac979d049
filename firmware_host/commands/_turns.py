"""Commands that move the fight on, or rearrange the order."""

from random import Random
from typing import Literal

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Text, TypedCard
from firmware_host.rules import Fight
from firmware_host.wording import Message, fight_log


class Next(Action):
    """Starts the first turn, or ends the whole current slot. After the last, the round ends."""

    type: Literal["next"] = "next"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.next_turn(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        news: list[fight_log.Text] = [fight_log.round_begins(round=after.round)] * (
            after.round != before.round
        )
        return fight_log.sentences(
            parts=news + [fight_log.now(names=[*after.now])] * bool(after.now)
        )


class EndTurn(Named):
    """Ends one combatant's turn, also within a shared slot or the provisional first one."""

    type: Literal["end_turn"] = "end_turn"
    missed: bool = False
    """The mat saw play go on without them."""

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.end_turn(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> Message:
        return (fight_log.turn_missed if self.missed else fight_log.turn_ended)(
            name=self.who(before).name
        )


class OneTurn(Named):
    card: TypedCard | None = None
    """Which turn of several. By default the one in progress, or else the next."""


class SpendTurn(OneTurn):
    """Spends a turn before it comes, as a parry or an early flip does. Whoever is up stays up."""

    type: Literal["spend_turn"] = "spend_turn"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.spend_turn(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.turn_spent(name=self.who(before).name)


class Hold(OneTurn):
    type: Literal["hold"] = "hold"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.hold(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        who = after.named(self.who(before).id)
        if after.system.sleeve and who.sleeve:
            return fight_log.sleeved(name=who.name, card=who.sleeve.card)
        return fight_log.on_hold(name=who.name)


class StepIn(Action):
    """A Joker or a holder acts now. With no name: red Joker, black Joker, then the holders."""

    type: Literal["step_in"] = "step_in"
    name: Text | None = None
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.step_in(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        (ids,) = set(after.acting) - set(before.acting)
        return fight_log.stepping_in(name=after.named(ids[0]).name)


class ActNow(OneTurn):
    """Anyone who has yet to act, a late arrival included, interrupts the current turn."""

    type: Literal["act_now"] = "act_now"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.act_now(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.acting_now(name=self.who(before).name)


class FreeAction(Named):
    """Anyone interrupts the current turn and spends none of their own, as a legendary action."""

    type: Literal["free_action"] = "free_action"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.free_action(fight, self.name)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.out_of_turn(name=self.who(before).name)


class Trade(OneTurn):
    other: Text
    other_card: TypedCard | None = None

    def pair(self, fight: Fight) -> dict[str, str]:
        return {"name": self.who(fight).name, "other": fight.named(self.other).name}


class Swap(Trade):
    type: Literal["swap"] = "swap"
    with_cards: bool = False

    def run(self, fight: Fight, dice: Random) -> Fight:
        cards = {"card": self.card, "other_card": self.other_card}
        return rules.swap(fight, self.name, self.other, **cards, with_cards=self.with_cards)

    def describe(self, before: Fight, after: Fight) -> Message:
        if after.combatants == before.combatants:
            return fight_log.already_exchanged(**self.pair(before))
        return fight_log.swapped(**self.pair(before))


class Exchange(Trade):
    """Two real cards changed hands. It and a Swap of the same pair count as one."""

    type: Literal["exchange"] = "exchange"

    def run(self, fight: Fight, dice: Random) -> Fight:
        cards = {"card": self.card, "other_card": self.other_card}
        return rules.exchange(fight, self.name, self.other, **cards)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.exchanged(**self.pair(before))


class Move(OneTurn):
    """Moves someone to just before another, or to the end if `before` is null."""

    type: Literal["move"] = "move"
    before: Text | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.move(fight, self.name, before=self.before, card=self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        if self.before:
            return fight_log.moved_before(
                name=self.who(before).name, other=before.named(self.before).name
            )
        return fight_log.moved_last(name=self.who(before).name)


class NewRound(Action):
    """Ends the round, counting untaken turns as taken."""

    type: Literal["new_round"] = "new_round"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.new_round(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.round_begins(round=after.round)


class NewFight(Action):
    """Back to round 1 with a full deck. Foes who are out leave; without `keep_foes`, all do."""

    type: Literal["new_fight"] = "new_fight"
    keep_foes: bool = True

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.new_fight(fight, keep_foes=self.keep_foes)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.new_fight()


class EndFight(Action):
    """The foes leave, hidden ones apart, and the displays rest until the next deal."""

    type: Literal["end_fight"] = "end_fight"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return fight if fight.resting else rules.end_fight(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.fight_over()
