"""`cardmat replay`: runs a recording through the real pipeline."""

import json
import sys
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host.cli._terminal import printable
from firmware_host.errors import UserError

if TYPE_CHECKING:
    from firmware_host.recordings import Command, Shown
    from firmware_host.service import Playback

DIFFERS = 1


@click.command("replay")
@click.argument(
    "recordings",
    metavar="RECORDING...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option("--json", "as_json", is_flag=True, help="Print only the orders, one JSON line each.")
def command(recordings: tuple[Path, ...], as_json: bool) -> None:
    """Play back what `run --record` kept.

    A RECORDING is the folder, or one file in it. Prints each order as the table now works it out.
    The status is 1 if they are not the orders that were shown at the time.
    """
    from firmware_host.service import play_back

    all_same = True
    for part in [part for recording in recordings for part in _parts_of(recording)]:
        if not as_json:
            _echo(str(part))
        playback = play_back(part, _tell_json if as_json else _tell)
        differences = _differences(playback)
        all_same &= not differences
        if not as_json:
            verdict = "Not as recorded:" if differences else "Every order is as recorded."
            for line in (f"{playback.frames} frames. {verdict}", *differences):
                _echo(line)
    if not all_same:
        sys.exit(DIFFERS)


def _parts_of(recording: Path) -> list[Path]:
    from firmware_host.recordings import parts_in

    parts = parts_in(recording) if recording.is_dir() else [recording]
    if not parts:
        raise UserError(f"{recording} holds no recording. Make one with: cardmat run --record DIR")
    return parts


def _differences(playback: "Playback") -> list[str]:
    then, now = playback.recorded, playback.replayed
    old, new = ([shown.order.model_dump_json() for shown in side] for side in (then, now))
    lines = []
    for change, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            lines += [f"then {_describe(shown)}" for shown in then[i:j]]
            lines += [f"now  {_describe(shown)}" for shown in now[k:m]]
    return lines


def _tell_json(event: "Shown | Command", refusal: str) -> None:
    if event.kind == "shown":
        click.echo(json.dumps(event.order.model_dump()))


def _tell(event: "Shown | Command", refusal: str) -> None:
    if event.kind == "shown":
        _echo(_describe(event))
    elif refusal:
        _echo(f"{_clock(event.at)}  Refused: {refusal}")
    else:
        words = [str(word) for word in ({"type": "?"} | event.command).values()]
        _echo(f"{_clock(event.at)}  {event.by}: {' '.join(words)}")


def _describe(shown: "Shown") -> str:
    told = shown.order

    def names(slot: list[str]) -> str:
        return " + ".join(f"{name} {told.cards.get(name, '')}".strip() for name in slot)

    parts = [", ".join(map(names, told.order)) if told.complete else "no order yet"]
    parts += [f"any time: {names(told.anytime)}"] if told.anytime else []
    parts += [f"now: {' + '.join(told.now)}"] if told.now else []
    return f"{_clock(shown.at)}  Round {told.round}: {'; '.join(parts)}"


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 1), 60)
    return f"{minutes:3.0f}:{seconds:04.1f}"


def _echo(line: str) -> None:
    """A recording comes from a stranger, so nothing in it may steer the terminal."""
    click.echo(printable(line))
