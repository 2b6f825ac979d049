"""The settings file, checked at start."""

from firmware_host.settings._camera_url import CameraUrl, is_url
from firmware_host.settings._chosen_camera import ChosenCamera, with_choices, with_chosen_camera
from firmware_host.settings._settings import (
    ButtonSettings,
    CameraSettings,
    Enabled,
    LedSettings,
    MatrixSettings,
    PanelSettings,
    Settings,
    load_settings,
)

__all__ = [
    "ButtonSettings",
    "CameraSettings",
    "CameraUrl",
    "ChosenCamera",
    "Enabled",
    "LedSettings",
    "MatrixSettings",
    "PanelSettings",
    "Settings",
    "is_url",
    "load_settings",
    "with_choices",
    "with_chosen_camera",
]
