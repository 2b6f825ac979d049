"""Steps a table through a video on the video's own clock, as fast as the frames can be read."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import TypedDict

from firmware_host.devices.camera import FRAME_RATE
from firmware_host.devices.file_cameras import VideoFrame, video_frames
from firmware_host.mat import Zones
from firmware_host.rules import Party, Rules
from firmware_host.service._playback import LONGEST_STILL_S
from firmware_host.service._serve import open_table
from firmware_host.store import Database
from vision.tracking import Presence

LAST_FRAME_S = 0.5
"""The last frame is held this long, so that it too is read."""


class Belief(TypedDict):
    """What the table makes of the video at one moment."""

    lying: list[str]
    """The face-up cards that it is sure of, in sight or covered, oldest first."""
    round: int
    complete: bool
    order: list[list[str]]
    cards: dict[str, str]


def play_clip(
    path: Path, party: Party | None, rules: Rules | None, zones: Zones | None
) -> Iterator[tuple[float, Belief]]:
    """The first belief and each change of it, with its time in seconds."""
    with Database() as database:
        table = open_table(database, zones=zones, party=party, rules=rules, dice=Random(0))
        before = None
        for picture, now in _at_camera_rate(video_frames(path)):
            reading = table.see(picture, now)
            belief = Belief(
                lying=[
                    laid.card
                    for laid in reading.cards
                    if laid.card and laid.sure and laid.presence is not Presence.ARRIVING
                ],
                round=table.public["round"],
                complete=table.public["complete"],
                order=table.public["order"],
                cards=table.public["cards"],
            )
            if belief != before:
                before = belief
                yield now, belief


def _at_camera_rate(frames: Iterable[VideoFrame]) -> Iterator[VideoFrame]:
    """As a camera would give them: a fast video loses frames, and a slow one repeats them."""
    period, due = 1 / FRAME_RATE, 0.0
    for (picture, at), until in _with_ends(iter(frames)):
        now = max(at, due)
        # A repeat just before the next frame would only make that one late.
        repeat_until = min(until - 0.75 * period, at + LONGEST_STILL_S)
        last = until - period / 100
        while now < last:
            yield VideoFrame(picture, now)
            due = now = now + period
            last = repeat_until


def _with_ends(frames: Iterator[VideoFrame]) -> Iterator[tuple[VideoFrame, float]]:
    """Each frame, and when it gives way to the next."""
    frame = next(frames)
    for following in frames:
        yield frame, following.at
        frame = following
    yield frame, frame.at + LAST_FRAME_S
