"""What systemd/install.sh and a booting Pi do as root, by `python -m firmware_host.install`."""

from firmware_host.install._card import prepare_boot
from firmware_host.install._settings_file import change_settings

__all__ = ["change_settings", "prepare_boot"]
