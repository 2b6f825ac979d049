"""What the GM is told about the Pi's Wi-Fi."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say


@worded
def wrong_password(*, name: str) -> Words:
    return say("{name} refused that password. Check it, and try again.")


@worded
def not_found(*, name: str) -> Words:
    return say("{name} is out of reach. Check its name, or move nearer.")


@worded
def no_address(*, name: str) -> Words:
    return say("{name} gave the table no address. Restart its router, and try again.")


@worded
def not_joined(*, name: str) -> Words:
    return say("The table could not join {name}. Try again.")


@worded
def no_hotspot() -> Words:
    return say("The table could not start its own Wi-Fi.")


@worded
def refused(*, reason: str) -> Words:
    return say("The Wi-Fi could not be changed: {reason}")


@worded
def needs_password(*, name: str) -> Words:
    return say("{name} needs a password.")


@worded
def still_joining(*, name: str) -> Words:
    return say("The table is still joining {name}. Wait a minute.")


@worded
def hotspot_is_off() -> Words:
    return say("The hotspot is switched off in the settings file.")


@worded
def no_radio() -> Words:
    return say("This table has no Wi-Fi to set up.")


@worded
def bad_name() -> Words:
    return say("A network’s name has 1 to 32 characters.")


@worded
def bad_password() -> Words:
    return say("A Wi-Fi password has 8 to 63 characters.")


@worded
def bad_country() -> Words:
    return say("Choose a country from the list.")
