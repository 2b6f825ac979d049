"""From the bytes of a file to its text."""

import re

from firmware_host.errors import UserError
from firmware_host.text._report import Report
from firmware_host.wording import files

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_GUESSED = (
    *("Windows-1252", "Windows-1250", "Windows-1251", "Windows-1253", "Windows-1255"),
    *("CP932", "GB18030", "CP949"),
)
# A few names are thin evidence, so whatever is easily mistaken for the above is only offered.
_OFFERED = (*_GUESSED, "Windows-1254", "Windows-1256", "Windows-1257", "Big5", "MacRoman", "CP850")
_DOS_END_OF_FILE = b"\x1a"
_WORDS_SHOWN = 4


def to_text(data: bytes, report: Report | None = None) -> str:
    """With plain line endings. Any encoding but Unicode is a guess, and a question to `report`."""
    import chardet  # Megabytes that most evenings never need.

    data = data.removesuffix(_DOS_END_OF_FILE)
    encoding = chardet.detect(
        data,
        include_encodings=(*_UNICODE, *_GUESSED),
        max_bytes=len(data) or 1,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise UserError(files.not_text())
    if report and not data.isascii() and not encoding.lower().startswith("utf"):
        encoding = _confirmed(data, encoding, report)
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise UserError(files.not_in_encoding(encoding=encoding)) from error


def _confirmed(data: bytes, guess: str, report: Report) -> str:
    """Each choice shows how it would spell the doubtful words."""
    words = dict.fromkeys(word for word in re.split(rb'[\s,;|"=]+', data) if not word.isascii())
    sample = b", ".join(word[:20] for word in list(words)[:_WORDS_SHOWN])
    spellings = {name: _printable(sample.decode(name, "replace")) for name in (guess, *_OFFERED)}
    choices = {name: f"{spelling} ({name})" for name, spelling in spellings.items()}
    question = files.read_as(encoding=guess, words=spellings[guess])
    return report.ask("encoding", question, choices, guess, remedy=files.save_as_utf8())


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
