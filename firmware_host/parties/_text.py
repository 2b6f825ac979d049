"""From the bytes of a file to its text."""

from collections.abc import Callable

from firmware_host.errors import UserError
from firmware_host.wording import Message, party_files

LARGEST_FILE = 1024 * 1024

Tell = Callable[[Message], None]
"""Is given each notice about a file, to pass on to whoever chose it."""

_DOS_END_OF_FILE = b"\x1a"


def decode(data: bytes, tell: Tell) -> str:
    """The text, with plain line endings. Raises UserError."""
    import chardet  # Megabytes that most evenings never need.

    if len(data) > LARGEST_FILE:
        raise UserError("The file may be 1 MB at most. Is this the right one?")
    data = data.removesuffix(_DOS_END_OF_FILE)
    # A few names are thin evidence, so the code pages of DOS and mainframes are not candidates.
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=LARGEST_FILE,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise UserError("This is not a text file. Save it as CSV or TOML, in UTF-8.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise UserError(f"This cannot be read as {encoding}. Save it as UTF-8.") from error
    if not (data.isascii() or encoding.lower().startswith("utf")):
        tell(party_files.read_as(encoding=encoding))
    return text.replace("\r\n", "\n").replace("\r", "\n")
