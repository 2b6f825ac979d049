"""What the mat remembers between readings. It is frozen: `_memory_update.py` makes the next.

The field names are also the stored format: add fields with defaults, and never rename one.
Times and track ids are never stored, as they mean nothing after a restart.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field, TypeAdapter

from firmware_host.mat._machine import Phase
from firmware_host.mat._migration import from_format_1
from firmware_host.mat._report import Report
from firmware_host.mat._zoned_reading import NEVER, ZonedReading
from firmware_host.mat._zones import Position
from firmware_host.rules import Fight

FORMAT = 2
NO_TRACK = 0
NOWHERE = (-9.0, -9.0)
_NOT_STORED = Field(exclude=True)

TurnKey = tuple[str, int, int, int]
"""An id, the fight's number, the round, and how many turns they had taken in it."""


class Role(StrEnum):
    DEALT = "dealt"
    LEFTOVER = "leftover"
    UNDONE = "undone"
    """Part of a later deal, which the GM took back."""
    STRAY = "stray"
    """A "?" that the GM says is no card."""


@dataclass(frozen=True)
class HandledCard:
    """A physical card that the mat has acted on, whether or not it lies there now."""

    key: int
    zone: int
    read: str | None
    """As the camera read it. None for a "?"."""
    counts_as: str | None = None
    """The card of the hand that it stands for: another than `read` if the GM corrected it."""
    likeliest: tuple[str, ...] = ()
    role: Role = Role.DEALT
    owner: str | None = None
    """An id; a name, as the first two releases stored it."""
    position: Position = NOWHERE
    face_down: bool = False
    """As it lies, or last lay."""
    late: bool = False
    """It came in a phase of doubt, and so may really be of the next deal."""
    gathered: bool = False
    """It left in a phase of doubt, so a back in its zone is another card and not this one."""
    spent_in: int | None = None
    """The round in which it was last flipped or handed in."""
    guessed: bool = False
    """It is a Joker whose colour has yet to be seen."""
    chosen: bool = False
    """It was taken as the choice, for lying alone."""
    stacked: bool = False
    """It came while another was out of sight, under it or in a hand: alone, it is no choice."""
    ignored_in: int | None = None
    """Of a stray, the number of the step in which the GM said so."""
    track: Annotated[int, _NOT_STORED] = NO_TRACK
    counted_at: Annotated[float, _NOT_STORED] = NEVER
    left_at: Annotated[float, _NOT_STORED] = NEVER
    angle: Annotated[float | None, _NOT_STORED] = None
    """The way it lay when it was read, or last turned."""
    left_on_turn: Annotated[bool, _NOT_STORED] = False

    @property
    def lies(self) -> bool:
        return self.track != NO_TRACK

    @property
    def shows(self) -> bool:
        """It lies face up, be it covered or not."""
        return self.lies and not self.face_down


@dataclass(frozen=True)
class Memory:
    phase: Phase = Phase.LAID
    cards: tuple[HandledCard, ...] = ()
    deals: int = 0
    """Which of the fight's deals this is a memory of."""
    shown: bool = False
    """The players can see this deal's order."""
    emptied: frozenset[int] = frozenset()
    """The zones seen bare since the present phase of doubt began."""
    skipped: frozenset[int] = frozenset()
    """The table has gone on without these zones' foes once, and will not again in that round."""
    skipped_in: int = 1
    extras_told: Mapping[int, int] = field(default_factory=dict)
    """By the fight's number, the round in which the table is told of hands that have no zone."""
    layout: int | None = None
    """A checksum of the zones."""
    returning: bool = False
    """Another fight has had the table since the last look."""
    heeded: tuple[HandledCard, ...] = ()
    """The strays whose steps have been undone, for Redo."""
    format: int = FORMAT
    view: Annotated[int | None, _NOT_STORED] = None
    zoned: Annotated[ZonedReading, _NOT_STORED] = field(default_factory=ZonedReading)
    fight: Annotated[Fight | None, _NOT_STORED] = None
    """As the last step left it; what differs now is the GM's doing. None after looking away."""
    unfitted: Annotated[Fight | None, _NOT_STORED] = None
    """As it was before extra hands were last dealt to. To meet it again is to meet an Undo."""
    waiting_since: Annotated[float, _NOT_STORED] = math.inf
    """Since when a step has been put off, for the picture to settle."""
    passed: Annotated[Mapping[int, tuple[str, ...]], _NOT_STORED] = field(default_factory=dict)
    """The faces that each emptied zone has shown since it was last bare, there now or not."""
    unheaped: Annotated[frozenset[int], _NOT_STORED] = frozenset()
    """The zones of those who had no card, if they were still bare when the first new card came."""
    overtaken: Annotated[Mapping[TurnKey, frozenset[TurnKey]], _NOT_STORED] = field(
        default_factory=dict
    )
    """The turns during which others flipped, each with the flips that were next in line."""
    missed: Annotated[Mapping[TurnKey, float], _NOT_STORED] = field(default_factory=dict)
    """The turns that were last counted as taken for a forgotten flip, and when."""
    doubted: Annotated[Mapping[int, tuple[str, ...]], _NOT_STORED] = field(default_factory=dict)
    """The likeliest cards of each track that only the GM can settle, however well it is read."""
    held_back_by: Annotated[frozenset[int], _NOT_STORED] = frozenset()
    """The zones that keep the order from being shown; MARGIN for the mat as a whole."""
    refused: Annotated[frozenset[str], _NOT_STORED] = frozenset()
    """What the rules refused at the last step, which is not logged again."""
    report: Annotated[Report, _NOT_STORED] = field(default_factory=Report)

    def to_json(self) -> str:
        return _STORED.dump_json(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Memory":
        """Raises ValueError if it is damaged, or in a newer format."""
        try:
            stored = json.loads(text)
            version = stored.get("format", 1)
            if version <= FORMAT:
                return _STORED.validate_python(from_format_1(stored) if version == 1 else stored)
        except (TypeError, AttributeError, KeyError) as error:
            raise ValueError("The mat's memory is damaged.") from error
        raise ValueError(f"The mat's memory is in format {version}.")


_STORED = TypeAdapter(Memory)
