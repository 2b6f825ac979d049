"""A message as a value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypedDict

Arguments = ParamSpec("Arguments")


class MessageJson(TypedDict):
    code: str
    args: dict[str, Any]
    text: str


@dataclass(frozen=True)
class Message:
    code: str
    args: Mapping[str, Any] = field(hash=False)
    text: str

    def to_json(self) -> MessageJson:
        return {"code": self.code, "args": dict(self.args), "text": self.text}


def worded(words: Callable[Arguments, str]) -> Callable[Arguments, Message]:
    """Declares a message. The function's name is its code, and so is public once released.

    Its arguments must be keyword-only, and JSON values.
    """

    @wraps(words)
    def message(*none: Arguments.args, **args: Arguments.kwargs) -> Message:
        return Message(words.__name__, args, words(*none, **args))

    return message
