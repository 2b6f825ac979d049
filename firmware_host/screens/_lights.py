"""The LED strip: a segment for each zone, whose brightness and rhythm say whose turn it is."""

import colorsys
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from PIL import ImageColor

from firmware_host.screens._cues import Cue
from firmware_host.screens._view import DisplayView, those_up
from firmware_host.view import CombatantView

Light = tuple[float, ...]
"""Red, green and blue, each from 0 to 1, in proportion to the light given out."""

DARK: Light = (0, 0, 0)
WHITE: Light = (1, 1, 1)
GAMMA = 2.2
"""WLED corrects nothing in live data, and without this every colour looks washed out."""

UP = ("now", "first")
LEVELS = {
    "next": 0.35,
    "interrupted": 0.35,
    "holding": 0.2,
    "ready": 0.1,
    "dealt": 0.1,
    "acted": 0.02,
    "late": 0.02,
}
"""Red, green and blue add up to this, where NOW's strongest alone is 1. So NOW is the brightest."""
PROVISIONAL = 0.85
WAITING = 0.3
FLOURISH = 0.8

JOKER_COLOURS: dict[Cue, Light] = {"cheer": (1, 0.55, 0), "dread": (1, 0, 0), "neutral": WHITE}
CUE_SECONDS: dict[Cue, float] = {"reveal": 1.5, "cheer": 2.5, "dread": 3.0, "neutral": 1.5}

Ends = tuple[int, ...]
"""A stretch's first and last LED, from 1; or nothing."""


class Pattern(Protocol):
    @property
    def is_resting(self) -> bool:
        """It has nothing to say, so the strip may be used for something else."""

    def at(self, now: float) -> bytes:
        """Red, green and blue for each LED, at a time on the monotonic clock."""

    def is_moving(self, now: float) -> bool: ...


