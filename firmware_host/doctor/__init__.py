"""Tries each part, and judges the camera's picture."""

from firmware_host.doctor._checkup import Checkup
from firmware_host.doctor._findings import Finding
from firmware_host.doctor._picture_check import judge
from firmware_host.doctor._report import bug_report

__all__ = ["Checkup", "Finding", "bug_report", "judge"]
