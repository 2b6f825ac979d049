"""What the GM is told about a photo of the table."""

from firmware_host.wording._cards import shown_card
from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say


@worded
def face_down() -> Words:
    return say("Face down, so still to come")


@worded
def unsure(*, name: str | None) -> Words:
    if name:
        return say("A card for {name} could not be read for sure. Say which it is, or snap again.")
    return say("A card could not be read for sure. Say which it is, or snap again.")


@worded
def whose_hand() -> Words:
    return say("The photo does not show whose hand this is. Say whose, or who has no card.")


@worded
def no_cards() -> Words:
    return say("No cards were found. Deal them face up, come closer, and snap again.")


@worded
def card_twice(*, card: str) -> Words:
    return say(
        "The {card} is there twice, and a deck has only one. Correct one of them.",
        card=shown_card(card=card),
    )


@worded
def dealt_already() -> Words:
    return say("That photo has been dealt already. Snap the table again.")


@worded
def still_reading() -> Words:
    return say("Another photo is being read. Try again.")


@worded
def not_a_review() -> Words:
    return say("Send what /api/gm/photo answered, with your changes.")


_BAD_PHOTOS = {
    "too_large": say("That photo has more than 50 megapixels. Shrink it, then try again."),
    "too_long": say("That photo is too long and thin. Crop it, then try again."),
    "too_large_for_format": say("That photo is too large for its format. Send it as a JPEG."),
    "not_an_image": say("That file is not an image that Cardmat reads. Send a JPEG or a PNG."),
    "empty": say("That file is empty. Send a JPEG or a PNG."),
    "damaged": say("That photo is cut off or damaged. Take it again."),
}


@worded
def bad_photo(*, cause: str) -> Words:
    return _BAD_PHOTOS[cause]


@worded
def no_photo() -> Words:
    return say("There is no photo to deal. Snap the table first.")


@worded
def two_in_a_zone() -> Words:
    return say("Two hands are in one zone. Join them, or give one to someone else.")


@worded
def hidden_sits_nowhere(*, name: str) -> Words:
    return say("A hidden foe sits nowhere. Reveal {name} first.")
