"""A view is built once, with `Words` wherever it has text, and then worded for each reader."""

import json
import secrets
from typing import Any

from firmware_host.wording._catalogues import ENGLISH
from firmware_host.wording._words import Words

_quoted = json.encoder.encode_basestring_ascii
_GAP = secrets.token_hex(8)
"""Stands in the JSON for each text. It is random so that no name can pass for it."""


class Multilingual:
    """One value as JSON in any language. Each further language costs only its texts.

    It may hold others, whose JSON is then not made again.
    """

    def __init__(self, value: object) -> None:
        self._gaps: list[Words | Multilingual] = []
        skeleton = json.dumps(
            value, separators=(",", ":"), check_circular=False, default=self._leave_gap
        )
        self._pieces = skeleton.split(f'"{_GAP}"')
        self._json: dict[str, str] = {}

    def json(self, language: str) -> str:
        if language not in self._json:
            parts = [""] * (2 * len(self._pieces) - 1)
            parts[::2] = self._pieces
            parts[1::2] = [
                each.json(language)
                if isinstance(each, Multilingual)
                else _quoted(each.in_language(language))
                for each in self._gaps
            ]
            self._json[language] = "".join(parts)
        return self._json[language]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Multilingual):
            return NotImplemented
        return self._pieces == other._pieces and self._gaps == other._gaps

    def _leave_gap(self, value: object) -> str:
        if not isinstance(value, Multilingual | Words):
            raise TypeError(f"{value!r} is neither JSON nor words")
        self._gaps.append(value)
        return _GAP


def in_language(value: object, language: str = ENGLISH) -> Any:
    """A copy of a view, or of any part of one, that is plain JSON."""
    return json.loads(Multilingual(value).json(language))
