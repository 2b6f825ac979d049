"""Setting the camera up: its aim, the corners, the places, and what it cannot see."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_count

_TOWARDS = {
    "up": say("Move the camera towards the top of this picture."),
    "down": say("Move the camera towards the bottom of this picture."),
    "left": say("Move the camera towards the left of this picture."),
    "right": say("Move the camera towards the right of this picture."),
    "higher": say("Raise the camera: the mat does not fit in the picture."),
    "turn": say("Turn the camera by a quarter, so that the mat lies along the picture."),
}
_COVERED = say("The aim is good: uncover the others, or shade any glare on them.")


@worded
def advice(*, markers: int, moves: list[str]) -> Words:
    if markers == 4:
        return say("All 4 markers are in view.")
    if not markers:
        return say(
            "No marker is in view. With a printed mat, raise the camera until its corners show."
        )
    seen = say_count("{count} of 4 markers in view.", "{count} of 4 markers in view.", markers)
    return joined(" ", [seen, *([_TOWARDS[move] for move in moves] or [_COVERED])])


@worded
def cards_too_small() -> Words:
    return say(
        "Some cards are too small or too steep to read. "
        "Bring the camera nearer or higher, or choose a larger picture."
    )


@worded
def no_picture() -> Words:
    return say("The camera is giving no picture.")


@worded
def only_darkness() -> Words:
    return say("The camera sees only darkness. Uncover it, or light the table.")


@worded
def corners_cross() -> Words:
    return say("The corners would cross or crowd each other. Keep them well apart, clockwise.")


@worded
def not_a_grid(*, text: str, most: int) -> Words:
    return say(
        "“{text}” is not a grid of zones. "
        "Give columns x rows, such as 5x2, for {most} zones at most."
    )


@worded
def no_cards() -> Words:
    return say("The camera sees no cards. Deal one face up to each place, and tap again.")


@worded
def too_many_places(*, most: int) -> Words:
    return say("A table has {most} places at most.")


@worded
def no_places() -> Words:
    return say("There are no places yet. Deal a card to each, and find them first.")


@worded
def no_such_place(*, zone: int) -> Words:
    return say("There is no place {zone}.")


@worded
def no_such_paper() -> Words:
    return say("Ask for paper=a4 or paper=letter, or for neither to get one piece.")


@worded
def doodle_needs_zone(*, name: str) -> Words:
    return say("A doodle needs a zone on the mat. Give {name} one first.")


@worded
def card_on_doodle(*, zone: int) -> Words:
    return say("A playing card lies in zone {zone}. Lift it, and lay the doodle there alone.")


@worded
def no_doodle(*, cause: str) -> Words:
    if cause == "blank":
        return say("The card looks blank. Turn it drawing side up, or use a darker pen.")
    if cause == "thin_zone":
        return say("That zone is too thin to hold a card. Check the mat's corners.")
    return say(
        "No index card shows in that zone. "
        "Lay it there alone, clear of other cards, on something darker than itself."
    )
