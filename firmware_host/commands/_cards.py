"""Commands that deal, correct and choose cards."""

from random import Random
from typing import Literal

from firmware_host import rules
from firmware_host.commands._base import Action, Named, Number, Text, TypedCard
from firmware_host.rules import Fight, card_label, internal


class HandAction(Named):
    """Logged as what the hand now comes to."""

    def describe(self, before: Fight, after: Fight) -> str:
        return rules.hand_of(after, self.name).reason


class SetCard(HandAction):
    """The GM's word on a card. In `d20`, `card` is the roll.

    With `replaces`, it corrects that one card. Without, it joins a hand that is short, or else
    becomes the card that counts.
    """

    type: Literal["set_card"] = "set_card"
    card: Text
    replaces: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.set_card(fight, self.name, self.card, replaces=self.replaces)

    def describe(self, before: Fight, after: Fight) -> str:
        return _as_correction(self.name, before, after) or super().describe(before, after)


def _as_correction(name: str, before: Fight, after: Fight) -> str | None:
    old, new = before.named(name).deal, after.named(name).deal
    if old.roll is not None and old.roll != new.roll:
        was = str(old.roll)
    elif not (was := ", ".join(card_label(card) for card in old.held if card not in new.held)):
        return None
    return f"{rules.hand_of(after, name).reason} (corrected from {was})"


class AddCard(HandAction):
    """One more card: one that is owed, or a throwback's replacement. With none, the device's."""

    type: Literal["add_card"] = "add_card"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        if self.card is None:
            return rules.draw_card(fight, self.name, dice)
        return rules.deal(fight, self.name, self.card)


class RemoveCard(HandAction):
    """Takes one card back into the deck. With none: the whole hand."""

    type: Literal["remove_card"] = "remove_card"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.take_back(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> str:
        whole = "roll" if before.system.rolled else "hand"
        return f"{self.who(before)}: the {card_label(self.card) if self.card else whole} taken back"


class SetRoll(HandAction):
    """A d20 roll, before the bonus. With none, the device rolls."""

    type: Literal["set_roll"] = "set_roll"
    roll: Number | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        if self.roll is None:
            return internal.roll_for(fight, self.name, dice)
        return rules.set_roll(fight, self.name, self.roll)

    def describe(self, before: Fight, after: Fight) -> str:
        return _as_correction(self.name, before, after) or super().describe(before, after)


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

    def describe(self, before: Fight, after: Fight) -> str:
        modifier = before.system.modifier(self.modifier)
        if not self.amount:
            return f"{self.who(before)}: no {modifier.label}"
        amount = f" {self.amount}" if modifier.most > 1 else ""
        later = before.named(self.name).next_modifiers != after.named(self.name).next_modifiers
        return f"{self.who(before)}: {modifier.label}{amount}, {'next' if later else 'this'} round"


class Benny(Named):
    """Spends a Benny for one more card, which is owed unless it is given."""

    type: Literal["benny"] = "benny"
    card: TypedCard | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.spend_benny(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> str:
        bought = f" for {card_label(self.card)}" if self.card else ""
        return f"{self.who(before)} spent a Benny{bought}"


class KeepCard(HandAction):
    """Keeps their cards into the next round; or, with an empty hand, takes last round's back."""

    type: Literal["keep_card"] = "keep_card"
    keep: bool = True

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.keep_card(fight, self.name, keep=self.keep)

    def describe(self, before: Fight, after: Fight) -> str:
        if not before.named(self.name).deal.cards:
            return super().describe(before, after)
        return f"{self.who(before)}: {'the same' if self.keep else 'a new'} card next round"


class GiveCard(Named):
    """Tactician: hands `name` a spare card, out of another's hand or off the deck."""

    type: Literal["give_card"] = "give_card"
    card: TypedCard

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.give_card(fight, self.name, self.card)

    def describe(self, before: Fight, after: Fight) -> str:
        return f"{self.who(before)}: handed the {card_label(self.card)}"


class DealForMe(Action):
    """The device deals, or rolls, all that is owed: to one combatant, or to the whole table."""

    type: Literal["deal_for_me"] = "deal_for_me"
    name: Text | None = None

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.deal_for_me(fight, dice, self.name)

    def describe(self, before: Fight, after: Fight) -> str:
        return rules.hand_of(after, self.name).reason if self.name else "Dealt by the device"


class GoWithout(Action):
    """Goes on without these combatants, "not dealt". With no names: all who are still short."""

    type: Literal["go_without"] = "go_without"
    names: tuple[Text, ...] = ()

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.go_without(fight, *self.names)

    def describe(self, before: Fight, after: Fight) -> str:
        return "Not dealt: " + ", ".join(who.name for who in after.combatants if who.deal.skipped)


class Shuffled(Action):
    type: Literal["shuffled"] = "shuffled"

    def run(self, fight: Fight, dice: Random) -> Fight:
        return rules.shuffled(fight)

    def describe(self, before: Fight, after: Fight) -> str:
        return "Shuffled"
