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
def beyond_the_mat(*, zones: int, names: list[str]) -> str:
    return (
        f"The mat has only {zones} zones, so the camera cannot see cards for "
        f"{', '.join(names)}. Give them another zone, or the mat more."
    )
