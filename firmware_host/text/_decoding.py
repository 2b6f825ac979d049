"""From the bytes of a file to its text."""

from firmware_host.errors import UserError

_DOS_END_OF_FILE = b"\x1a"


def decode(data: bytes) -> tuple[str, str | None]:
    """The text with plain line endings, and its encoding if that is not Unicode, and so a guess."""
    import chardet  # Megabytes that most evenings never need.

    data = data.removesuffix(_DOS_END_OF_FILE)
    # A few names are thin evidence, so the code pages of DOS and mainframes are not candidates.
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) or 1,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise UserError("This is not a text file. Save it as CSV or TOML, in UTF-8.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise UserError(f"This cannot be read as {encoding}. Save it as UTF-8.") from error
    is_unicode = data.isascii() or encoding.lower().startswith("utf")
    return text.replace("\r\n", "\n").replace("\r", "\n"), None if is_unicode else encoding
