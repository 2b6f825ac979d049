"""The moments that deserve a flourish, and the tune for each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from firmware_host.screens._view import DisplayView
from firmware_host.view import JokerView

Cue = Literal["all face down", "reveal", "lock in", "cheer", "dread", "neutral"]
Tone = tuple[int, float]
"""Hertz and seconds. Nought hertz is a rest."""

C5, CS5, D5, E5, FS5, G5, A5 = 523, 554, 587, 659, 740, 784, 880
C6, E6, G6, C7 = 1047, 1319, 1568, 2093
BREATH: Tone = (0, 0.15)

TUNES: dict[Cue, tuple[Tone, ...]] = {
    "all face down": ((C5, 0.03), (0, 0.03)) * 10,
    "reveal": ((G5, 0.08), (C6, 0.08), (E6, 0.2)),
    "lock in": ((A5, 0.05), (0, 0.07), (A5, 0.05)),
    "cheer": ((C6, 0.1), (E6, 0.1), (G6, 0.1), (C7, 0.2), (G6, 0.1), (C7, 0.4)),
    "dread": ((G5, 0.35), (FS5, 0.35), (D5, 0.35), (CS5, 0.8)),
    "neutral": ((E6, 0.12), (0, 0.05), (E6, 0.25)),
}


def cues_between(before: DisplayView | None, after: DisplayView) -> tuple[Cue, ...]:
    """In the order to play them. The first view has none: a restart replays no old cheer."""
    if before is None:
        return ()
    cues: list[Cue] = []
    if is_ready_to_flip(after) and not is_ready_to_flip(before):
        cues.append("all face down")
    if after["chaos"] and before["phase"] == "dealing" and after["phase"] == "provisional":
        cues.append("reveal")
    cues += [joker["signal"] for joker in _new_jokers(before, after)]
    is_new_slot = not set(after["now_ids"]) <= set(before["now_ids"])
    if after["chaos"] and after["banner"] and after["now_ids"] and is_new_slot:
        cues.append("lock in")
    return tuple(dict.fromkeys(cues))


def _new_jokers(before: DisplayView, after: DisplayView) -> Iterator[JokerView]:
    """By holder, since two Jokers may be alike, and a guessed colour may be put right."""
    known = Counter(joker["id"] for joker in before["jokers"])
    for joker in after["jokers"]:
        known[joker["id"]] -= 1
        is_fresh = after["round"] > before["round"] and joker not in before["jokers"]
        if known[joker["id"]] < 0 or is_fresh:
            yield joker


def is_ready_to_flip(view: DisplayView) -> bool:
    """Never with no party, for then there is no telling how many cards are to come."""
    if view["phase"] != "dealing" or not view["combatants"]:
        return False
    dealing = view["dealing"]
    return dealing["face_down"] > 0 and dealing["dealt"] == dealing["of"]


def tune_for(cues: Iterable[Cue]) -> tuple[Tone, ...]:
    return tuple(note for cue in cues for note in (*TUNES[cue], BREATH))
