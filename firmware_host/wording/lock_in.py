"""The banner of a shared slot, once someone has locked in."""

from firmware_host.wording._message import worded


@worded
def still_to_lock_in(*, names: list[str]) -> str:
    return f"Still to lock in: {', '.join(names)}"


@worded
def actions_bind() -> str:
    return "The actions are shown, and they bind"
