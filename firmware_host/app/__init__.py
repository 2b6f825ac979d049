"""Cardmat with no terminal: a page on this computer shows what would have been printed.

Nothing here imports the service, so that even a library that fails to load can be shown.
"""

from firmware_host.app._launch import Ready, launch

__all__ = ["Ready", "launch"]
