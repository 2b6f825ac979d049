"""Warnings for the GM about what is stored."""

from firmware_host.wording._message import worded


@worded
def not_saving(*, cause: str, folder: str) -> str:
    return (
        f"The fight is not being saved ({cause}). "
        f"Play goes on, but a restart would lose it. Make room in {folder}."
    )


@worded
def fight_damaged(*, kept_as: str) -> str:
    return f"The saved fight was damaged, so the table starts empty. It is kept as {kept_as}."


@worded
def deck_damaged(*, deck: str) -> str:
    return f"What was taught of the deck {deck} cannot be read. Teach it again."


@worded
def recording_stopped(*, cause: str) -> str:
    return f"Recording has stopped: {cause}. Play goes on."
