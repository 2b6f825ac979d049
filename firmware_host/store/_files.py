"""Writes a file so that a pulled plug leaves the old one or the new, and never half."""

import os
from contextlib import suppress
from pathlib import Path


def write_private(path: Path, content: str | bytes) -> None:
    """Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
        # After `sudo cardmat pin` the service must still be able to read it. Windows has no
        # fchown, but there every file's owner reads as 0.
        owner = path.parent.stat()
        if owner.st_uid != os.fstat(file.fileno()).st_uid:
            with suppress(PermissionError):
                os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
    draft.replace(path)
