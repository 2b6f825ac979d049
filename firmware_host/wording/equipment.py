"""Warnings for the GM about the camera, the mat and the other parts."""

from firmware_host.wording._message import worded


@worded
def device_fault(*, fault: str) -> str:
    """`fault` is the driver's own error, which names the part, the cause and the remedy."""
    return fault


@worded
def reading_failed() -> str:
    return "Reading the mat failed: see the log. Play goes on by phone."


@worded
def camera_not_kept(*, cause: str) -> str:
    return f"The choice of camera cannot be saved ({cause}), so it lasts only until a restart."
