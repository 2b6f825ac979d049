"""`cardmat replay`: runs a recording or a video through the real pipeline."""

import json
import sys
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware_host.cli._terminal import printable
from firmware_host.errors import UserError
from firmware_host.wording import verbatim

if TYPE_CHECKING:
    from firmware_host.recordings import Command, Shown
    from firmware_host.service import Belief, Playback

DIFFERS = 1


@click.command("replay")
@click.argument(
    "paths",
    metavar="RECORDING... | CLIP",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option("--party", type=click.Path(path_type=Path), help="For a clip: a party file.")
@click.option("--rules", metavar="NAME|FILE", help="For a clip: the system.  [default: dnd]")
@click.option("--zones", metavar="5x2", help="For a clip: columns by rows.  [default: 5x2]")
@click.option("--json", "as_json", is_flag=True, help="Print only the changes, one JSON line each.")
def command(
    paths: tuple[Path, ...], party: Path | None, rules: str | None, zones: str | None, as_json: bool
) -> None:
    """Play back a video, or what `run --record` kept.

    A CLIP is a video of a table. Prints the cards that lie there, and the order, at each change.

    A RECORDING is the folder, or one file in it. Prints each order as the table now works it out.
    The status is 1 if they are not the orders that were shown at the time.
    """
    from firmware_host.devices.file_cameras import VIDEO_SUFFIXES

    if any(path.suffix.lower() in VIDEO_SUFFIXES for path in paths):
        if len(paths) > 1:
            raise UserError(verbatim(text="A clip is replayed by itself. Name only one file."))
        _replay_clip(paths[0], party, rules, zones, as_json)
    elif (party, rules, zones) != (None, None, None):
        cause = f"{paths[0]} is not a video, and a recording has its own party, rules and zones."
        raise UserError(verbatim(text=f"{cause} Leave those options out."))
    else:
        _replay_recordings(paths, as_json)


def _replay_clip(
    clip: Path, party: Path | None, rules: str | None, zones: str | None, as_json: bool
) -> None:
    from firmware_host.mat import Zones
    from firmware_host.parties import read_party
    from firmware_host.service import play_clip
    from firmware_host.text import load_rules

    system = None if rules is None else load_rules(rules, only_shown=True)
    grid = None if zones is None else Zones.parse(zones)
    seated = read_party(party, system, only_shown=True) if party else None
    for now, belief in play_clip(clip, seated, system, grid):
        if as_json:
            click.echo(json.dumps({"t": round(now, 2), **belief}))
        else:
            _echo(f"{_clock(now)}  {_describe_belief(belief)}")


def _describe_belief(belief: "Belief") -> str:
    order = ", ".join(_with_cards(slot, belief["cards"]) for slot in belief["order"])
    shown = order if belief["complete"] else "no order yet"
    return f"Round {belief['round']}: {shown}; lying: {' '.join(belief['lying']) or 'nothing'}"


def _replay_recordings(recordings: tuple[Path, ...], as_json: bool) -> None:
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
        raise UserError(
            verbatim(
                text=f"{recording} holds no recording. Make one with: cardmat run --record DIR"
            )
        )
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
    order = ", ".join(_with_cards(slot, told.cards) for slot in told.order)
    parts = [order if told.complete else "no order yet"]
    parts += [f"any time: {_with_cards(told.anytime, told.cards)}"] if told.anytime else []
    parts += [f"now: {' + '.join(told.now)}"] if told.now else []
    return f"{_clock(shown.at)}  Round {told.round}: {'; '.join(parts)}"


def _with_cards(names: list[str], cards: dict[str, str]) -> str:
    return " + ".join(f"{name} {cards.get(name, '')}".strip() for name in names)


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 1), 60)
    return f"{minutes:3.0f}:{seconds:04.1f}"


def _echo(line: str) -> None:
    """A recording comes from a stranger, so nothing in it may steer the terminal."""
    click.echo(printable(line))
