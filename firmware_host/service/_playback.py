"""Plays a recording to a table of its own, as fast as the frames can be read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from firmware_host.devices.camera import FRAME_RATE
from firmware_host.errors import UserError
from firmware_host.recordings import Blind, Command, Event, Frame, Order, Shown, read_part
from firmware_host.store import Database
from firmware_host.table import Table
from firmware_host.view import PublicView
from firmware_host.wording import verbatim
from vision.picture import Picture

LONGEST_STILL_S = 8.0
"""No rule waits longer for a still mat, so the rest of a quiet spell is skipped."""
_SLACK_S = 0.5


@dataclass
class Playback:
    recorded: list[Shown] = field(default_factory=list)
    replayed: list[Shown] = field(default_factory=list)
    frames: int = 0


def play_back(path: Path, tell: Callable[[Shown | Command, str], None]) -> Playback:
    """`tell` hears of each new order, and of each command with the reason if it is refused."""
    start, events = read_part(path)
    with Database() as database:
        player = _Player(path, Table(database), tell)
        player.begin(start.table)
        for event in events:
            player.play(event)
        player.finish()
        return player.playback


class _Player:
    def __init__(
        self, path: Path, table: Table, tell: Callable[[Shown | Command, str], None]
    ) -> None:
        self.playback = Playback()
        self._path, self._table, self._tell = path, table, tell
        self._now = 0.0
        self._still: Picture | None = None

    def begin(self, state: dict[str, object]) -> None:
        try:
            self._table.restore(state)
        except (UserError, KeyError, TypeError, ValueError, AttributeError) as error:
            raise UserError(
                verbatim(text=f"{self._path} begins with a table that cannot be read.")
            ) from error
        self._table.views.public.watch(self._hear)

    def play(self, event: Event) -> None:
        match event:
            case Frame():
                self._wait_until(event.at)
                picture = self._decode(event)
                self._table.see(picture, self._now)
                self._still = None if event.moving else picture
                self.playback.frames += 1
            case Blind():
                self._wait_until(event.at)
                self._table.see_nothing()
                self._still = None
            case Command():
                self._wait_until(event.at)
                self._obey(event)
            case Shown():
                self.playback.recorded.append(event)

    def finish(self) -> None:
        """The last order may have come from a wait, with no frame kept after it."""
        if self.playback.recorded:
            self._wait_until(self.playback.recorded[-1].at + _SLACK_S)

    def _wait_until(self, at: float) -> None:
        """Shows the still table again in place of the frames that were not worth keeping."""
        if self._still is not None:
            until = min(at, self._now + LONGEST_STILL_S)
            while self._now + 1.5 / FRAME_RATE < until:
                self._now += 1 / FRAME_RATE
                self._table.see(self._still, self._now)
        self._now = max(self._now, at)

    def _decode(self, frame: Frame) -> Picture:
        data = np.frombuffer(frame.jpeg, np.uint8)
        picture = cv2.imdecode(data, cv2.IMREAD_COLOR) if data.size else None
        if picture is None:
            raise UserError(
                verbatim(text=f"{self._path} has a damaged frame at {frame.at} s. Copy it again.")
            )
        return picture

    def _obey(self, event: Command) -> None:
        self._tell(event, "")
        try:
            self._table.do(event.command, event.by)
        except UserError as refusal:
            self._tell(event, str(refusal))

    def _hear(self, public: PublicView) -> None:
        shown, so_far = (
            Shown(at=round(self._now, 2), order=Order.of(public)),
            self.playback.replayed,
        )
        if not so_far or so_far[-1].order != shown.order:
            so_far.append(shown)
            self._tell(shown, "")
