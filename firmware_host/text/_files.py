"""Opening a user's file, tidying its text, and saying which file a fault is in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from firmware_host.errors import UserError
from firmware_host.wording import files

_FENCE = re.compile(r"\A\s*```(toml|json|ya?ml|csv|text)?$|^```\s*\Z", re.MULTILINE)


def first_bytes(path: Path | str, limit: int) -> bytes:
    """One byte more than the limit at most, which tells that the file is too large."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def as_typed(text: str) -> str:
    """Without what pasting from a chat or a web page adds: a code fence, and no-break spaces."""
    return _FENCE.sub("", text).replace("\xa0", " ")


@contextmanager
def faults_in(filename: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(files.in_file(filename=filename, fault=error.message)) from error
    except ValueError as error:  # Python refuses to print a 5,000-digit number.
        raise UserError(files.in_file(filename=filename, fault=files.too_many_digits())) from error
