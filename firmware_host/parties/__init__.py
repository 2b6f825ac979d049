"""Party files, TOML and CSV, and the examples that ship."""

from firmware_host.parties._file import (
    example_party,
    example_text,
    parse_party,
    read_party,
    to_csv,
    to_toml,
)
from firmware_host.parties._text import LARGEST_FILE, decode

__all__ = [
    "LARGEST_FILE",
    "decode",
    "example_party",
    "example_text",
    "parse_party",
    "read_party",
    "to_csv",
    "to_toml",
]
