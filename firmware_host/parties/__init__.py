"""Party files in and out, other trackers' files in, and the examples that ship."""

from firmware_host.parties._export import to_csv, to_toml
from firmware_host.parties._file import (
    LARGEST_FILE,
    example_party,
    example_text,
    parse_party,
    read_party,
)
from firmware_host.parties._groups import checked, is_foe_group, seated_apart

__all__ = [
    "LARGEST_FILE",
    "checked",
    "example_party",
    "example_text",
    "is_foe_group",
    "parse_party",
    "read_party",
    "seated_apart",
    "to_csv",
    "to_toml",
]
