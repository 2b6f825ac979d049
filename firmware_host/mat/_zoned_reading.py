"""A reading sorted into zones, and how long each zone has been still.

The tracker alone says what moves and what has gone. This only places its tracks, and keeps time.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from firmware_host.mat._zones import Position, Zones
from vision.tracking import LaidCard, Presence, Reading

NEVER = -math.inf
MARGIN = 0
"""Stands for a zone wherever there is none."""

NUDGE = 0.2
"""A card keeps its zone until it has moved by this share of the zone, so a line cannot split it."""
FIDGET_FACTOR = 3
"""A hand that never rests must not stop play: unchanged cards count as still, at this discount."""


class Pin(NamedTuple):
    """Where a card lay when it was given its zone."""

    zone: int
    position: Position


class Stillness(NamedTuple):
    contents: tuple[str, ...] | None = None
    changed_at: float = NEVER
    moved_at: float = NEVER


@dataclass(frozen=True)
class ZonedReading:
    now: float = NEVER
    tracks: Mapping[int, LaidCard] = field(default_factory=dict)
    """By id, leaving out those that are only glimpsed."""
    pins: Mapping[int, Pin] = field(default_factory=dict)
    by_zone: Mapping[int, list[LaidCard]] = field(default_factory=dict)
    glimpsed: frozenset[int] = frozenset()
    """The zones in which a card may be landing."""
    stillness: Mapping[int, Stillness] = field(default_factory=dict)

    def cards_in(self, zone: int) -> list[LaidCard]:
        return self.by_zone.get(zone, [])

    def doubting(self, likeliest: Mapping[int, tuple[str, ...]]) -> Self:
        """With each of these tracks a "?", however surely it is read."""
        if not likeliest:
            return self
        tracks = {
            key: replace(laid, sure=False, likeliest=likeliest[key]) if key in likeliest else laid
            for key, laid in self.tracks.items()
        }
        by_zone = {zone: [tracks[laid.id] for laid in row] for zone, row in self.by_zone.items()}
        return replace(self, tracks=tracks, by_zone=by_zone)

    def pinning(self, track: int, pin: Pin) -> Self:
        pins, by_zone = {**self.pins, track: pin}, defaultdict(list)
        for key, laid in self.tracks.items():
            by_zone[pins[key].zone].append(laid)
        return replace(self, pins=pins, by_zone=dict(by_zone))

    def still_for(self, *zones: int) -> float:
        """The seconds for which these zones, or all, have been left alone."""
        clocks = [self.stillness[zone] for zone in zones or self.stillness]
        moved_at = max(clock.moved_at for clock in clocks)
        changed_at = max(clock.changed_at for clock in clocks)
        return max(self.now - moved_at, (self.now - changed_at) / FIDGET_FACTOR)


def sort_into_zones(
    last: ZonedReading, reading: Reading, zones: Zones, vacated: Iterable[Pin]
) -> ZonedReading:
    """A card that lands where one was `vacated`, flipped or put back, takes that one's zone."""
    now, vacated = reading.time, tuple(vacated)
    tracks, pins, by_zone, glimpsed = {}, {}, defaultdict(list), set()
    for laid in sorted(reading.cards, key=lambda laid: laid.place):
        earlier = [last.pins[laid.id]] if laid.id in last.pins else vacated
        pin = _pin(laid.place, earlier, zones)
        if laid.presence is Presence.ARRIVING:
            glimpsed.add(pin.zone)
        else:
            tracks[laid.id], pins[laid.id] = laid, pin
            by_zone[pin.zone].append(laid)

    moving, stillness = set(map(zones.at, reading.moving)), {}
    for zone in zones.numbers:
        clock = last.stillness.get(zone, Stillness())
        contents = tuple(sorted(str(laid.card) for laid in by_zone[zone]))
        if reading.dark or contents != clock.contents:
            clock = Stillness(contents, now, now)
        stillness[zone] = clock._replace(moved_at=now) if zone in moving else clock
    return ZonedReading(now, tracks, pins, dict(by_zone), frozenset(glimpsed - {MARGIN}), stillness)


def _pin(position: Position, earlier: Iterable[Pin], zones: Zones) -> Pin:
    near = (pin for pin in earlier if _is_near(position, pin, zones))
    afresh = Pin(zones.at(position) or MARGIN, position)
    return min(near, key=lambda pin: math.dist(pin.position, position), default=afresh)


def _is_near(position: Position, pin: Pin, zones: Zones) -> bool:
    if pin.zone == MARGIN:
        return False
    # A card may be kept in a zone that the grid has lost in mid-round.
    sized_as = pin.zone if pin.zone in zones.numbers else zones.numbers[0]
    top_left, _, bottom_right, _ = zones.corners(sized_as)
    axes = zip(position, pin.position, top_left, bottom_right, strict=True)
    return all(abs(now - was) < NUDGE * abs(end - start) for now, was, start, end in axes)
