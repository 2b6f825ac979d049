"""Tries each part, and judges the camera's picture."""

from firmware_host.doctor._checkup import Checkup
from firmware_host.doctor._findings import Finding

__all__ = ["Checkup", "Finding"]
