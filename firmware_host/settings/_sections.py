"""What each section of the settings may hold. `settings.toml` says what each setting is for."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
)

from firmware_host.errors import UserError
from firmware_host.settings._camera_url import CameraUrl, is_url
from firmware_host.wording import camera_choice, parts

MOST_LEDS = 1000
KEYWORDS = ("auto", "phone", "picamera", "none", "inky", "waveshare-4in2-v2", "waveshare-7in5-v2")

Pin = Annotated[int, Field(ge=2, le=27, strict=True)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=8192)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Enabled = Literal[True, False, "auto"]
Stretch = tuple[Count, Count]
"""The first and last LED, counting from 1, in either order."""

HOST = re.compile(r"(http://)?(?P<name>\w[\w.-]{0,252})(:(?P<port>\d{1,5}))?/?", re.ASCII | re.I)


class BadValueError(UserError, ValueError):
    """As a ValueError, pydantic says which setting it came from."""


def _usable(source: str) -> str:
    if is_url(source):
        try:
            CameraUrl.parse(source)
        except ValueError:
            raise BadValueError(camera_choice.bad_address()) from None
    elif source.isdecimal() and len(source) > 3:
        raise BadValueError(camera_choice.not_a_camera())
    return source


CameraSource = Annotated[str, Field(min_length=1, max_length=2000), AfterValidator(_usable)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    @field_validator("source", "model", "port", "enabled", mode="before", check_fields=False)
    @classmethod
    def _keyword_in_any_case(cls, value: object) -> object:
        word = value.strip().lower() if isinstance(value, str) else None
        return word if word in KEYWORDS else value

    @field_validator("version", "mains_hz", "block_rotation", mode="before", check_fields=False)
    @classmethod
    def _number_in_quotes(cls, value: object) -> object:
        """Pydantic takes these for any other number, but not for one of a few."""
        return int(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,3}", value) else value


class TableSettings(Section):
    """None leaves the choice to what is stored, and failing that to the service's default."""

    rules: str | None = None
    party: Path | None = None
    zones: str | None = None
    data: Path | None = None

    @property
    def data_folder(self) -> Path:
        return self.data or platformdirs.user_data_path("cardmat")


class RecordingSettings(Section):
    folder: Path | None = None
    limit_mb: int = Field(500, ge=8)


class WebSettings(Section):
    host: str = "0.0.0.0"
    port: int = Field(8080, ge=0, le=65535)


class HotspotSettings(Section):
    enabled: bool = True
    name: str = ""
    password: str = ""


class CameraSettings(Section):
    source: CameraSource = "auto"
    mains_hz: Literal[0, 50, 60] = 50
    webcam_size: tuple[Count, Count] = (3840, 2160)

    @field_validator("source", mode="before")
    @classmethod
    def _number_without_quotes(cls, value: object) -> object:
        return str(value) if type(value) is int else value

    @field_serializer("source", when_used="json")
    def _without_secrets(self, source: str) -> str:
        return str(CameraUrl.parse(source)) if is_url(source) else source


class PanelSettings(Section):
    model: Literal["none", "waveshare-4in2-v2", "waveshare-7in5-v2", "inky"] = "none"
    upside_down: bool = False
    partial_limit: int = Field(5, ge=0)
    fast_refresh: bool = True
    rewrite_after_partial: bool = False
    sleep_after_minutes: float = Field(5, gt=0, le=60)
    reset_pin: Pin = 17
    dc_pin: Pin = 25
    busy_pin: Pin = 24
    power_pin: Pin = 18


class LedSettings(Section):
    port: str = Field("none", min_length=1)
    host: str = ""
    count: int = Field(60, ge=1, le=MOST_LEDS)
    brightness: Share = 0.6
    segments: tuple[Stretch | tuple[()], ...] = ()
    others: Stretch | tuple[()] = ()
    colours: tuple[Colour, ...] = ()
    baud: int = Field(115200, ge=115200, le=1500000)
    dtr_rts: bool = True

    @field_validator("host")
    @classmethod
    def _name_and_port(cls, host: str) -> str:
        """People paste the address of WLED's web page, whose port is not the one for frames."""
        if host.lower() in ("", "none"):
            return ""
        found = HOST.fullmatch(host)
        if not found or not 0 < int(found["port"] or 1) < 2**16:
            raise BadValueError(parts.bad_host())
        return found["name"] if found[1] else host.rstrip("/")

    @field_validator("segments", "others")
    @classmethod
    def _stretches_fit(cls, value: Any, info: ValidationInfo) -> Any:
        is_last = info.field_name == "others"
        stretches = [*info.data.get("segments", ()), value] if is_last else value
        count, taken = info.data.get("count", MOST_LEDS), set[int]()
        for ends in filter(None, stretches):
            if max(ends) > count:
                raise BadValueError(parts.stretch_too_long(led=max(ends), leds=count))
            leds = range(min(ends), max(ends) + 1)
            if shared := taken.intersection(leds):
                raise BadValueError(parts.stretches_overlap(led=min(shared)))
            taken.update(leds)
        return value


class MatrixSettings(Section):
    enabled: bool = False
    blocks: int = Field(4, ge=1, le=16)
    block_rotation: Literal[-90, 0, 90, 180] = -90
    upside_down: bool = False
    brightness: Share = 0.3


class ButtonSettings(Section):
    enabled: Enabled = "auto"
    next_pin: Pin = 5
    undo_pin: Pin = 6
    step_in_pin: Pin = 16


class StatusLedSettings(Section):
    enabled: Enabled = "auto"
    pin: Pin = 26


class BuzzerSettings(Section):
    enabled: Enabled = "auto"
    pin: Pin = 12
    muted: bool = False
