"""The settings file: what it may hold, and a clear line for each way it can be wrong.

`settings.toml`, beside this module, is the commented copy that the installer puts in place.
"""

import difflib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_serializer,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from firmware_host.errors import UserError
from firmware_host.settings._camera_url import CameraUrl, is_url
from firmware_host.text import decode, parse_toml

VERSION = 1
LARGEST_FILE = 64 * 2**10
LONGEST_QUOTE = 60
EXAMPLE = Path(__file__).with_name("settings.toml")

SPI_PINS = (9, 10, 11)
PANEL_SELECT_PIN = 8
MATRIX_SELECT_PIN = 7
INKY_PINS = (2, 3, 17, 22, 27)
KEYWORDS = ("auto", "phone", "picamera", "none", "inky", "waveshare-4in2-v2", "waveshare-7in5-v2")

Pin = Annotated[int, Field(ge=2, le=27, strict=True)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=8192)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Enabled = Literal[True, False, "auto"]


def _usable(source: str) -> str:
    if is_url(source):
        CameraUrl.parse(source)
    elif source.isdecimal() and len(source) > 3:
        raise ValueError("a webcam's number is at most 999")
    return source


CameraSource = Annotated[str, Field(min_length=1, max_length=2000), AfterValidator(_usable)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    @field_validator("source", "model", "port", "enabled", mode="before", check_fields=False)
    @classmethod
    def _keyword_in_any_case(cls, value: object) -> object:
        word = value.strip().lower() if isinstance(value, str) else None
        return word if word in KEYWORDS else value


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
    webcam_size: tuple[Count, Count] = (1920, 1080)

    def with_source(self, source: str) -> "CameraSettings":
        """A mistake is a UserError."""
        return _checked({"camera": self.model_dump() | {"source": source}}, "Not a camera").camera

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
    count: int = Field(60, ge=1, le=1000)
    brightness: Share = 0.6
    segments: tuple[tuple[Count, Count], ...] = ()
    colours: tuple[Colour, ...] = ()
    baud: int = Field(115200, ge=115200, le=1500000)
    dtr_rts: bool = True

    @model_validator(mode="after")
    def _segments_fit(self) -> Self:
        owners: dict[int, int] = {}
        for zone, ends in enumerate(self.segments, 1):
            if max(ends) > self.count:
                raise ValueError(
                    f"leds.segments takes zone {zone} to LED {max(ends)}, "
                    f"but leds.count is {self.count}"
                )
            for led in range(min(ends), max(ends) + 1):
                if owners.setdefault(led, zone) != zone:
                    raise ValueError(
                        f"leds.segments gives LED {led} to zones {owners[led]} and {zone}"
                    )
        return self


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


class Settings(Section):
    version: Literal[1] = 1
    table: TableSettings = TableSettings()
    recording: RecordingSettings = RecordingSettings()
    web: WebSettings = WebSettings()
    hotspot: HotspotSettings = HotspotSettings()
    camera: CameraSettings = CameraSettings()
    panel: PanelSettings = PanelSettings()
    leds: LedSettings = LedSettings()
    matrix: MatrixSettings = MatrixSettings()
    buttons: ButtonSettings = ButtonSettings()
    status_led: StatusLedSettings = StatusLedSettings()
    buzzer: BuzzerSettings = BuzzerSettings()

    def overridden(self, **sections: dict[str, Any]) -> "Settings":
        """With a command line's options, as in `web={"port": 80}`. None leaves a value alone."""
        values = self.model_dump()
        for section, changes in sections.items():
            values[section] |= {key: new for key, new in changes.items() if new is not None}
        return _checked(values, "The options")

    def pins_in_use(self) -> Iterator[tuple[int, str]]:
        """Each GPIO pin that a part needs, with the setting or the part that needs it."""
        if self.panel.model != "none" or self.matrix.enabled:
            yield from ((pin, "the SPI bus") for pin in SPI_PINS)
        if self.matrix.enabled:
            yield MATRIX_SELECT_PIN, "the matrix's chip select"
        if self.panel.model != "none":
            yield PANEL_SELECT_PIN, "the panel's chip select"
        if self.panel.model == "inky":
            yield from ((pin, "the Inky panel") for pin in INKY_PINS)
        wired = {
            "panel": self.panel.model.startswith("waveshare"),
            "buttons": self.buttons.enabled,
            "status_led": self.status_led.enabled,
            "buzzer": self.buzzer.enabled,
        }
        for section in filter(wired.get, wired):
            for key, value in getattr(self, section):
                if key.endswith("pin"):
                    yield value, f"{section}.{key}"

    @model_validator(mode="after")
    def _one_part_to_a_pin(self) -> Self:
        users: dict[int, str] = {}
        for pin, user in self.pins_in_use():
            if users.setdefault(pin, user) != user:
                raise ValueError(
                    f"{users[pin]} and {user} both use GPIO {pin}. Move {user} to a free pin"
                )
        return self


def load_settings(path: Path | None) -> Settings:
    """The settings in a file, or the defaults if there is none. A mistake is a UserError."""
    if path is None:
        return Settings()
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise UserError(f"This is too large: the limit is {LARGEST_FILE // 2**10} kB.")
        values = parse_toml(decode(data)[0], has_secrets=True)
    except OSError as error:
        raise UserError(f"Cannot read the settings file {path}: {error.strerror}.") from error
    except UserError as error:
        raise UserError(f'{path}: {error} Lines look like port = 80 or source = "auto".') from error
    version = values.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UserError(f"{path} was written for a newer Cardmat. Upgrade Cardmat to use it.")
    return _anchored(_checked(values, str(path)), path.absolute().parent)


def _anchored(settings: Settings, folder: Path) -> Settings:
    """Paths count from the file's folder: a service's working directory is nothing to rely on."""

    def anchor(path: Path | None) -> Path | None:
        try:
            return None if path is None else folder / path.expanduser()
        except RuntimeError as error:
            raise UserError(f"The settings name {path}, but there is no such user.") from error

    source, rules = settings.camera.source, settings.table.rules
    if rules and Path(rules).suffix.lower() == ".toml":
        settings = settings.overridden(table={"rules": str(anchor(Path(rules)))})
    is_path = source not in KEYWORDS and not source.isdecimal() and not is_url(source)
    return settings.overridden(
        table={"party": anchor(settings.table.party), "data": anchor(settings.table.data)},
        recording={"folder": anchor(settings.recording.folder)},
        camera={"source": str(anchor(Path(source))) if is_path else source},
    )


def _checked(values: dict[str, Any], origin: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise UserError(f"{origin}: {_explain(error.errors()[0])}") from error


def _explain(error: ErrorDetails) -> str:
    name = ".".join(part for part in error["loc"] if isinstance(part, str))
    given = _quoted(error["input"])
    match error["type"]:
        case "extra_forbidden":
            return f"there is no setting {_quoted(name)}. {_suggestion(name[:LONGEST_QUOTE])}"
        case "value_error":
            return f"{error['ctx']['error']}."
        case "model_type":
            return f"{name} is a section. Write [{name}] on a line, and its settings below."
        case "string_pattern_mismatch":
            return f'{name} cannot hold {given}. Write a colour as "#ff8800".'
        case "tuple_type" | "missing" | "too_long":
            return f"{name} cannot hold {given}. See {EXAMPLE} for the form of this list."
        case "literal_error" if name.endswith("enabled"):
            return f'{name} cannot be {given}: it should be true, false or "auto".'
        case _:
            return f"{name} cannot be {given}: {error['msg'].replace('Input', 'it', 1)}."


def _quoted(value: object) -> str:
    try:
        text = json.dumps(value, default=str)
    except (RecursionError, ValueError):  # Too deep, or a number of too many digits.
        return "that"
    if "://" in text or "@" in text:  # A camera's address may hold a password.
        return "that"
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def _suggestion(name: str) -> str:
    sections = Settings().model_dump()
    settings = [
        f"{section}.{key}"
        for section, keys in sections.items()
        if isinstance(keys, dict)
        for key in keys
    ]
    name = name.lower()
    # The right key under the wrong heading is likelier than a slip of many letters.
    misplaced = [known for known in settings if known.endswith("." + name.rpartition(".")[2])]
    nearest = (
        difflib.get_close_matches(name, [*sections, *settings], n=1, cutoff=0.85)
        or misplaced
        or difflib.get_close_matches(name, [*sections, *settings], n=1)
    )
    return f"Did you mean {' or '.join(nearest)}?" if nearest else f"{EXAMPLE} lists them all."
