"""How the GM has set the table up. Stored: add fields with defaults, and never rename one."""

from pydantic import BaseModel


class Preferences(BaseModel, frozen=True):
    muted: bool | None = None
    """None leaves it to the settings file."""
