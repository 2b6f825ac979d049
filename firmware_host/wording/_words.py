"""Text whose language is chosen later, by whatever shows it."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from babel.lists import format_list

from firmware_host.wording._catalogues import ENGLISH, locale, translations

GAME = "game"
"""The context of the shipped systems' texts."""
RIVALS = {"Stunned": "Shaken"}
"""A term whose usual translation is another's in some game, where it so needs a second one."""


class Words(ABC):
    def in_language(self, language: str) -> str:
        # Kept, since a label or a line of the log is in view after view.
        said: dict[str, str] = self.__dict__.setdefault("_said", {})
        if language not in said:
            said[language] = self._word(language)
        return said[language]

    @abstractmethod
    def _word(self, language: str) -> str: ...

    def __str__(self) -> str:
        return self.in_language(ENGLISH)


@dataclass(frozen=True)
class Phrase(Words):
    """One entry of the catalogues, and the values of its placeholders."""

    english: str
    values: Mapping[str, object] = field(hash=False)
    context: str | None = None
    plural: str | None = None
    count: int = 1

    def _word(self, language: str) -> str:
        return self.filled(language, {})

    def filled(self, language: str, others: Mapping[str, object]) -> str:
        catalogue = translations(language)
        if self.plural is not None:
            template = catalogue.ngettext(self.english, self.plural, abs(self.count))
        elif self.context is not None:
            template = catalogue.pgettext(self.context, self.english)
        else:
            template = catalogue.gettext(self.english)
        if "{" not in template:
            return template
        return template.format_map(_Values(language, {**others, **self.values}))


def say(english: str, /, **values: object) -> Phrase:
    """A whole sentence or label, with named placeholders. A list reads "Ana, Bo and Cy"."""
    return Phrase(english, values)


def say_count(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """A sentence that changes with a number, which fills its `{count}`."""
    return Phrase(one, {"count": count, **values}, plural=many, count=count)


def say_as(context: str, english: str, /, **values: object) -> Phrase:
    """For English that means two things, such as "Hold" on a button and in a list of states."""
    return Phrase(english, values, context)


@dataclass(frozen=True)
class Term(Words):
    """A text from a shipped system's file, such as a trait's label. Never what a user typed."""

    english: str
    context: str = GAME

    @staticmethod
    def among(english: str, others: Container[str]) -> "Term":
        """As the game that also has those other texts means it."""
        rival = RIVALS.get(english)
        return Term(english, f"{GAME} with {rival}" if rival and rival in others else GAME)

    def _word(self, language: str) -> str:
        return translations(language).pgettext(self.context, self.english)


@dataclass(frozen=True)
class _Joined(Words):
    joint: str
    parts: tuple[Words | str, ...]

    def _word(self, language: str) -> str:
        return self.joint.join([str(_worded(part, language)) for part in self.parts])


@dataclass(frozen=True)
class _Listed(Words):
    style: Literal["standard", "or"]
    items: tuple[object, ...]

    def _word(self, language: str) -> str:
        items = [str(_worded(item, language)) for item in self.items]
        return items[0] if len(items) == 1 else format_list(items, self.style, locale(language))


def joined(joint: str, parts: Iterable[Words | str]) -> Words:
    """Whole sentences or clauses, side by side. Never the pieces of one sentence."""
    return _Joined(joint, tuple(parts))


def all_of(items: Iterable[object]) -> Words:
    """As in "Ana, Bo and Cy"."""
    return _Listed("standard", tuple(items))


def one_of(items: Iterable[object]) -> Words:
    """As in "Ana, Bo or Cy"."""
    return _Listed("or", tuple(items))


@dataclass
class _Values:
    """Words only those values that the template uses."""

    language: str
    values: Mapping[str, object]

    def __getitem__(self, name: str) -> object:
        return _worded(self.values[name], self.language)


def _worded(value: object, language: str) -> object:
    if isinstance(value, str | int):
        return value
    if isinstance(value, list | tuple):
        value = all_of(value)
    return value.in_language(language) if isinstance(value, Words) else value
