"""The demo: a scripted group at a drawn table, which takes the camera's place."""

from firmware_host.demo._player import ScriptPlayer

__all__ = ["ScriptPlayer"]
