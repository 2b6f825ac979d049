"""A WS2812 strip on a WLED board, fed Adalight frames over USB serial."""

import errno
import math
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol

import serial

from firmware_host.devices.hardware import no_permission
from firmware_host.devices.worker import DeviceError, Display
from firmware_host.settings import LedSettings

PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)  # It is no kind of OSError.

BOOT_S = 2.0
"""Opening the port may restart the board."""
ANSWER_S = 1.0
ASK_AGAIN_S = 10.0
WRITE_TIMEOUT_S = 2.0
RESEND_S = 0.8
"""WLED goes back to its own effect 2.5 s after the last frame."""
ANIMATION_STEP_S = 1 / 25
BITS_PER_BYTE = 12
"""Ten on the wire, and a margin so that frames never pile up in a buffer."""

NO_BAUD_COMMANDS = bytes.maketrans(bytes(range(0xB0, 0xB8)), b"\xaf" * 4 + b"\xb8" * 4)
"""If WLED loses its place in a frame, it takes B0 to B7 as orders to change the baud rate."""

IGNORES_US = (
    "The LED board does not answer. Update WLED to 16.0.0 or later, match leds.baud to its "
    "setting, and keep the strip off its GPIO 3."
)


class Lights(Protocol):
    def at(self, now: float) -> bytes:
        """Red, green and blue for each LED, at a time on the monotonic clock."""

    def is_moving(self, now: float) -> bool: ...


def adalight(pixels: bytes) -> bytes:
    high, low = divmod(len(pixels) // 3 - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + pixels.translate(NO_BAUD_COMMANDS)


class Strip:
    def __init__(self, settings: LedSettings, root: Path) -> None:
        self.port = _only_board(root) if settings.port == "auto" else settings.port
        self._link = serial.Serial(
            baudrate=settings.baud, timeout=ANSWER_S, write_timeout=WRITE_TIMEOUT_S, exclusive=True
        )
        self._link.port = self.port
        self._link.dtr = self._link.rts = settings.dtr_rts
        with self._faults():
            self._link.open()

    def send(self, pixels: bytes) -> None:
        with self._faults():
            self._link.write(adalight(pixels))

    def has_greeted(self) -> bool:
        """Whether the board has said "Ada", as it does on starting, since this was last asked."""
        with self._faults():
            return b"Ada" in self._link.read(self._link.in_waiting)

    def answers(self) -> bool:
        """Whether WLED gives its version. A greeting alone does not show that it listens."""
        with self._faults():
            self._link.write(b"v")
            return self._link.read_until(b"WLED", size=256).endswith(b"WLED")

    def close(self) -> None:
        self._link.close()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException as error:
            raise DeviceError(
                f"The LED board at {self.port} is stuck. Unplug it and plug it in again."
            ) from error
        except PORT_ERRORS as error:
            number = getattr(error, "errno", None)
            if number == errno.EACCES:
                problem = no_permission(self.port, "dialout")
            elif number in (errno.EAGAIN, errno.EBUSY):
                problem = f"Another program is using the LED board at {self.port}. Stop it."
            else:
                problem = f"No LED board at {self.port}. Check its USB cable, or set leds.port."
            raise DeviceError(problem) from error


class StripDisplay(Display[Lights]):
    def __init__(self, settings: LedSettings, root: Path) -> None:
        super().__init__("LED strip")
        self._settings = settings
        self._root = root
        wire_s = len(adalight(bytes(3 * settings.count))) * BITS_PER_BYTE / settings.baud
        self._step_s = max(ANIMATION_STEP_S, wire_s)

    def _work(self) -> None:
        moving, listens, asked_at = False, False, -math.inf
        with closing(Strip(self._settings, self._root)) as strip:
            self._stopping.wait(BOOT_S)
            for lights in self._updates(lambda: self._step_s if moving else RESEND_S):  # noqa: B023
                # Not every board restarts on opening, so do not wait for a greeting to ask.
                is_due = not listens and time.monotonic() - asked_at >= ASK_AGAIN_S
                if strip.has_greeted() or is_due:
                    listens, asked_at = strip.answers(), time.monotonic()
                now = time.monotonic()
                moving = lights.is_moving(now)
                strip.send(lights.at(now))
                if listens:
                    self._working()
                else:
                    self._warn(IGNORES_US)


def _only_board(root: Path) -> str:
    boards = sorted(root.glob("dev/serial/by-id/*"))
    if not boards:
        raise DeviceError("No LED board was found. Check that its USB cable is one for data.")
    if len(boards) > 1:
        names = " or ".join(map(str, boards))
        raise DeviceError(f"Which is the LED board? Set leds.port to {names}.")
    return str(boards[0])
