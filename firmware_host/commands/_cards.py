"""Commands that deal, correct and choose cards."""

from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Number, Text, TypedCard
from firmware_host.rules import MOST_COMBATANTS, Fight, RuleError
from firmware_host.wording import Message, bad_input, fight_log, shown_card


class HandAction(Named):
    """Logged as what the hand now comes to."""

    def describe(self, before: Fight, after: Fight) -> Message:
        return self.hand(before, after)


class Correction(Named):
    def describe(self, before: Fight, after: Fight) -> Message:
        old, why = self.who(before).deal, self.hand(before, after)
        new = after.named(self.who(before).id).deal
        was: list[fight_log.Text] = [shown_card(card=c) for c in old.held if c not in new.held]
        was += [str(old.roll)] if old.roll not in (None, new.roll) else []
        return fight_log.corrected(why=why, was=was) if was else why


class SetCard(Correction):
    """The GM's word on a card. In `d20`, `card` is the roll.

    With `replaces`, it corrects that one card. Without, it joins a hand that is short, or else
    becomes the card that counts.
    """

    type: Literal["set_card"] = "set_card"
    card: Text
    replaces: TypedCard | None = None
    exchange: bool = False
    """Whoever holds `card` gets the one that it replaces."""

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.set_card(
            fight, self.name, self.card, replaces=self.replaces, exchange=self.exchange
        )


class AddCard(HandAction):
    """One more card: one that is owed, or a throwback's replacement. With none, the device's."""

    type: Literal["add_card"] = "add_card"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        if self.card is None:
            return rules.draw_card(fight, self.name, dice)
        return rules.deal(fight, self.name, self.card)


class RemoveCard(Named):
    """Takes one card back into the deck. With none: the whole hand."""

    type: Literal["remove_card"] = "remove_card"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.take_back(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        name = self.who(before).name
        if self.card:
            return fight_log.card_taken_back(name=name, card=self.card)
        rolled = before.system.rolled
        return (fight_log.roll_taken_back if rolled else fight_log.hand_taken_back)(name=name)


class SetRoll(Correction):
    """A d20 `roll`, or the `total` with its bonus. With neither, the device rolls."""

    type: Literal["set_roll"] = "set_roll"
    roll: Number | None = None
    total: Number | None = None

    @model_validator(mode="after")
    def _has_one_number(self) -> Self:
        if None not in (self.roll, self.total):
            raise RuleError(bad_input.needs_one_of(keys=["roll", "total"]))
        return self

    def run(self, fight: Fight, dice: Random) -> Fight:
        if self.total is not None:
            return rules.set_roll(fight, self.name, self.total, is_total=True)
        if self.roll is None:
            return rules.roll_for(fight, self.name, dice)
        return rules.set_roll(fight, self.name, self.roll)


class Choose(HandAction):
    """Picks the card of a bonus hand. With none, the best is preselected again."""

    type: Literal["choose"] = "choose"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.choose(fight, self.name, self.card)


class ChooseAce(HandAction):
    """Where its holder may choose, an Ace counts 13 if `high`, else 1."""

    type: Literal["choose_ace"] = "choose_ace"
    high: bool = True

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.choose_ace(fight, self.name, high=self.high)


class Modify(Named):
    """Sets a one-round modifier, such as advantage, Effort or a stunt. An amount of 0 clears it."""

    type: Literal["modify"] = "modify"
    modifier: Text
    amount: Number = 1
    when: Literal["this", "next"] | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.modify(fight, self.name, self.modifier, self.amount, when=self.when)

    def describe(self, before: Fight, after: Fight) -> Message:
        modifier, who = before.system.modifier(self.modifier), self.who(before)
        label = before.system.worded(modifier.label)
        if not self.amount:
            return fight_log.unmodified(name=who.name, label=label)
        amount = self.amount if modifier.most > 1 else None
        later = (self.when or rules.round_for(before, who, modifier)) == "next"
        return fight_log.modified(name=who.name, label=label, amount=amount, later=later)


class Benny(Named):
    """Spends a Benny for one more card, which is owed unless it is given."""

    type: Literal["benny"] = "benny"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.spend_benny(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        name = self.who(before).name
        return (
            fight_log.benny_for(name=name, card=self.card)
            if self.card
            else fight_log.benny(name=name)
        )


class KeepCard(HandAction):
    """Keeps their cards into the next round; or, with an empty hand, takes last round's back."""

    type: Literal["keep_card"] = "keep_card"
    keep: bool = True

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.keep_card(fight, self.name, keep=self.keep)

    def describe(self, before: Fight, after: Fight) -> Message:
        who = self.who(before)
        if not who.deal.cards:
            return super().describe(before, after)
        return (fight_log.will_keep if self.keep else fight_log.will_draw)(name=who.name)


class DrawSpare(HandAction):
    """Tactician: a card to hand out. With none, the device draws it."""

    type: Literal["draw_spare"] = "draw_spare"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.draw_spare(fight, self.name, dice, self.card)


class GiveCard(Named):
    """Tactician: hands `name` a spare card, out of another's hand or off the deck."""

    type: Literal["give_card"] = "give_card"
    card: TypedCard

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.give_card(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.handed(name=self.who(before).name, card=self.card)


class DealForMe(Action):
    """The device deals, or rolls, all that is owed: to one combatant, or to the whole table."""

    type: Literal["deal_for_me"] = "deal_for_me"
    name: Text | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.deal_for_me(fight, dice, self.name)

    def describe(self, before: Fight, after: Fight) -> Message:
        if self.name is None:
            return fight_log.dealt_by_device()
        return rules.hand_of(after, self.name).why.sentence


class GoWithout(Action):
    """Goes on without these combatants, "not dealt". With no names: all who are still short."""

    type: Literal["go_without"] = "go_without"
    names: tuple[Text, ...] = Field((), max_length=MOST_COMBATANTS)

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.go_without(fight, *self.names)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.not_dealt(names=[who.name for who in after.combatants if who.deal.skipped])


class Shuffled(Action):
    type: Literal["shuffled"] = "shuffled"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.shuffled(fight)

    def describe(self, before: Fight, after: Fight) -> Message:
        return fight_log.shuffled()
