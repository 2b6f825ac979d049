"""Changes a few settings, and keeps the rest of the file as its owner wrote it."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from firmware_host.settings import load_settings
from firmware_host.text import to_text


def change_settings(path: Path, changes: Mapping[str, object]) -> None:
    """`changes` are by full name, such as "web.port". A mistake in the file is a UserError."""
    load_settings(path)
    document = tomlkit.parse(to_text(path.read_bytes()))
    for name, value in changes.items():
        section, key = name.split(".")
        document.setdefault(section, {})[key] = value

    draft, old = path.with_name(f"{path.name}.new"), path.stat()
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(document.as_string())
        file.flush()
        os.fsync(file.fileno())  # A Pi is switched off by its plug.
    shutil.chown(draft, old.st_uid, old.st_gid)
    shutil.copymode(path, draft)
    draft.replace(path)
