"""The format of a recording, and reading one back. `_recorder` writes it.

A recording is a folder of parts. Each is a tar file that begins with the table's state, so that it
can be replayed alone and older parts can be dropped. Its members are JSON events; a frame's JPEG
comes just before its event. Stored: add fields with defaults, and never rename one.
"""

import tarfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError

from firmware_host.errors import UserError
from firmware_host.wording import verbatim

FORMAT = 1
LARGEST_MEMBER = 64 * 2**20
"""A part's first event holds the taught decks, which are the largest thing in it."""
PART_NAME = "cardmat-{:06}.tar"
PART_PATTERN = "cardmat-" + 6 * "[0-9]" + ".tar"


class Start(BaseModel, frozen=True):
    kind: Literal["start"] = "start"
    format: int = FORMAT
    cardmat: str = ""
    """The version that made it."""
    table: dict[str, Any] = Field(default_factory=dict)


class Timed(BaseModel, frozen=True):
    at: FiniteFloat
    """Seconds since the part began."""


class Frame(Timed, frozen=True):
    kind: Literal["frame"] = "frame"
    moving: bool
    """If not, the table looked like this until the next frame."""
    jpeg: bytes = Field(b"", exclude=True, repr=False)


class Blind(Timed, frozen=True):
    """The camera stopped giving pictures."""

    kind: Literal["blind"] = "blind"


class Command(Timed, frozen=True):
    kind: Literal["command"] = "command"
    by: Literal["gm", "button", "camera", "player"]
    command: dict[str, Any]


class Order(BaseModel, frozen=True):
    """What the players were told."""

    round: int
    complete: bool
    order: list[list[str]]
    anytime: list[str]
    cards: dict[str, str]
    now: list[str]

    @staticmethod
    def of(public: Mapping[str, Any]) -> "Order":
        """Leaves out the cards of a deal in progress, whose timing no replay repeats exactly."""
        return Order.model_validate(
            {**public, "cards": public["cards"] if public["complete"] else {}}
        )


class Shown(Timed, frozen=True):
    kind: Literal["shown"] = "shown"
    order: Order


Event = Start | Frame | Blind | Command | Shown
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def parts_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(PART_PATTERN))


def read_part(path: Path) -> tuple[Start, Iterator[Event]]:
    """A part's first event, and the rest as they are asked for."""
    events = _events(path)
    start = next(events, None)
    if not isinstance(start, Start):
        raise UserError(
            verbatim(text=f"{path} is not a recording. Make one with: cardmat run --record FOLDER")
        )
    if start.format > FORMAT:
        raise UserError(
            verbatim(text=f"{path} was recorded by a newer Cardmat. Upgrade to replay it.")
        )
    return start, events


def _events(path: Path) -> Iterator[Event]:
    jpeg, begun = b"", False
    for name, data in _members(path):
        if name.endswith(".jpg"):
            jpeg = data
            continue
        try:
            event = _EVENT.validate_json(data)
        except ValidationError as error:
            if begun:
                raise UserError(
                    verbatim(text=f"{path} is damaged at {name!r}. Copy it again.")
                ) from error
            return
        begun = True
        yield event.model_copy(update={"jpeg": jpeg}) if isinstance(event, Frame) else event


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with tarfile.open(path, "r:") as archive:
            for member in archive:
                if member.size > LARGEST_MEMBER:
                    raise UserError(
                        verbatim(
                            text=f"{path} holds a file of over 64 MB, which no recording does."
                        )
                    )
                if member.isfile() and (file := archive.extractfile(member)):
                    yield member.name, file.read()
    except tarfile.ReadError:
        return  # A part that was cut off by a power cut is good as far as it goes.
    except (MemoryError, OverflowError, RecursionError, ValueError) as error:
        # tarfile believes a header's sizes, and reads a long name whole.
        raise UserError(verbatim(text=f"{path} is damaged. Copy it again.")) from error
    except OSError as error:
        raise UserError(verbatim(text=f"Cannot read {path}: {error.strerror}.")) from error
