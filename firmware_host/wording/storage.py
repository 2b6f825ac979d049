"""Warnings for the GM about what is stored."""

from typing import TypedDict

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, joined, say, say_count
from firmware_host.wording.library import thing

_FROM_MEMORY = say("Play goes on, but a restart would lose it.")


class Lost(TypedDict):
    kind: str
    name: str


@worded
def not_saving(*, cause: str, folder: str) -> Words:
    fault = say("The fight is not being saved ({cause}).", cause=cause)
    return joined(" ", [fault, _FROM_MEMORY, say("Make room in {folder}.", folder=folder)])


@worded
def folder_deleted(*, folder: str) -> Words:
    fault = say(
        "The fight is not being saved: the data folder {folder} has been deleted.", folder=folder
    )
    return joined(" ", [fault, _FROM_MEMORY, say("Make that folder again, or download a backup.")])


@worded
def folder_read_only(*, folder: str) -> Words:
    fault = say(
        "The fight is not being saved: the data folder {folder} is read-only.", folder=folder
    )
    remedy = say("Download a backup, then check the folder's owner and the SD card.")
    return joined(" ", [fault, _FROM_MEMORY, remedy])


@worded
def folder_taken(*, folder: str) -> Words:
    fault = say("The fight is not being saved: another Cardmat is using {folder}.", folder=folder)
    return joined(" ", [fault, _FROM_MEMORY, say("Stop the other one, or download a backup.")])


@worded
def recovered(
    *, lost: list[Lost], latest_steps: int, older_steps: int, may_be_more: bool, kept_as: list[str]
) -> Words:
    losses: list[Words] = [thing(kind=each["kind"], name=each["name"]) for each in lost]
    if latest_steps:
        losses.append(
            say_count("the fight's last step", "the fight's last {count} steps", latest_steps)
        )
    if older_steps:
        losses.append(
            say_count(
                "{count} step of the Undo history", "{count} steps of the Undo history", older_steps
            )
        )
    lines = [say("A saved file was damaged or missing.")]
    if losses:
        lines.append(say("Lost: {things}.", things=losses))
    if may_be_more:
        lines.append(
            say("Part of it could not be read at all: check the fight and your saved parties.")
        )
    else:
        lines.append(say("All else was recovered.") if losses else say("Nothing was lost."))
    if losses or may_be_more:
        lines.append(say("A dated backup on the Table tab may hold more."))
    if kept_as:
        lines.append(say("What was there is kept as {files}.", files=kept_as))
    return joined(" ", lines)


@worded
def history_lost(*, campaign: str) -> Words:
    return say("The Undo history of “{campaign}” was damaged or missing. Its fight is whole.")


@worded
def deck_damaged(*, deck: str) -> Words:
    return say("What was taught of the deck {deck} cannot be read. Teach it again.")


@worded
def recording_stopped(*, cause: str) -> Words:
    return say("Recording has stopped: {cause}. Play goes on.")


@worded
def view_failed() -> Words:
    return say("Cardmat cannot show this fight, through a fault of its own. It is saved: try Undo.")
