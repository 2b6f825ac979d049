"""A message as a value: a code and arguments, and no text."""

import importlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypedDict

from firmware_host.wording._catalogues import ENGLISH
from firmware_host.wording._words import Phrase, Term, Words, joined, say

Arguments = ParamSpec("Arguments")

_DECLARED: dict[str, Callable[..., Words]] = {}


class MessageView(TypedDict):
    """A message in a view. Its text is worded with the rest of the view."""

    code: str
    args: dict[str, Any]
    text: Words


@dataclass(frozen=True)
class Message(Words):
    key: str
    """Its module and its code, as in "coach.cards_owed". Two subjects may share a code."""
    args: Mapping[str, Any] = field(hash=False)

    @property
    def code(self) -> str:
        return self.key.partition(".")[2]

    def _word(self, language: str) -> str:
        words = _DECLARED[self.key](**self.args)
        if isinstance(words, Phrase):
            return words.filled(language, self.args)
        return words.in_language(language)

    def view(self) -> MessageView:
        args = {name: _public(value) for name, value in self.args.items()}
        return {"code": self.code, "args": args, "text": self}

    def stored(self) -> dict[str, Any]:
        """As JSON, for `from_stored`. Once released, a stored message keeps its key and args."""
        return {"message": self.key, "args": {name: _stored(v) for name, v in self.args.items()}}

    @staticmethod
    def from_stored(stored: Mapping[str, Any] | str) -> "Message":
        """Text, as the first releases stored it, stays as it is."""
        if isinstance(stored, str):
            return verbatim(text=stored)
        with suppress(ImportError, LookupError, TypeError, ValueError, AttributeError):
            key = stored["message"]
            importlib.import_module(f"{__package__}.{key.partition('.')[0]}")
            message = Message(key, {name: _rebuilt(v) for name, v in stored["args"].items()})
            message.in_language(ENGLISH)
            return message
        return unknown_message()


def worded(words: Callable[Arguments, Words]) -> Callable[Arguments, Message]:
    """Declares a message. The function's name is its code, and so is public once released.

    Its arguments are keyword-only: JSON values, messages, terms, or lists of those. They fill
    the placeholders of the phrase that it returns, unless that gives other values.
    """
    key = f"{words.__module__.rpartition('.')[2]}.{words.__name__}"
    _DECLARED[key] = words

    @wraps(words)
    def message(*_: Arguments.args, **args: Arguments.kwargs) -> Message:
        return Message(key, args)

    return message


@worded
def verbatim(*, text: str) -> Words:
    """Text that is not ours to translate: what a user typed, or what another program said."""
    return joined("", [text])


@worded
def unknown_message() -> Words:
    return say("Something that this version of Cardmat has no words for")


def _public(value: object) -> object:
    if isinstance(value, Message):
        return {"code": value.code, "args": value.view()["args"]}
    if isinstance(value, list | tuple):
        return [_public(item) for item in value]
    return value.english if isinstance(value, Term) else value


def _stored(value: object) -> object:
    if isinstance(value, Message):
        return value.stored()
    if isinstance(value, list | tuple):
        return [_stored(item) for item in value]
    return {"term": [value.english, value.context]} if isinstance(value, Term) else value


def _rebuilt(value: object) -> object:
    match value:
        case {"message": _, "args": _} if isinstance(value, dict):
            return Message.from_stored(value)
        case {"term": [str(english), str(context)]}:
            return Term(english, context)
        case list():
            return [_rebuilt(item) for item in value]
    return value
