"""cardmat.txt, on the part of the SD card that any computer can open.

It is how a Pi with no panel and no login gets its first PIN and password, and tells them. Holding
the card is the proof of owning the table: there is no default to guess, and no open network on
which a neighbour could claim it first.
"""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.install._settings_file import change_settings
from firmware_host.settings import load_settings
from firmware_host.store import Pin, read_pin, write_pin
from firmware_host.text import to_text

BLANK = Path(__file__).with_name("cardmat.txt")
HOTSPOT_NAME = "Cardmat"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that looks like another: a password is read off a panel and typed on a phone."""
LARGEST_FILE = 16 * 2**10
_LINE = re.compile(r"^[ \t]*(pin|password)[ \t]*[=:](.*)$", re.IGNORECASE | re.MULTILINE)
_RULES = {
    "pin": (r"[0-9]{6,12}", "The PIN was not changed: it must be 6 to 12 digits."),
    "password": (
        r"[ -~]{8,63}",
        "The password was not changed: it must be 8 to 63 characters, with no accents.",
    ),
}


def prepare_boot(settings_file: Path, card: Path) -> None:
    """Leaves the Pi with a PIN and a hotspot password, and the card, if any, saying both."""
    typed, mistakes = _read(card) if card.exists() else ({}, [])
    settings = load_settings(settings_file)
    hotspot = settings.hotspot
    name = hotspot.name or HOTSPOT_NAME
    password = typed.get("password") or hotspot.password or _random_password()
    if (name, password) != (hotspot.name, hotspot.password):
        change_settings(settings_file, {"hotspot.name": name, "hotspot.password": password})
    if not card.exists():
        return

    with _as_owner_of(Path.home()):
        folder = settings.table.data_folder
        kept = read_pin(folder)
        pin = kept or Pin.random()
        if typed.get("pin", pin.digits) != pin.digits:
            pin = Pin.random().model_copy(update={"digits": typed["pin"]})
        if pin != kept:
            write_pin(folder, pin)

    now = [*mistakes, f"Wi-Fi {name}, password {password}", f"The GM's PIN is {pin.digits}"]
    lines = [*BLANK.read_text("ascii").splitlines(), "", "# As of the last start:"]
    text = "\r\n".join([*lines, *(f"#   {line}" for line in now), ""]).encode()
    if card.stat().st_size != len(text) or card.read_bytes() != text:
        with card.open("wb") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())


def _read(card: Path) -> tuple[dict[str, str], list[str]]:
    """What was typed into it and can be used, and a line for each thing that cannot."""
    try:
        with card.open("rb") as file:
            text = to_text(file.read(LARGEST_FILE))
    except UserError:
        return {}, ["Nothing was changed: save this file as plain text."]
    typed, mistakes = {}, []
    for key, value in _LINE.findall(text):
        key, value = key.lower(), re.sub(r"^[\"'“‘](.*)[\"'”’]$", r"\1", value.strip())
        pattern, mistake = _RULES[key]
        if re.fullmatch(pattern, value):
            typed[key] = value
        elif value:
            mistakes.append(mistake)
    return typed, mistakes


def _random_password() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(10))


@contextmanager
def _as_owner_of(folder: Path) -> Iterator[None]:
    """Root must not follow the service's links, nor leave it folders that it cannot write."""
    owner, user, group = folder.stat(), os.geteuid(), os.getegid()
    os.setegid(owner.st_gid)
    os.seteuid(owner.st_uid)
    try:
        yield
    finally:
        os.seteuid(user)
        os.setegid(group)
