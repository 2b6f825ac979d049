"""The settings file, checked at start."""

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
    "Enabled",
    "LedSettings",
    "MatrixSettings",
    "PanelSettings",
    "Settings",
    "load_settings",
]
