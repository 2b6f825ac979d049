"""What the camera is asked for on the table's behalf: places, snaps, lessons and doodles."""

from firmware_host.sight._pipeline import Observation, Pipeline
from firmware_host.sight._requests import AnySightRequest, SightRequest
from firmware_host.sight._sight import Job, Sight, SightState

__all__ = [
    "AnySightRequest",
    "Job",
    "Observation",
    "Pipeline",
    "Sight",
    "SightRequest",
    "SightState",
]
