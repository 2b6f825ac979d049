"""The displays and buttons: what is wrong with one, and what its test should show."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, one_of, say


@worded
def part_name(*, part: str) -> Words:
    """`part` is its section of the settings."""
    return {
        "camera": say("Camera"),
        "panel": say("Panel"),
        "leds": say("LED strip"),
        "matrix": say("Matrix"),
        "buttons": say("Buttons"),
        "status_led": say("Status LED"),
        "buzzer": say("Buzzer"),
    }[part]


@worded
def button_name(*, press: str) -> Words:
    return {"next": say("Next"), "undo": say("Undo"), "step_in": say("Step in")}[press]


@worded
def failed(*, part: str, cause: str) -> Words:
    return say(
        "{part}: it failed ({cause}). Check its wiring and settings.", part=part_name(part=part)
    )


@worded
def needs_library(*, library: str, command: str) -> Words:
    return say("{library} is not installed. Run: {command}")


@worded
def no_permission(*, device: str, group: str) -> Words:
    return say(
        "No permission to use {device}. Add this user to the group {group}, and log in again."
    )


@worded
def spi_off(*, part: str) -> Words:
    return say(
        "{part}: SPI is off. Run sudo raspi-config nonint do_spi 0, then reboot.",
        part=part_name(part=part),
    )


@worded
def no_header() -> Words:
    return say("This machine has no Raspberry Pi GPIO header. Switch off the parts that need one.")


@worded
def pins_taken(*, part: str, cause: str) -> Words:
    return say(
        "{part}: cannot claim the pins ({cause}). "
        "Stop the other program that uses them, or choose other pins in the settings.",
        part=part_name(part=part),
    )


@worded
def pin_shared(*, pin: int, first: str, second: str) -> Words:
    """`first` and `second` are the names of settings."""
    return say("{first} and {second} both use GPIO {pin}. Move {second} to a free pin.")


@worded
def button_stuck(*, press: str, pin: int) -> Words:
    return say(
        "The {button} button is stuck down. Free it, or look for a short at GPIO {pin}.",
        button=button_name(press=press),
    )


@worded
def panel_stuck(*, pin: int) -> Words:
    return say("The e-ink panel is stuck. Check its BUSY wire (GPIO {pin}), and the chosen model.")


@worded
def panel_silent() -> Words:
    return say("The e-ink panel does not answer. Check its cable, and the chosen model.")


@worded
def no_inky() -> Words:
    return say(
        "No Inky panel was found. Seat it again, and switch I2C on with: "
        "sudo raspi-config nonint do_i2c 0"
    )


@worded
def inky_silent() -> Words:
    return say(
        "The Inky panel does not answer. Seat it again, and check that "
        "/boot/firmware/config.txt has dtparam=spi=on and dtoverlay=spi0-0cs."
    )


@worded
def inky_needs_pins(*, settings: list[str]) -> Words:
    return say("This Inky clashes with {settings}. Use GPIO 13 or 19 instead.")


@worded
def no_board() -> Words:
    return say("No LED board was found. Check that its USB cable is one for data.")


@worded
def which_board(*, ports: list[str]) -> Words:
    return say("Which is the LED board? Choose {ports}.", ports=one_of(ports))


@worded
def board_gone(*, port: str) -> Words:
    return say("No LED board at {port}. Check its USB cable, or choose another port.")


@worded
def board_busy(*, port: str) -> Words:
    return say("Another program is using the LED board at {port}. Stop it.")


@worded
def board_stuck(*, port: str) -> Words:
    return say("The LED board at {port} is stuck. Unplug it and plug it in again.")


@worded
def board_deaf() -> Words:
    return say(
        "The LED board does not answer. Update WLED to 16.0.0 or later, match leds.baud to its "
        "setting, and keep the strip off its GPIO 3."
    )


@worded
def host_unknown(*, host: str) -> Words:
    return say("The LED strip's name {host} is not known on this network. Try its IP address.")


@worded
def host_silent(*, host: str) -> Words:
    return say("The LED strip at {host} does not answer. Check its power, Wi-Fi and address.")


@worded
def bad_host() -> Words:
    return say("A WLED address is a name or an IP address, as in wled.local or 10.0.0.7:4048.")


@worded
def stretch_too_long(*, led: int, leds: int) -> Words:
    return say("A stretch reaches LED {led}, but the strip ends at {leds}.")


@worded
def stretches_overlap(*, led: int) -> Words:
    return say("Two stretches share LED {led}.")


@worded
def bad_choice(*, setting: str) -> Words:
    return say("“{setting}” cannot be set to that here.")


@worded
def not_fitted() -> Words:
    return say("That part is not in use, so it cannot be tested.")


@worded
def panel_test() -> Words:
    return say("It should show a test pattern, the right way up, with a border all round.")


@worded
def strip_test() -> Words:
    return say(
        "The whole strip should shine red, green, then blue. "
        "If not, set its length and colour order in WLED's LED Preferences."
    )


@worded
def stretch_test(*, first: int, last: int) -> Words:
    return say("LEDs {first} to {last} should shine.")


@worded
def matrix_test() -> Words:
    return say(
        "It should light every LED, then read “Ana”. "
        "If the letters are scrambled, change matrix.block_rotation."
    )


@worded
def status_led_test(*, pin: int) -> Words:
    return say("It should blink. If not, turn it round: its long leg goes towards GPIO {pin}.")


@worded
def buzzer_test(*, pin: int) -> Words:
    return say(
        "Unless muted, it should play a fanfare. "
        "If not, check its transistor on GPIO {pin}, and that it is a passive one."
    )
