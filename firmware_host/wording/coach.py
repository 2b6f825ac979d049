"""The dealer's coach, on hands and the deck. Players read these lines."""

from firmware_host.wording._cards import card_label, count_cards, rank_name
from firmware_host.wording._message import worded

_SHUFFLE_CAUSES = {
    "each round": "every round is dealt from the full deck",
    "joker": "a Joker was dealt",
    "too few": "too few cards are left",
    "new fight": "a new fight is dealt from the full deck",
}


@worded
def cards_owed(*, name: str, count: int, more: bool) -> str:
    return f"{name}: {count_cards(count, 'more' if more else '')}"


@worded
def roll_owed(*, name: str, keep: str = "") -> str:
    return f"{name}: roll two d20, and keep the {keep}" if keep else f"{name}: roll a d20"


@worded
def must_throw_back(*, name: str, card: str) -> str:
    return f"{name} must throw back the {rank_name(card)}"


@worded
def may_throw_back(*, name: str, card: str) -> str:
    return f"{name} may throw back the {card_label(card)}"


@worded
def surplus_card(*, name: str, card: str) -> str:
    return f"{name}: the {card_label(card)} is a card too many"


@worded
def ace_choice(*, name: str) -> str:
    return f"{name} may count the Ace as 13"


@worded
def turn_cards_over() -> str:
    return "Turn the cards over"


@worded
def joker_bennies(*, name: str, bonus: str, is_foe: bool) -> str:
    who = "the GM and each enemy Wild Card take" if is_foe else "each player takes"
    return f"{name}: {bonus} this round, and {who} a Benny"


@worded
def joker_last_call(*, name: str) -> str:
    return f"{name}: use the Joker now, before the round ends"


@worded
def holder_last_call(*, name: str) -> str:
    return f"{name}: act now, before the round ends"


@worded
def drew_again(*, name: str, card: str) -> str:
    return f"{name}: Cardmat drew again, as the real {card_label(card)} turned up"


@worded
def does_not_belong(*, card: str, ten: bool) -> str:
    deck = "uses only Ace to 10" if ten else "uses no Jokers"
    return f"The {card_label(card)} does not belong: this game {deck}"


@worded
def effect_ended(*, name: str, label: str) -> str:
    return f"{name}: {label} has ended"


@worded
def played_already(*, card: str) -> str:
    return f"Shuffled? That {card_label(card)} had been played already"


@worded
def shuffle_first(*, cause: str) -> str:
    return f"Shuffle first: {_SHUFFLE_CAUSES[cause]}"


@worded
def shuffle_after(*, cause: str) -> str:
    return f"Shuffle after this round: {_SHUFFLE_CAUSES[cause]}"


@worded
def round_over(*, dealt_once: bool, rolled: bool = False) -> str:
    then = "Press Next" if dealt_once or rolled else "Sweep the cards and deal again"
    return f"Everyone has acted. {then}"
