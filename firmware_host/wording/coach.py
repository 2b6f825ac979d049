"""The dealer's coach, on hands and the deck. Players read these lines."""

from firmware_host.wording._cards import shown_card, shown_rank
from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_count

Text = Words | str

_SHUFFLE_CAUSES = {
    "each round": say("every round is dealt from the full deck"),
    "joker": say("a Joker was dealt"),
    "black joker": say("the black Joker was dealt"),
    "too few": say("too few cards are left"),
    "new fight": say("a new fight is dealt from the full deck"),
}


@worded
def cards_owed(*, name: str, count: int, more: bool) -> Words:
    if more:
        return say_count("{name}: {count} more card", "{name}: {count} more cards", count)
    return say_count("{name}: {count} card", "{name}: {count} cards", count)


@worded
def roll_owed(*, name: str, keep: str = "") -> Words:
    if keep == "higher":
        return say("{name}: roll two d20, and keep the higher")
    if keep == "lower":
        return say("{name}: roll two d20, and keep the lower")
    return say("{name}: roll a d20")


@worded
def must_throw_back(*, name: str, card: str) -> Words:
    return say("{name} must throw back the {rank}", rank=shown_rank(card=card))


@worded
def may_throw_back(*, name: str, card: str) -> Words:
    return say("{name} may throw back the {card}", card=shown_card(card=card))


@worded
def surplus_card(*, name: str, card: str) -> Words:
    return say("{name}: the {card} is a card too many", card=shown_card(card=card))


@worded
def many_cards(*, name: str, count: int, most: int) -> Words:
    return say("{name}: {count} cards, and {most} is the usual most")


@worded
def may_draw_spare(*, name: str, count: int) -> Words:
    return say_count(
        "{name} may draw {count} card to hand out",
        "{name} may draw {count} cards to hand out",
        count,
    )


@worded
def ace_choice(*, name: str) -> Words:
    return say("{name} may count the Ace as 13")


@worded
def turn_cards_over() -> Words:
    return say("Turn the cards over")


@worded
def joker_bennies(*, name: str, bonus: str, is_foe: bool) -> Words:
    if is_foe:
        return say("{name}: {bonus} this round, and the GM and each enemy Wild Card take a Benny")
    return say("{name}: {bonus} this round, and each player takes a Benny")


@worded
def which_joker(*, name: str) -> Words:
    return say("{name}: is that Joker red or black?")


@worded
def sleeve_lost(*, name: str, card: str) -> Words:
    return say("{name}: the {card} up the sleeve is lost", card=shown_card(card=card))


@worded
def joker_last_call(*, name: str) -> Words:
    return say("{name}: use the Joker now, before the round ends")


@worded
def holder_last_call(*, name: str) -> Words:
    return say("{name}: act now, before the round ends")


@worded
def drew_again(*, name: str, card: str) -> Words:
    return say(
        "{name}: Cardmat drew again, as the real {card} turned up", card=shown_card(card=card)
    )


@worded
def does_not_belong(*, card: str, ten: bool) -> Words:
    shown = shown_card(card=card)
    if ten:
        return say("The {card} does not belong: this game uses only Ace to 10", card=shown)
    return say("The {card} does not belong: this game uses no Jokers", card=shown)


@worded
def effect_ended(*, name: str, label: Text) -> Words:
    return say("{name}: {label} has ended")


@worded
def concentration(*, name: str, amount: int, labels: list[Text]) -> Words:
    return say("{name}: {amount} damage. Check concentration on {labels}")


@worded
def played_already(*, card: str) -> Words:
    return say("Shuffled? That {card} had been played already", card=shown_card(card=card))


@worded
def shuffle_first(*, cause: str, deck: str = "") -> Words:
    return _of(deck, say("Shuffle first: {cause}", cause=_SHUFFLE_CAUSES[cause]))


@worded
def shuffle_after(*, cause: str, deck: str = "") -> Words:
    return _of(deck, say("Shuffle after this round: {cause}", cause=_SHUFFLE_CAUSES[cause]))


def _of(deck: str, line: Words) -> Words:
    """Where each side has a deck, says which is meant."""
    which = say("The foes' deck") if deck == "foes" else say("The players' deck")
    return joined(". ", [which, line]) if deck else line


@worded
def round_over(*, dealt_once: bool, rolled: bool = False) -> Words:
    if dealt_once or rolled:
        return say("Everyone has acted. Press Next")
    return say("Everyone has acted. Sweep the cards and deal again")


def progress(dealt: int, of: int | None, *, rolled: bool) -> Words:
    if of is None:
        return say("{dealt} dealt", dealt=dealt)
    if rolled:
        return say("{dealt} of {of} rolled", dealt=dealt, of=of)
    return say("{dealt} of {of} dealt", dealt=dealt, of=of)


def joker_for(name: str, card: str | None) -> Words:
    """With no `card`, its colour is not known."""
    if card == "RJ":
        return say("Red Joker for {name}!", name=name)
    if card == "BJ":
        return say("Black Joker for {name}!", name=name)
    return say("Joker for {name}!", name=name)
