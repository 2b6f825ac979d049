"""A bug report, as text that can be posted in public."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from firmware_host.settings import Settings
from firmware_host.store import read_pin

LOG_BYTES = 200_000
HIDDEN = "[hidden]"
_ALWAYS_SECRET = re.compile(
    r"(?<=PIN:) +\S+"  # The greeting at each start, whatever the PIN was then.
    r"|(?<=://)[^\s/]\S*(?=@)"  # A user and password in a URL.
    r"|(?<=[?&#])\w+=[^\s&'\"]+"  # Some cameras take theirs in the query.
)


def bug_report(settings: Settings, findings: Iterable[str], log: Path, pin: str = "") -> str:
    """`pin` is one that overrides the stored PIN."""
    sections = {
        "Doctor": findings,
        "Versions": _versions(),
        "Settings": _settings(settings),
        "Log": [_end_of(log)],
    }
    text = "\n".join(
        f"## {title}\n\n" + "\n".join(lines) + "\n" for title, lines in sections.items()
    )
    secrets = [pin, settings.hotspot.password]
    with suppress(OSError):
        if stored := read_pin(settings.table.data_folder):
            secrets += [stored.digits, stored.secret]
    for secret in filter(None, secrets):
        text = text.replace(secret, HIDDEN)
    if len(Path.home().parts) > 2:  # It holds the user's name.
        text = text.replace(str(Path.home()), "~")
    return _ALWAYS_SECRET.sub(HIDDEN, text)


def _versions() -> Iterator[str]:
    needed = (re.split(r"[^\w.-]", each)[0] for each in metadata.requires("cardmat") or ())
    for name in sorted({"cardmat", "gpiod", "lgpio", "picamera2", "spidev", *needed}):
        with suppress(metadata.PackageNotFoundError):
            yield f"{name} {metadata.version(name)}"


def _settings(settings: Settings) -> Iterator[str]:
    for section, values in settings.model_dump(mode="json", exclude={"version", "hotspot"}).items():
        yield from (f"{section}.{key} = {json.dumps(value)}" for key, value in values.items())
    yield f"hotspot: {'set up' if settings.hotspot.name else 'none'}"


def _end_of(log: Path) -> str:
    try:
        with log.open("rb") as file:
            start = file.seek(max(0, file.seek(0, os.SEEK_END) - LOG_BYTES))
            if start:
                file.readline()  # Half a line could hold half a secret.
            return file.read().decode(errors="replace")
    except OSError as error:
        return f"There is no log at {log}: {error.strerror}."
