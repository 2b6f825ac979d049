"""The panel and the matrix. Both have little room, so a translation should be as short."""

from firmware_host.wording._cards import shown_card
from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say, say_as, say_count

NOW = say("NOW")
FIRST = say("FIRST")
OUT_OF_TURN = say("NOW, out of turn")
NEXT = say("NEXT")
NEXT_ROUND = say("NEXT ROUND")
ROUND_OVER = say("Round over")
DEAL = say("Deal!")
ROLL = say("Roll!")
FLIP = say("Flip them!")
JOKER = say("Joker")
JOKERS = say("Jokers!")
DOWN = say_as("a combatant's state", "Down")
STATES = {
    "holding": say_as("a combatant's state", "holds"),
    "not dealt": say("no card"),
    "late": say_as("a combatant's state", "late"),
}

SIGN_END = say_as("the round is over", "End")
SIGN_FLIP = say_as("turn the cards over", "Flip!")
SIGN_DEAL = say_as("deal the cards", "Deal")
SIGN_ROLL = say_as("roll the dice", "Roll")

ADD_PARTY = say("Add your party to begin.")
DEAL_TO_BEGIN = say("Deal the cards to begin.")
FIGHT_OVER = say("The fight is over.")
JOIN = say("Join the table.")
SCAN = say("Scan to follow the order.")
GM_ADDRESS = say("The GM adds /gm.")
JOIN_WIFI = say("Join it, then scan.")
NO_NETWORK = say("No network yet, so phones cannot join.")
PAUSED = say("The camera is paused.")
DARK = say("Too dark to read the cards.")
NO_CAMERA = say("No camera")
NO_CAMERA_PLAY_ON = say("No camera: play goes on by phone")
PLAY_ON_AT = say("Play goes on by phone at")
STOPPED = say("Cardmat stopped")
OFF = say("Cardmat is off")
SWITCH_ON = say("Switch it on to carry on playing.")
TOP_LEFT = say("Top left")
BOTTOM_RIGHT = say("Bottom right")
BLACK_ON_WHITE = say("Black on white")


@worded
def round_number(*, number: int) -> Words:
    return say("Round {number}")


@worded
def sleeved(*, card: str) -> Words:
    return say("sleeve: {card}", card=shown_card(card=card))


@worded
def and_more(*, count: int) -> Words:
    return say_count("and {count} more", "and {count} more", count)


@worded
def zone_alias(*, number: int) -> Words:
    return say("Zone {number}")


@worded
def number_alias(*, number: int) -> Words:
    return say("No. {number}")


@worded
def wifi_name(*, name: str) -> Words:
    return say("Wi-Fi: {name}")


@worded
def wifi_password(*, password: str) -> Words:
    return say("Password: {password}")
