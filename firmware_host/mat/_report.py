"""How things lie on the mat, for the view. None of it is part of the fight, or can be undone."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

from firmware_host.wording import Message
from vision import Sighting

Tone = Literal["warn", "ask", "tell"]


@dataclass(frozen=True)
class Doubt:
    """A "?": a face-up card that cannot be read surely."""

    zone: int
    name: str | None
    likeliest: tuple[str, ...]
    sighting: Sighting | None = field(default=None, compare=False)
    track: int = 0
    """Tells it from any other "?", for `settle`."""


@dataclass(frozen=True)
class Remark:
    """Something amiss on the mat, for the coach. It is fit for the players' eyes."""

    zone: int | None
    message: Message
    tone: Tone = "warn"


@dataclass(frozen=True)
class Offer:
    """A card too many that a Benny would explain. It is for the GM alone."""

    zone: int
    name: str
    card: str


OfAZone = TypeVar("OfAZone", Doubt, Remark, Offer)


@dataclass(frozen=True)
class Report:
    dealing: bool = False
    """Show no order yet, even if every hand is full."""
    face_down: Mapping[int, int] = field(default_factory=dict)
    """This deal's face-down cards, by zone."""
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Remark, ...] = ()
    offers: tuple[Offer, ...] = ()

    def without(self, zones: Set[int]) -> Self:
        """Less all that it says of these zones."""

        def rest(said: tuple[OfAZone, ...]) -> tuple[OfAZone, ...]:
            return tuple(each for each in said if each.zone not in zones)

        doubts, notes, offers = rest(self.doubts), rest(self.notes), rest(self.offers)
        return replace(self, doubts=doubts, notes=notes, offers=offers)
