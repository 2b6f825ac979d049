"""Private. The demo: a scripted group at a drawn table, which takes the camera's place."""

from firmware_host.demo.show import Show

__all__ = ["Show"]
