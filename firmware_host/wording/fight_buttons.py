"""The labels of what may be done in a fight."""

from firmware_host.wording._cards import shown_card
from firmware_host.wording._words import Words, joined, say, say_as
from firmware_host.wording.reasons import JOKER

START = say("Start")
NEXT = say("Next")
END_ROUND = say("End round")
DEAL_FOR_ME = say("Deal for me")
ROLL_FOR_ME = say("Roll for me")
GO_WITHOUT = say("Go on without the rest")
SHUFFLED = say("Shuffled")
NEW_ROUND = say("New round")
RESTART = say("Restart with these foes")
END_FIGHT = say("End the fight")
REST = say("Rest the party")

KEEP_CARD = say("Keep the card next round")
KEEP_LAST_CARD = say("Keep last round's card")
DRAW_ANOTHER = say("Draw another card")
DRAW_SPARE = say("Draw a card to hand out")
BENNY = say("Spend a Benny")

STEP_IN = say("Step in")
ACT_NOW = say("Act now")
PARRY = say("Parry or dodge")
HOLD = say_as("button", "Hold")
BEGIN_ON_HOLD = say("Begin on Hold")
SLEEVE = say("Up the sleeve")
EXTRA_ACTION = say("Extra action")
END_TURN = say("End turn")

REVEAL = say("Reveal")
HERE_AGAIN = say("Here again")
END_CONCENTRATION = say("End concentration")
MARKS = {"up": say("Back up"), "down": say_as("button", "Down"), "out": say_as("button", "Out")}

ANY_TIME = say("any time")
SECOND_TURN = say("second turn")


def use(card: str, *, is_guessed: bool) -> Words:
    return say("Use {card}", card=JOKER if is_guessed else shown_card(card=card))


def ace_is(value: int) -> Words:
    return say("Ace is {value}", value=value)


def throw_back(card: str) -> Words:
    return say("Throw back {card} and draw", card=shown_card(card=card))


def play_sleeve(card: str) -> Words:
    return say("Play {card} from the sleeve", card=shown_card(card=card))


def modifier(label: Words | str, amount: int | None, *, later: bool) -> Words:
    words = joined(" ", [label, str(amount)] if amount else [label])
    return say("{modifier} (next round)", modifier=words) if later else words


def for_a_benny(name: str, card: str) -> Words:
    return say("{name}: {card} for a Benny", name=name, card=shown_card(card=card))


def mark_down(name: str) -> Words:
    return say("Mark {name} down", name=name)
