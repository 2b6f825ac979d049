"""The outputs. The service, the doctor and the Table tab's tests all go by this list."""

from typing import Any

from firmware_host.devices.buzzer import BuzzerOutput
from firmware_host.devices.matrix import MatrixOutput
from firmware_host.devices.output import Output
from firmware_host.devices.panel import PanelOutput
from firmware_host.devices.status_led import StatusLedOutput
from firmware_host.devices.strip import StripOutput

OUTPUTS: tuple[type[Output[Any]], ...] = (
    PanelOutput,
    StripOutput,
    MatrixOutput,
    StatusLedOutput,
    BuzzerOutput,
)
