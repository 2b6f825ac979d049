"""Why a combatant stands where they do: "Ana: Q♦, best of 2 (Alert)"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from firmware_host.wording._cards import shown_card, shown_rank
from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Term, Words, joined, say, say_as, say_count

Cause = Term | str
"""The label of a trait or a modifier."""

EITHER_JOKER = "JK"
"""In place of a card: a Joker whose colour is only a guess."""
JOKER = say("Joker")
BENNY = say("Benny")
AFTER_THE_JOKER = say("After the Joker")


@dataclass(frozen=True)
class Reason:
    """Clauses about one combatant, which each display joins as far as it has room."""

    name: str
    shown: Message | None = None
    """The card or the total, which most displays already show beside the name."""
    details: tuple[Message, ...] = ()
    deeds: tuple[Message, ...] = ()
    """What they did or must do, each with them as its subject: "threw back 3♠"."""
    asides: tuple[Message, ...] = ()

    @property
    def clauses(self) -> tuple[Message, ...]:
        return (*filter(None, [self.shown]), *self.details, *self.deeds, *self.asides)

    @property
    def sentence(self) -> Message:
        return hand(**vars(self))

    @property
    def caption(self) -> Words | str:
        """To go under their name."""
        if self.is_story:
            return say_as(
                "who, and what they did", "{name} {deeds}", name=self.name, deeds=self.remark
            )
        if self.shown is None or not self.remark:
            return self.shown or self.remark
        joint = " " if self.shown.code == "total" else ", "
        return joined(joint if self.details else "; ", [self.shown, self.remark])

    @property
    def remark(self) -> Words | str:
        """To go after their name and their card. Empty if those say it all."""
        details = [joined(", ", self.details)] if self.details else []
        deeds: Sequence[Words] = self.deeds
        if self.is_story:
            deeds = [reduce(_then, deeds)]
        clauses = [*details, *deeds, *self.asides]
        return joined("; ", clauses) if clauses else ""

    @property
    def is_story(self) -> bool:
        return bool(self.deeds) and not (self.shown or self.details)


@worded
def hand(
    *,
    name: str,
    shown: Message | None,
    details: Sequence[Message],
    deeds: Sequence[Message],
    asides: Sequence[Message],
) -> Words:
    why = Reason(name, shown, tuple(details), tuple(deeds), tuple(asides))
    return joined("", [why.caption]) if why.is_story else labelled(name, why.caption)


def labelled(name: str, text: Words | str) -> Words:
    return say("{name}: {text}", name=name, text=text)


def several_turns(count: int) -> Words:
    return say_count("{count} turn", "{count} turns", count)


def must_go(card: str) -> Words:
    return say("Must throw back the {rank}", rank=shown_rank(card=card))


def _then(first: Words, second: Words) -> Words:
    return say("{first}; then {second}", first=first, second=second)


def _because(clause: Words, causes: list[Cause], turns: int = 1) -> Words:
    listed = [several_turns(turns), *causes] if turns > 1 else causes
    return joined("", [clause, " (", joined(", ", listed), ")"]) if listed else clause


def _card(card: str) -> Words:
    return JOKER if card == EITHER_JOKER else shown_card(card=card)


@worded
def card(*, card: str) -> Words:
    return _card(card)


@worded
def cards(*, cards: list[str]) -> Words:
    return joined(", ", map(_card, cards))


@worded
def total(*, total: int) -> Words:
    return joined("", [str(total)])


@worded
def rolled(*, roll: int, bonus: int) -> Words:
    return say("(rolled {roll} {sign} {size})", sign="+" if bonus > 0 else "−", size=abs(bonus))


@worded
def two_dice(*, roll: int, other: int, better: bool) -> Words:
    if better:
        return say("the better of {roll} and {other}")
    return say("the worse of {roll} and {other}")


@worded
def absent() -> Words:
    return say("absent")


@worded
def begins_on_hold() -> Words:
    return say("begins on Hold, so dealt no card")


@worded
def out() -> Words:
    return say("out")


@worded
def still_on_hold() -> Words:
    return say("on Hold from an earlier round, so dealt no card")


@worded
def turn_on_hold() -> Words:
    return say("with a turn on Hold from an earlier round")


@worded
def acts_with(*, owner: str) -> Words:
    return say("acts with {owner}")


@worded
def fixed_place(*, place: str | int) -> Words:
    if isinstance(place, int):
        return say("acts on {place}")
    return say("goes first") if place == "first" else say("goes last")


@worded
def not_dealt(*, causes: list[Cause], turns: int = 1) -> Words:
    return _because(say("not dealt"), causes, turns)


@worded
def cards_to_come(*, count: int, more: bool, causes: list[Cause], turns: int = 1) -> Words:
    if more:
        clause = say_count("{count} more card to come", "{count} more cards to come", count)
    else:
        clause = say_count("{count} card to come", "{count} cards to come", count)
    return _because(clause, causes, turns)


@worded
def yet_to_roll() -> Words:
    return say("yet to roll")


@worded
def card_after_joker() -> Words:
    return say("a Joker, so another card to come")


@worded
def ace_counted(*, value: int) -> Words:
    return say("counted as {value}")


@worded
def second_turn(*, joker: str) -> Words:
    return say("with a second turn for the {card}", card=_card(joker))


@worded
def joker_backfires() -> Words:
    return say("no turn for the black Joker")


@worded
def set_by_gm() -> Words:
    return say("set by the GM")


@worded
def handed_over() -> Words:
    return say("handed over by a Tactician")


@worded
def best_of(*, count: int, causes: list[Cause]) -> Words:
    return _because(say("best of {count}", count=count), causes)


@worded
def chosen_from(*, count: int, causes: list[Cause]) -> Words:
    return _because(say("chosen from {count}", count=count), causes)


@worded
def worst_of(*, count: int, causes: list[Cause]) -> Words:
    return _because(say("worst of {count}", count=count), causes)


@worded
def joker_kept_from(*, count: int, causes: list[Cause]) -> Words:
    return _because(say("kept from {count}", count=count), causes)


@worded
def joker_lost() -> Words:
    return say("so the Joker is lost")


@worded
def plain_while_down() -> Words:
    return say("one plain card while down")


@worded
def extra_cards_cancel(*, causes: list[Cause]) -> Words:
    return _because(say("extra cards cancel"), causes)


@worded
def must_throw_back(*, card: str) -> Words:
    return say("must throw back the {rank}", rank=shown_rank(card=card))


@worded
def threw_back(*, card: str, drew: str, forced: bool, kept: bool) -> Words:
    old, new = _card(card), _card(drew)
    if forced and kept:
        return say("had to throw back {old} and kept it: the {new} was worse", old=old, new=new)
    if forced:
        return say("had to throw back {old} and drew {new}", old=old, new=new)
    if kept:
        return say("threw back {old} and kept it: the {new} was worse", old=old, new=new)
    return say("threw back {old} and drew {new}", old=old, new=new)


@worded
def spent_benny(*, card: str) -> Words:
    return say("spent a Benny for {card}", card=_card(card))


@worded
def to_hand_out(*, cards: list[str]) -> Words:
    return say("has {cards} to hand out", cards=[_card(each) for each in cards])


@worded
def any_time() -> Words:
    return say("acts at any time")


@worded
def joker_any_time() -> Words:
    return say("the Joker acts at any time")


@worded
def place_adjusted() -> Words:
    return say("place adjusted")


@worded
def locked_in_too_late() -> Words:
    return say("too late to lock in")


@worded
def exchanged() -> Words:
    return say("by an exchange of cards")


@worded
def kept_from_last_round() -> Words:
    return say("kept from last round")


@worded
def will_keep(*, cards: list[str]) -> Words:
    return say("keeps the {cards} next round", cards=joined(", ", map(_card, cards)))


@worded
def modifier_to_come(*, label: Cause, amount: int) -> Words:
    return say("{label} {amount} next round") if amount > 1 else say("{label} next round")
