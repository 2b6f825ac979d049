"""What the mat remembers from one reading to the next.

The field names are also the stored format: add fields with defaults, and never rename one.
Times are never stored, as a clock means nothing after a restart.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from firmware_host.errors import UserError
from firmware_host.mat._report import Report
from firmware_host.rules import Fight

FORMAT = 1
NEVER = -math.inf
_NOT_STORED = Field(exclude=True)

Role = Literal["dealt", "leftover", "undone"]
"""Part of this deal; part of an earlier one; part of a later one, which the GM took back."""


@dataclass(eq=False)
class HandledCard:
    """A physical card that the mat has acted on, whether or not it lies there now."""

    card: str | None
    """As the camera read it, even if the GM has corrected it. None for a "?" the GM settled."""
    role: Role = "dealt"
    likeliest: tuple[str, ...] = ()
    owner: str | None = None
    after_sweep: bool = False
    """It joined a deal whose other cards had been swept."""
    noticed_at: Annotated[float, _NOT_STORED] = NEVER
    present_at: Annotated[float, _NOT_STORED] = NEVER
    angle: Annotated[float | None, _NOT_STORED] = None
    """The way it lay when it was read, or last turned."""


@dataclass(eq=False)
class ZoneMemory:
    known: list[HandledCard] = field(default_factory=list)
    flipped: int = 0
    """How many of the cards in use have been turned face down."""
    old_backs: int = 0
    """Face-down cards left over from an earlier deal."""
    bare: bool = False
    """Seen bare during the sweep that is under way."""
    chosen: str | None = None
    """The card that was taken as the choice, for lying alone."""
    stacked: bool = False
    """A card arrived just as another vanished, so it may be lying on it."""
    skipped: bool = False
    """The table has gone on without this foe once, and will not again in this deal."""
    stirred_at: Annotated[float, _NOT_STORED] = NEVER
    contents: Annotated[tuple[str, ...], _NOT_STORED] = ()

    @property
    def is_dealt(self) -> bool:
        return any(handled.role != "leftover" for handled in self.known)


@dataclass(eq=False)
class Memory:
    """Treat it as a value: `step` changes only a copy."""

    zones: dict[int, ZoneMemory] = field(default_factory=dict)
    deals: int | None = None
    """Which of the fight's deals this is a memory of."""
    shown: bool = False
    """The players can see this deal's order."""
    swept: bool = False
    """The mat was swept, and neither new cards nor the same ones have come since."""
    format: int = FORMAT
    fight: Annotated[Fight | None, _NOT_STORED] = None
    """As the last step left it; what differs now is the GM's doing. None after looking away."""
    time: Annotated[float, _NOT_STORED] = NEVER
    waiting_since: Annotated[float | None, _NOT_STORED] = None
    """Since when a step has been put off, for the picture to settle."""
    stirred_at: Annotated[float, _NOT_STORED] = NEVER
    changed_at: Annotated[float, _NOT_STORED] = NEVER
    held_back_by: Annotated[frozenset[int | None], _NOT_STORED] = frozenset()
    """The zones whose trouble keeps the order from being shown; None for the mat as a whole."""
    report: Annotated[Report, _NOT_STORED] = field(default_factory=Report)

    def copy(self) -> "Memory":
        zones = {
            number: replace(zone, known=[replace(handled) for handled in zone.known])
            for number, zone in self.zones.items()
        }
        return replace(self, zones=zones)

    def to_json(self) -> str:
        return _STORED.dump_json(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Memory":
        try:
            memory = _STORED.validate_json(text)
        except ValidationError as error:
            raise UserError("The saved cards on the mat are damaged.") from error
        if memory.format > FORMAT:
            raise UserError("That fight was saved by a newer Cardmat. Upgrade to open it.")
        return memory


_STORED = TypeAdapter(Memory)


def look_away(memory: Memory) -> Memory:
    """The camera is paused or dead: the next reading is reconciled, as after a restart."""
    return Memory.from_json(memory.to_json())
