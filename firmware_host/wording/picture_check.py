"""The camera's picture, judged. The advice must suit a phone over a bare table as well as a Pi."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_as

SUBJECTS = {
    "light": say_as("in the camera's picture", "Light"),
    "exposure": say("Exposure"),
    "glare": say("Glare"),
    "focus": say_as("of the camera's lens", "Focus"),
    "markers": say("Markers"),
    "card_size": say("Card size"),
    "cards": say("Cards"),
    "speed": say_as("of reading a picture", "Speed"),
}
NO_CARDS = say("No card is in view. Lay a few face up, and check again.")
NO_CLIPPING = say("The cards do not clip.")
NO_GLARE = say("None to speak of.")
NO_MARKERS = say("None in view. Print the mat, or drag its corners on the GM's phone.")
ZONE_OUT_OF_VIEW = say("Part of a zone is out of view. Raise the camera a little.")


@worded
def light(*, white: int, is_dark: bool) -> Words:
    advice = say("Too dark. Uncover the lens, add a lamp, and leave a few cards in view.")
    return _with(say("The brightest parts reach {white} of 255.", white=white), is_dark, advice)


@worded
def clipping(*, percent: int) -> Words:
    return say(
        "The cards are clipping: {percent}% of each is burnt out to white. Lower the camera's "
        "exposure, or lay something pale in view."
    )


@worded
def glare(*, percent: int) -> Words:
    return say(
        "{percent}% of the table is burnt out to white. Move the lamp to one side, "
        "and deal on something dark and matte."
    )


@worded
def focus(*, pixels: float, is_blurred: bool) -> Words:
    advice = say("That is blurred. Peel any film off the lens and clean it, and steady the camera.")
    return _with(say("Edges are {pixels} px wide.", pixels=pixels), is_blurred, advice)


@worded
def markers(*, seen: int, are_enough: bool) -> Words:
    advice = say("Uncover the others, shade any glare on them, or raise the camera.")
    return _with(say("{seen} of 4 in view.", seen=seen), not are_enough, advice)


@worded
def card_size(*, pixels: int, is_small: bool) -> Words:
    advice = say("That is small. Bring the camera closer, or give it a larger picture.")
    return _with(say("A card is {pixels} px wide.", pixels=pixels), is_small, advice)


@worded
def unsure_cards(*, cards: str) -> Words:
    return say("{cards} (If these stay unsure when all else is good, teach the deck.)")


@worded
def speed(*, milliseconds: int, is_slow: bool) -> Words:
    advice = say("That is slow. Stop other programs, and on a Pi check the power and the cooler.")
    return _with(say("A read takes {milliseconds} ms.", milliseconds=milliseconds), is_slow, advice)


def _with(figure: Words, is_poor: bool, advice: Words) -> Words:
    return joined(" ", [figure, advice]) if is_poor else figure
