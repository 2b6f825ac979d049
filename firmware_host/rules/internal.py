"""Import these from `firmware_host.rules`."""

from firmware_host.rules import *  # noqa: F403
from firmware_host.rules import __all__  # noqa: F401
