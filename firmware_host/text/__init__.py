"""Bytes to text, and TOML in and out."""

from firmware_host.text._decoding import decode
from firmware_host.text._system_file import load_rules, parse_system, system_text
from firmware_host.text._toml import parse_toml

__all__ = ["decode", "load_rules", "parse_system", "parse_toml", "system_text"]
