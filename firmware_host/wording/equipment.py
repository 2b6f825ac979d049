"""The GM's alerts about the camera and the other parts."""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, say


@worded
def device_fault(*, fault: Message) -> Words:
    """`fault` is the driver's own, which names the part, the cause and the remedy."""
    return fault


@worded
def reading_failed() -> Words:
    return say("Reading the mat failed: see the log. Play goes on by phone.")


@worded
def camera_not_kept(*, cause: str) -> Words:
    return say("The choice of camera cannot be saved ({cause}), so it lasts only until a restart.")


@worded
def parts_not_kept(*, cause: str) -> Words:
    return say("The choice of parts cannot be saved ({cause}), so it lasts only until a restart.")


@worded
def switch_off_and_on() -> Words:
    return say("Switch it off and on again.")
