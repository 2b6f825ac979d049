"""The settings file as a whole, and a clear line for each way it can be wrong.

`settings.toml`, beside this module, is the commented copy that the installer puts in place.
"""

import difflib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ValidationError, model_validator
from pydantic_core import ErrorDetails

from firmware_host.errors import UserError
from firmware_host.settings._camera_url import is_url
from firmware_host.settings._sections import (
    KEYWORDS,
    BadValueError,
    ButtonSettings,
    BuzzerSettings,
    CameraSettings,
    HotspotSettings,
    LedSettings,
    MatrixSettings,
    PanelSettings,
    RecordingSettings,
    Section,
    StatusLedSettings,
    TableSettings,
    WebSettings,
)
from firmware_host.text import first_bytes, parse_toml, to_text
from firmware_host.wording import parts, verbatim

VERSION = 1
LARGEST_FILE = 64 * 2**10
LONGEST_QUOTE = 60
EXAMPLE = Path(__file__).with_name("settings.toml")

SPI_PINS = (9, 10, 11)
PANEL_SELECT_PIN = 8
MATRIX_SELECT_PIN = 7
INKY_PINS = (2, 3, 17, 22, 27)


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
        given = {
            section: {key: new for key, new in changes.items() if new is not None}
            for section, changes in sections.items()
        }
        return _checked(self._values_with(given), "The options")

    def changed(self, sections: dict[str, dict[str, Any]]) -> "Settings":
        """With what a page has chosen. A mistake is a UserError in the page's words."""
        try:
            return Settings.model_validate(self._values_with(sections))
        except ValidationError as error:
            first = error.errors()[0]
            if isinstance(cause := first.get("ctx", {}).get("error"), BadValueError):
                raise UserError(cause.message) from None
            raise UserError(parts.bad_choice(setting=_name(first))) from None

    def _values_with(self, sections: dict[str, dict[str, Any]]) -> dict[str, Any]:
        values = self.model_dump()
        return values | {name: values.get(name, {}) | new for name, new in sections.items()}

    def pins_in_use(self) -> Iterator[tuple[int, str]]:
        """Each GPIO pin that a part needs, with the setting or the part that needs it."""
        if self.panel.model != "none" or self.matrix.enabled:
            yield from ((pin, "SPI") for pin in SPI_PINS)
        if self.matrix.enabled:
            yield MATRIX_SELECT_PIN, "SPI CE1"
        if self.panel.model != "none":
            yield PANEL_SELECT_PIN, "SPI CE0"
        if self.panel.model == "inky":
            yield from ((pin, "Inky") for pin in INKY_PINS)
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
                raise BadValueError(parts.pin_shared(pin=pin, first=users[pin], second=user))
        return self


def load_settings(path: Path | None) -> Settings:
    """The settings in a file, or the defaults if there is none. A mistake is a UserError."""
    if path is None:
        return Settings()
    try:
        data = first_bytes(path, LARGEST_FILE)
        if len(data) > LARGEST_FILE:
            raise _mistake(f"This is too large: the limit is {LARGEST_FILE // 2**10} kB.")
        values = parse_toml(to_text(data), has_secrets=True)
    except OSError as error:
        raise _mistake(f"Cannot read the settings file {path}: {error.strerror}.") from error
    except UserError as error:
        raise _mistake(f"{path}: {error}") from error
    version = values.get("version")
    if isinstance(version, int) and version > VERSION:
        raise _mistake(f"{path} was written for a newer Cardmat. Upgrade Cardmat to use it.")
    return _anchored(_checked(values, str(path)), path.absolute().parent)


def _anchored(settings: Settings, folder: Path) -> Settings:
    """Paths count from the file's folder: a service's working directory is nothing to rely on."""

    def anchor(path: Path | None) -> Path | None:
        try:
            return None if path is None else folder / path.expanduser()
        except RuntimeError as error:
            raise _mistake(f"The settings name {path}, but there is no such user.") from error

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
        raise _mistake(f"{origin}: {_explain(error.errors()[0])}") from error


def _mistake(line: str) -> UserError:
    """Only the command line shows these, so they are in English alone."""
    return UserError(verbatim(text=line))


def _name(error: ErrorDetails) -> str:
    return ".".join(map(str, error["loc"][:2]))


def _explain(error: ErrorDetails) -> str:
    name = _name(error)
    given = _quoted(error["input"])
    match error["type"]:
        case "extra_forbidden":
            return f"there is no setting {_quoted(name)}. {_suggestion(name[:LONGEST_QUOTE])}"
        case "value_error":
            return f"{name}: {error['ctx']['error']}".removeprefix(": ")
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
