"""Why a request is refused, whatever its route."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say


@worded
def wrong_content_type(*, wanted: str) -> Words:
    return say("Send this with Content-Type: {wanted}.")


@worded
def too_large(*, most: int) -> Words:
    if most > 2**20:
        return say("That is too large: the limit is {size} MB.", size=most // 2**20)
    return say("That is too large: the limit is {size} kB.", size=most // 2**10)


@worded
def not_json(*, cause: str) -> Words:
    return say("That is not JSON: {cause}.")


@worded
def wrong_shape(*, example: str) -> Words:
    return say("Send JSON like this: {example}")


@worded
def not_found() -> Words:
    return say("There is nothing at that address.")


@worded
def wrong_method() -> Words:
    return say("That address does not take this kind of request.")


@worded
def another_site() -> Words:
    return say("That came from another site's page. Use Cardmat's own.")


@worded
def own_fault() -> Words:
    return say("Cardmat could not do that. The fault is its own, and is in its log.")


@worded
def pin_needed() -> Words:
    return say("Enter the GM's PIN first.")


@worded
def wrong_pin() -> Words:
    return say("That is not the PIN. Running “cardmat pin” on the device shows it.")


@worded
def too_many_pins(*, seconds: int) -> Words:
    return say("Too many wrong PINs. Try again in {seconds} s.")
