"""Warnings for the GM about what is stored."""

from typing import TypedDict

from firmware_host.wording._message import worded

_FROM_MEMORY = "Play goes on, but a restart would lose it."
_TABLE_ROWS = {"preferences": "the Table tab's set-up", "mat": "which cards lay on the mat"}


class Lost(TypedDict):
    kind: str
    name: str


@worded
def not_saving(*, cause: str, folder: str) -> str:
    return f"The fight is not being saved ({cause}). {_FROM_MEMORY} Make room in {folder}."


@worded
def folder_deleted(*, folder: str) -> str:
    return (
        f"The fight is not being saved: the data folder {folder} has been deleted. "
        f"{_FROM_MEMORY} Make that folder again, or download a backup."
    )


@worded
def folder_read_only(*, folder: str) -> str:
    return (
        f"The fight is not being saved: the data folder {folder} is read-only. "
        f"{_FROM_MEMORY} Download a backup, then check the folder's owner and the SD card."
    )


@worded
def recovered(
    *, lost: list[Lost], latest_steps: int, older_steps: int, may_be_more: bool, kept_as: list[str]
) -> str:
    losses = [_thing(each) for each in lost]
    if latest_steps:
        losses.append(f"the fight's last {_steps(latest_steps)}")
    if older_steps:
        losses.append(f"{_steps(older_steps)} of the Undo history")
    lines = ["A saved file was damaged or missing."]
    lines += [f"Lost: {', '.join(losses)}."] if losses else []
    if may_be_more:
        lines.append("Part of it could not be read at all: check the fight and your saved parties.")
    else:
        lines.append("All else was recovered." if losses else "Nothing was lost.")
    lines += [f"What was there is kept as {' and '.join(kept_as)}."] if kept_as else []
    return " ".join(lines)


def _thing(lost: Lost) -> str:
    kind, name = lost["kind"], lost["name"]
    if kind == "table":
        return _TABLE_ROWS.get(name, name)
    return "a portrait" if kind == "portrait" else f"the {kind} “{name}”"


def _steps(count: int) -> str:
    return f"{count} step{'s' * (count > 1)}"


@worded
def deck_damaged(*, deck: str) -> str:
    return f"What was taught of the deck {deck} cannot be read. Teach it again."


@worded
def recording_stopped(*, cause: str) -> str:
    return f"Recording has stopped: {cause}. Play goes on."


@worded
def view_failed() -> str:
    return "Cardmat cannot show this fight, through a fault of its own. It is saved: try Undo."
