"""A WLED board on a USB cable, fed Adalight frames."""

import errno
import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import serial
from serial.tools import list_ports

from firmware_host.devices.worker import DeviceError
from firmware_host.settings import LedSettings
from firmware_host.wording import Message, parts

PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)  # It is no kind of OSError.

BOOT_S = 2.0
"""Opening the port may restart the board."""
ANSWER_S = 1.0
ASK_AGAIN_S = 10.0
WRITE_TIMEOUT_S = 2.0
BITS_PER_BYTE = 12
"""Ten on the wire, and a margin so that frames never pile up in a buffer."""

NO_BAUD_COMMANDS = bytes.maketrans(bytes(range(0xB0, 0xB8)), b"\xaf" * 4 + b"\xb8" * 4)
"""If WLED loses its place in a frame, it takes B0 to B7 as orders to change the baud rate."""


def adalight(pixels: bytes) -> bytes:
    high, low = divmod(len(pixels) // 3 - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + pixels.translate(NO_BAUD_COMMANDS)


class SerialBoard:
    def __init__(self, settings: LedSettings, root: Path) -> None:
        self.port = _only_board(root) if settings.port == "auto" else settings.port
        self.frame_s = len(adalight(bytes(3 * settings.count))) * BITS_PER_BYTE / settings.baud
        self._listens, self._asked_at = False, -math.inf
        self._link = serial.Serial(
            baudrate=settings.baud, timeout=ANSWER_S, write_timeout=WRITE_TIMEOUT_S, exclusive=True
        )
        self._link.port = self.port
        self._link.dtr = self._link.rts = settings.dtr_rts
        with self._faults():
            self._link.open()

    def show(self, pixels: bytes, *, is_resting: bool) -> Message | None:
        """A strip on the table's own cable is the table's alone, so at rest it stays dark."""
        # Not every board restarts on opening, so do not wait for a greeting to ask.
        is_due = not self._listens and time.monotonic() - self._asked_at >= ASK_AGAIN_S
        with self._faults():
            if self._has_greeted() or is_due:
                self._listens, self._asked_at = self._answers(), time.monotonic()
            self._link.write(adalight(pixels))
        return None if self._listens else parts.board_deaf()

    def close(self) -> None:
        self._link.close()

    def _has_greeted(self) -> bool:
        """Whether the board has said "Ada", as it does on starting, since this was last asked."""
        return b"Ada" in self._link.read(self._link.in_waiting)

    def _answers(self) -> bool:
        """Whether WLED gives its version. A greeting alone does not show that it listens."""
        self._link.write(b"v")
        return self._link.read_until(b"WLED", size=256).endswith(b"WLED")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException as error:
            raise DeviceError(parts.board_stuck(port=self.port)) from error
        except PORT_ERRORS as error:
            number = getattr(error, "errno", None)
            if number == errno.EACCES:
                problem = parts.no_permission(device=self.port, group="dialout")
            elif number in (errno.EAGAIN, errno.EBUSY):
                problem = parts.board_busy(port=self.port)
            else:
                problem = parts.board_gone(port=self.port)
            raise DeviceError(problem) from error


def boards(root: Path) -> list[str]:
    """Each USB serial port; on Linux, by a name that outlasts a replug."""
    if sys.platform == "linux":
        return sorted(map(str, root.glob("dev/serial/by-id/*")))
    return sorted(port.device for port in list_ports.comports() if port.vid)


def _only_board(root: Path) -> str:
    ports = boards(root)
    if len(ports) != 1:
        raise DeviceError(parts.which_board(ports=ports) if ports else parts.no_board())
    return ports[0]
