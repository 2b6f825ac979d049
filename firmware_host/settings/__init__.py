"""The settings file, checked at start, and the Table tab's choices over it."""

from firmware_host.settings._camera_url import CameraUrl, is_url
from firmware_host.settings._choices import (
    CHOOSABLE,
    Changes,
    Chosen,
    ChosenCamera,
    ChosenParts,
    with_choices,
)
from firmware_host.settings._sections import (
    ButtonSettings,
    CameraSettings,
    Enabled,
    LedSettings,
    MatrixSettings,
    PanelSettings,
    Stretch,
)
from firmware_host.settings._settings import Settings, load_settings

__all__ = [
    "CHOOSABLE", "ButtonSettings", "CameraSettings", "CameraUrl", "Changes", "Chosen",
    "ChosenCamera", "ChosenParts", "Enabled", "LedSettings", "MatrixSettings", "PanelSettings",
    "Settings", "Stretch", "is_url", "load_settings", "with_choices",
]  # fmt: skip
