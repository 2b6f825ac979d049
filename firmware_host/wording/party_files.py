"""What a GM should know about a file that was read all the same."""

from firmware_host.wording._message import worded


@worded
def read_as(*, encoding: str) -> str:
    return (
        f"The file is not Unicode, and was read as {encoding}. "
        "If a name looks wrong, save the file as UTF-8."
    )
