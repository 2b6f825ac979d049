"""The GM's log of a fight. These are stored, so each keeps its name and its arguments."""

from firmware_host.wording._cards import shown_card
from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Term, Words, joined, say, say_count
from firmware_host.wording.system_texts import HOUSE_RULES

Text = Message | Term | str


@worded
def sentences(*, parts: list[Text]) -> Words:
    return joined(". ", parts)


@worded
def clauses(*, parts: list[Text]) -> Words:
    return joined("; ", parts)


# Turns


@worded
def round_begins(*, round: int) -> Words:
    return say("Round {round}")


@worded
def now(*, names: list[str]) -> Words:
    return say("Now: {names}", names=joined(", ", names))


@worded
def turn_ended(*, name: str) -> Words:
    return say("{name}: turn ended")


@worded
def turn_missed(*, name: str) -> Words:
    return say("{name}: turn counted as taken")


@worded
def turn_spent(*, name: str) -> Words:
    return say("{name}: turn spent")


@worded
def on_hold(*, name: str) -> Words:
    return say("{name}: on hold")


@worded
def sleeved(*, name: str, card: str) -> Words:
    return say("{name}: the {card} goes up the sleeve", card=shown_card(card=card))


@worded
def stepping_in(*, name: str) -> Words:
    return say("Stepping in: {name}")


@worded
def acting_now(*, name: str) -> Words:
    return say("Acting now: {name}")


@worded
def out_of_turn(*, name: str) -> Words:
    return say("Acting out of turn: {name}")


@worded
def swapped(*, name: str, other: str) -> Words:
    return say("{name} and {other} swap places")


@worded
def exchanged(*, name: str, other: str) -> Words:
    return say("{name} and {other} exchange cards")


@worded
def already_exchanged(*, name: str, other: str) -> Words:
    return say("{name} and {other} had already exchanged cards")


@worded
def moved_before(*, name: str, other: str) -> Words:
    return say("{name}: moved before {other}")


@worded
def moved_last(*, name: str) -> Words:
    return say("{name}: moved to the end")


@worded
def new_fight() -> Words:
    return say("New fight")


@worded
def fight_over() -> Words:
    return say("The fight is over")


@worded
def locked_in(*, name: str) -> Words:
    return say("{name}: locked in")


@worded
def time_called() -> Words:
    return say("Time is called")


@worded
def about(*, name: Text, text: Text) -> Words:
    return say("{name}: {text}")


# Cards


@worded
def corrected(*, why: Message, was: list[Text]) -> Words:
    return say("{why} (corrected from {was})", was=joined(", ", was))


@worded
def card_taken_back(*, name: str, card: str) -> Words:
    return say("{name}: the {card} taken back", card=shown_card(card=card))


@worded
def hand_taken_back(*, name: str) -> Words:
    return say("{name}: the hand taken back")


@worded
def roll_taken_back(*, name: str) -> Words:
    return say("{name}: the roll taken back")


@worded
def modified(*, name: str, label: Text, amount: int | None, later: bool) -> Words:
    """`amount` is None for a modifier that is either given or not."""
    what = joined(" ", [label, str(amount)]) if amount else label
    if later:
        return say("{name}: {modifier}, next round", modifier=what)
    return say("{name}: {modifier}, this round", modifier=what)


@worded
def unmodified(*, name: str, label: Text) -> Words:
    return say("{name}: no {label}")


@worded
def benny(*, name: str) -> Words:
    return say("{name} spent a Benny")


@worded
def benny_for(*, name: str, card: str) -> Words:
    return say("{name} spent a Benny for {card}", card=shown_card(card=card))


@worded
def will_keep(*, name: str) -> Words:
    return say("{name}: the same card next round")


@worded
def will_draw(*, name: str) -> Words:
    return say("{name}: a new card next round")


@worded
def handed(*, name: str, card: str) -> Words:
    return say("{name}: handed the {card}", card=shown_card(card=card))


@worded
def dealt_by_device() -> Words:
    return say("Dealt by the device")


@worded
def not_dealt(*, names: list[str]) -> Words:
    return say("Not dealt: {names}", names=joined(", ", names))


@worded
def shuffled() -> Words:
    return say("Shuffled")


@worded
def zone_empty(*, zone: int) -> Words:
    return say("Zone {zone} is empty")


@worded
def in_zone(*, name: str, zone: int) -> Words:
    return say("{name}: zone {zone}")


@worded
def swept() -> Words:
    return say("The mat is swept")


@worded
def snapped(*, hands: Message) -> Words:
    return say("Snapped: {hands}")


# Combatants


@worded
def party(*, count: int, title: Text) -> Words:
    return say("A party of {count}, playing {title}")


@worded
def rules(*, title: Text) -> Words:
    return say("Rules: {title}")


@worded
def house_rule(*, key: str) -> Words:
    return HOUSE_RULES[key]


@worded
def joining(*, names: list[str]) -> Words:
    return say("Joining: {names}", names=joined(", ", names))


@worded
def renamed(*, name: str, to: str) -> Words:
    return say("{name}: renamed {to}")


@worded
def hidden_renamed(*, name: str, to: str) -> Words:
    return say("The hidden {name} is now {to}")


@worded
def new_portrait(*, name: str) -> Words:
    return say("{name}: a new portrait")


@worded
def no_portrait(*, name: str) -> Words:
    return say("{name}: no portrait")


@worded
def absent(*, name: str) -> Words:
    return say("{name}: absent")


@worded
def here_again(*, name: str) -> Words:
    return say("{name}: here again")


@worded
def resized(*, name: str, count: int) -> Words:
    return say("{name}: now {count}")


@worded
def edited(*, name: str) -> Words:
    return say("{name}: edited")


@worded
def left(*, name: str) -> Words:
    return say("{name} left the fight")


@worded
def revealed(*, name: str) -> Words:
    return say("{name}: revealed")


@worded
def marked(*, name: Text, condition: str) -> Words:
    return {"up": say("{name}: up"), "down": say("{name}: down"), "out": say("{name}: out")}[
        condition
    ]


@worded
def member(*, name: str, number: int) -> Words:
    return joined(" #", [name, str(number)])


# Effects and counters


@worded
def effect(
    *,
    names: list[Text],
    label: Text,
    rounds: int | None,
    counts_on: str | None,
    caster: str | None,
    secret: bool,
) -> Words:
    parts = [
        label,
        say_count("{count} round", "{count} rounds", rounds) if rounds else "",
        say("counted on the turn of {name}", name=counts_on) if counts_on else "",
        say("while {name} concentrates", name=caster) if caster else "",
        say("secret") if secret else "",
    ]
    return say("{name}: {text}", name=joined(", ", names), text=joined(", ", filter(None, parts)))


@worded
def effect_removed(*, name: Text, label: Text) -> Words:
    return say("{name}: {label} ends")


@worded
def concentration_ended(*, name: str) -> Words:
    return say("{name}: concentration ends")


@worded
def counted(*, name: Text, label: Text, was: int, value: int) -> Words:
    return say("{name}: {text}", text=joined(" ", [label, f"{was} → {value}"]))


@worded
def rested() -> Words:
    return say("The party has rested")
