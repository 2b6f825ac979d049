"""The banner of a shared slot."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say


@worded
def lock_in_now() -> Words:
    return say("Lock in your actions before anyone rolls")


@worded
def still_to_lock_in(*, names: list[str]) -> Words:
    return say("Still to lock in: {names}", names=joined(", ", names))


@worded
def actions_bind() -> Words:
    return say("The actions are shown, and they bind")
