"""Bytes to text, TOML in and out, and what a reader has to say about a file."""

from firmware_host.text._decoding import to_text
from firmware_host.text._files import as_typed, faults_in, first_bytes
from firmware_host.text._report import Report, Tell, terminal_report
from firmware_host.text._system_file import load_rules, parse_system, system_text
from firmware_host.text._toml import parse_toml

__all__ = [
    "Report",
    "Tell",
    "as_typed",
    "faults_in",
    "first_bytes",
    "load_rules",
    "parse_system",
    "parse_toml",
    "system_text",
    "terminal_report",
    "to_text",
]
