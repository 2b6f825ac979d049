"""What the table says of Undo, and of the players' phones."""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, say

END_MY_TURN = say("End my turn")


@worded
def table_set() -> Words:
    return say("The table is set")


@worded
def moves(*, parts: list[Message]) -> Words:
    """The commands of one step."""
    return joined("; ", parts)


@worded
def nothing_to_undo() -> Words:
    return say("There is nothing to undo.")


@worded
def nothing_to_redo() -> Words:
    return say("There is nothing to redo.")


@worded
def moved_on() -> Words:
    return say("The fight has moved on since then. Look again, and tap again.")


@worded
def switching_off() -> Words:
    return say("Cardmat is switching off.")


@worded
def phone(*, kind: str | None, address: str) -> Words:
    return say("{kind} at {address}") if kind else say("A device at {address}")


@worded
def no_seat() -> Words:
    return say("This phone holds no seat. Pick your name first.")


@worded
def only_the_gm() -> Words:
    return say("Only the GM can do that.")


@worded
def phones_not_allowed() -> Words:
    return say("The GM has not allowed players to act from their phones.")


@worded
def not_a_player() -> Words:
    return say("That is not one of the players at this table.")


@worded
def seat_taken(*, name: str) -> Words:
    return say("Another phone is playing {name}. The GM can free that seat.")


@worded
def not_playing() -> Words:
    return say("Your character is not among the players just now.")


@worded
def plays_another(*, name: str) -> Words:
    return say("This phone plays {name}, and nobody else.")


@worded
def ask_the_gm() -> Words:
    return say("That cannot be done just now. Ask the GM.")
