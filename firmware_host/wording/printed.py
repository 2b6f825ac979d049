"""What is printed on the mat and its sheets, and why one cannot be printed."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say, say_as

DECK = say_as("on the mat", "DECK")
DISCARDS = say_as("on the mat", "DISCARDS")
CORNERS = (say("top left"), say("top right"), say("bottom right"), say("bottom left"))
ACTUAL_SIZE = say("Print at actual size: this line is 10 cm.")
OWN_MAT = say("Cardmat markers for a mat of your own.")


@worded
def piece(*, name: str, across: int, down: int) -> Words:
    return say(
        "Piece {name} of {across} across and {down} down. "
        "Cut it out with its flaps, and glue its neighbours onto them."
    )


def marker_steps(width_cm: int, height_cm: int) -> tuple[Words, ...]:
    return (
        say("Cut out the markers along the grey lines."),
        say(
            "Tape them flat at the corners of a rectangle of any size, as in the plan. "
            "Keep shiny tape off the black."
        ),
        say(
            "The zones lie between the top pair and the bottom pair. "
            "For fans of three, give them {width} x {height} cm.",
            width=width_cm,
            height=height_cm,
        ),
        say("If you like, stick a tag in a corner of each zone."),
    )


@worded
def too_many_tags(*, most: int) -> Words:
    return say("The sheet has room for {most} zones' tags. Ask for fewer zones.")


@worded
def impossible_size(*, size: str, narrowest: int, largest: int) -> Words:
    return say(
        "A mat cannot be {size}. Its size is in centimetres: "
        "at least {narrowest} wide, and at most {largest} either way."
    )


@worded
def zones_too_small(*, columns: int, rows: int, size: str) -> Words:
    return say(
        "A card does not fit in each of {columns}x{rows} zones on a mat of {size}. "
        "Ask for fewer zones, or a larger size."
    )
