"""The LED strip: a segment for each zone, whose brightness and rhythm say whose turn it is."""

import colorsys
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from PIL import ImageColor

from firmware_host.screens._cues import Cue
from firmware_host.view import CombatantView, PublicView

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


@dataclass(frozen=True)
class StripLayout:
    count: int = 60
    brightness: float = 1.0
    segments: tuple[tuple[int, int], ...] = ()
    """The first and last LED of each zone, from 1. Empty shares the strip equally."""
    colours: tuple[str, ...] = ()
    """For each zone. Past its end, a zone takes its combatant's colour."""

    def leds_of(self, zone: int, zones: int) -> range:
        if self.segments:
            ends = self.segments[zone - 1 : zone]
            return range(min(ends[0]) - 1, max(ends[0])) if ends else range(0)
        if zone > zones:
            return range(0)
        return range(self.count * (zone - 1) // zones, self.count * zone // zones)

    def colour_of(self, zone: int, fallback: str) -> Light:
        colour = self.colours[zone - 1] if zone <= len(self.colours) else fallback
        light = [(part / 255) ** GAMMA for part in ImageColor.getrgb(colour)]
        return tuple(part / max(light) for part in light) if any(light) else WHITE


@dataclass(frozen=True)
class Lights:
    """The strip's pattern for one view, as a function of time. With no view it is dark."""

    layout: StripLayout
    view: PublicView | None = None
    cues: tuple[Cue, ...] = ()
    cued_at: float = 0.0

    def showing(self, view: PublicView, cues: tuple[Cue, ...], now: float) -> "Lights":
        """For a newer view. A flourish plays on through it, unless it brings one of its own."""
        if flourishes := tuple(cue for cue in cues if cue in CUE_SECONDS):
            return Lights(self.layout, view, flourishes, now)
        return replace(self, view=view)

    def at(self, now: float) -> bytes:
        strip = [DARK] * self.layout.count
        if self.view is not None:
            self._light(strip, self.view, now)
        top = 255 * self.layout.brightness
        return bytes(round(top * part) for light in strip for part in light)

    def is_moving(self, now: float) -> bool:
        if self.view is None:
            return False
        seated = (who for who in self.view["combatants"] if who["zone"])
        return self._cue_at(now) is not None or any(who["state"] == "waiting" for who in seated)

    def _cue_at(self, now: float) -> tuple[Cue, float] | None:
        """The cue that is playing, and how many seconds into it."""
        elapsed = now - self.cued_at
        for cue in self.cues:
            if 0 <= elapsed < CUE_SECONDS[cue]:
                return cue, elapsed
            elapsed -= CUE_SECONDS[cue]
        return None

    def _light(self, strip: list[Light], view: PublicView, now: float) -> None:
        cue, elapsed = self._cue_at(now) or (None, 0.0)
        in_flourish = cue in JOKER_COLOURS
        if cue and in_flourish:
            strip[:] = (_flourish(cue, led, elapsed) for led in range(len(strip)))
        jokers: Mapping[str, Cue] = {joker["name"]: joker["signal"] for joker in view["jokers"]}
        for who in view["combatants"]:
            if not who["zone"] or (in_flourish and who["state"] not in UP):
                continue
            colour = self.layout.colour_of(who["zone"], who["colour"])
            light = _steady(who, colour) or _waiting(who, colour, view, now)
            if cue == "reveal" and who["state"] not in UP:
                light = _revealed(who, colour, view, elapsed / CUE_SECONDS[cue]) or light
            between = _between(who, jokers.get(who["name"])) or light
            for step, led in enumerate(self.layout.leds_of(who["zone"], math.prod(view["zones"]))):
                strip[led] = between if step % 2 else light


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


def _waiting(who: CombatantView, colour: Light, view: PublicView, now: float) -> Light:
    if who["unsure"]:
        return _dimmed(WHITE, WAITING * (now % 1 < 0.5))
    if who["face_down"] and not who["owed"]:
        # The table's pulse quickens as the last cards go down.
        dealt = view["dealing"]["dealt"] / max(1, view["dealing"]["of"])
        return _dimmed(colour, 0.05 + 0.45 * _heartbeat(now * (0.8 + 1.0 * dealt)))
    return _dimmed(colour, WAITING * (0.55 - 0.45 * math.cos(math.pi * now)))


def _between(who: CombatantView, joker: Cue | None) -> Light | None:
    """Every other LED of a segment: a gap for a held turn, a Joker's colour until it is used."""
    if who["state"] == "holding":
        return DARK
    if joker and who["state"] in ("ready", "next"):
        return _dimmed(JOKER_COLOURS[joker], LEVELS["next"])
    return None


def _revealed(who: CombatantView, colour: Light, view: PublicView, done: float) -> Light | None:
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