@dataclass(frozen=True)
class StripLayout:
    count: int = 60
    brightness: float = 1.0
    segments: tuple[Ends, ...] = ()
    """For each zone. Empty shares the strip equally."""
    colours: tuple[str, ...] = ()
    """For each zone. Past its end, a zone takes its combatant's colour."""
    others: Ends = ()
    """For all who have no segment."""

    def leds_of(self, zone: int | None, zones: int) -> range:
        if self.segments or self.others:
            own = self.segments[zone - 1] if zone and zone <= len(self.segments) else ()
            return _between_ends(own or self.others)
        if not zone or zone > zones:
            return range(0)
        return range(self.count * (zone - 1) // zones, self.count * zone // zones)

    def pixels(self, strip: Iterable[Light]) -> bytes:
        top = 255 * self.brightness
        return bytes(round(top * part) for light in strip for part in light)

    def colour_of(self, zone: int | None, fallback: str) -> Light:
        colour = self.colours[zone - 1] if zone and zone <= len(self.colours) else fallback
        light = [(part / 255) ** GAMMA for part in ImageColor.getrgb(colour)]
        return tuple(part / max(light) for part in light) if any(light) else WHITE


@dataclass(frozen=True)
class Primaries:
    """A test: the whole strip red, green, then blue."""

    layout: StripLayout
    began_at: float
    is_resting = False

    def at(self, now: float) -> bytes:
        which = int(now - self.began_at) % 3
        return self.layout.pixels([tuple(part == which for part in range(3))] * self.layout.count)

    def is_moving(self, now: float) -> bool:
        return True


@dataclass(frozen=True)
class Stretch:
    """A test: these LEDs alone."""

    layout: StripLayout
    ends: Ends
    is_resting = False

    def at(self, now: float) -> bytes:
        lit = _between_ends(self.ends)
        return self.layout.pixels(WHITE if led in lit else DARK for led in range(self.layout.count))

    def is_moving(self, now: float) -> bool:
        return False


@dataclass(frozen=True)
class Lights:
    """The strip's pattern for one view, as a function of time. With no fight it is dark."""

    layout: StripLayout
    view: DisplayView | None = None
    cues: tuple[Cue, ...] = ()
    cued_at: float = 0.0

    @property
    def is_resting(self) -> bool:
        return self.view is None or self.view["phase"] == "empty"

    def showing(self, view: DisplayView | None, cues: tuple[Cue, ...], now: float) -> "Lights":
        """For a newer view. A flourish plays on through it, unless it brings one of its own."""
        if flourishes := tuple(cue for cue in cues if cue in CUE_SECONDS):
            return Lights(self.layout, view, flourishes, now)
        return replace(self, view=view)

    def at(self, now: float) -> bytes:
        strip = [DARK] * self.layout.count
        if self.view is not None and not self.is_resting:
            self._light(strip, self.view, now)
        return self.layout.pixels(strip)

    def is_moving(self, now: float) -> bool:
        if self.view is None or self.is_resting:
            return False
        states = (who["state"] for who in self.view["combatants"])
        return self._cue_at(now) is not None or "waiting" in states

    def _cue_at(self, now: float) -> tuple[Cue, float] | None:
        """The cue that is playing, and how many seconds into it."""
        elapsed = now - self.cued_at
        for cue in self.cues:
            if 0 <= elapsed < CUE_SECONDS[cue]:
                return cue, elapsed
            elapsed -= CUE_SECONDS[cue]
        return None

    def _light(self, strip: list[Light], view: DisplayView, now: float) -> None:
        cue, elapsed = self._cue_at(now) or (None, 0.0)
        in_flourish = cue in JOKER_COLOURS
        if cue and in_flourish:
            strip[:] = (_flourish(cue, led, elapsed) for led in range(len(strip)))
        jokers: Mapping[str, Cue] = {joker["id"]: joker["signal"] for joker in view["jokers"]}
        everyone = {who["id"]: who for who in (*view["combatants"], *those_up(view))}
        for who in sorted(everyone.values(), key=_urgency):  # The last wins a shared stretch.
            zone = everyone.get(who["acts_with_id"] or "", who)["zone"]
            if in_flourish and who["state"] not in UP:
                continue
            colour = self.layout.colour_of(zone, who["colour"])
            light = _steady(who, colour) or _waiting(who, colour, view, now)
            if cue == "reveal" and who["state"] not in UP:
                light = _revealed(who, colour, view, elapsed / CUE_SECONDS[cue]) or light
            between = _between(who, jokers.get(who["id"])) or light
            for step, led in enumerate(self.layout.leds_of(zone, math.prod(view["zones"]))):
                strip[led] = between if step % 2 else light


def _between_ends(ends: Ends) -> range:
    return range(min(ends) - 1, max(ends)) if ends else range(0)


def _urgency(who: CombatantView) -> tuple[float, ...]:
    state = who["state"]
    return state in UP, not who["acts_with_id"], state == "waiting", LEVELS.get(state, 0)


def _dimmed(colour: Light, total: float) -> Light:
    return tuple(total * part / sum(colour) for part in colour)


def _steady(who: CombatantView, colour: Light) -> Light | None:
    match who["state"]:
        case "waiting":
            return None
        case "now":
            return colour
        case "first":
            return tuple(PROVISIONAL * part for part in colour)
        case state:
            return _dimmed(colour, LEVELS.get(state, 0))


def _waiting(who: CombatantView, colour: Light, view: DisplayView, now: float) -> Light:
    if who["unsure"]:
        return _dimmed(WHITE, WAITING * (now % 1 < 0.5))
    if who["face_down"] and not who["owed"]:
        # The table's pulse quickens as the last cards go down.
        dealt = view["dealing"]["dealt"] / max(1, view["dealing"]["of"])
        return _dimmed(colour, 0.05 + 0.45 * _heartbeat(now * (0.8 + 1.0 * dealt)))
    return _dimmed(colour, WAITING * (0.55 - 0.45 * math.cos(math.pi * now)))


def _between(who: CombatantView, joker: Cue | None) -> Light | None:
    """Every other LED of a segment: a gap for a turn in hand, a Joker's colour until it is used.

    On their turn, white says that the card means something more.
    """
    if who["state"] in UP:
        return _dimmed(WHITE, FLOURISH) if who["reminders"] else None
    if who["state"] == "holding" or who["sleeve"]:
        return DARK
    if joker and who["state"] in ("ready", "next"):
        return _dimmed(JOKER_COLOURS[joker], LEVELS["next"])
    return None


def _revealed(who: CombatantView, colour: Light, view: DisplayView, done: float) -> Light | None:
    """The order runs along the strip: each zone is dark until its place comes, then flares."""
    if who["place"] is None:
        return None
    since_due = done - 0.8 * (who["place"] - 1) / max(1, len(view["slots"]))
    return DARK if since_due < 0 else _dimmed(colour, FLOURISH) if since_due < 0.15 else None


def _flourish(cue: Cue, led: int, elapsed: float) -> Light:
    if cue == "cheer":
        return _dimmed(colorsys.hsv_to_rgb((led / 20 - elapsed) % 1, 1, 1), FLOURISH)
    if cue == "dread":
        return _dimmed(JOKER_COLOURS[cue], FLOURISH * max(0.05, _heartbeat(elapsed)))
    return _dimmed(WHITE, FLOURISH * ((led - int(20 * elapsed)) % 6 == 0))


def _heartbeat(beats: float) -> float:
    """From 0 to 1: a strong pulse, then a weaker one, then a rest."""
    phase = beats % 1
    return max(
        math.exp(-(((phase - at) / 0.07) ** 2)) * size for at, size in ((0.15, 1), (0.4, 0.6))
    )
