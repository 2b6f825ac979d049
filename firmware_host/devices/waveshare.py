"""Drivers for Waveshare's black and white 4.2" V2 and 7.5" V2 e-paper.

They send what the maker's own library sends, but every wait has an end, and no voltage is left on
the glass between refreshes.
"""

import sys
from abc import abstractmethod
from contextlib import ExitStack, suppress

from gpiozero import InputDevice, OutputDevice
from PIL import Image

from firmware_host.devices.e_ink import Panel
from firmware_host.devices.hardware import Hardware, claiming_pins
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import PanelSettings
from firmware_host.wording import parts

SPI_HZ = 4_000_000
RESET_PULSE_S, LONGEST_PULSE_S = 0.002, 0.004
"""A longer one cuts the power on some boards."""
RESET_TRIES = 5
PROMPT_SWITCH_S = 0.0001
"""Python's usual 5 ms is how long a busy thread may keep this one from ending the pulse."""
POLL_S = 0.02
BUSY_LIMIT_S = 10.0
ANSWER_LIMIT_S = 0.3
FALL_ASLEEP_S = 2.0


class _SlowResetError(Exception):
    """The controller may have lost its power, and the old picture with it."""


class Waveshare(Panel):
    """The wiring that both panels share, and the choice between a full and a partial refresh."""

    BUSY_WHEN_LOW: bool
    RESET_SETTLE_S: float

    def __init__(self, settings: PanelSettings, hardware: Hardware) -> None:
        self._settings = settings
        self._pause, self._clock = hardware.pause, hardware.clock
        self._slow_resets = 0
        self._partials: int | None = None
        """Since the last full refresh; None while what the controller holds is unknown."""
        with ExitStack() as claimed, claiming_pins("panel"):
            self._bus = hardware.spi("panel", select=0)
            claimed.callback(self._bus.close)
            self._bus.max_speed_hz = SPI_HZ
            self._bus.mode = 0
            pins = hardware.pins()
            self._reset_line, self._data_line, self._power_line = (
                claimed.enter_context(OutputDevice(pin, pin_factory=pins))
                for pin in (settings.reset_pin, settings.dc_pin, settings.power_pin)
            )
            # Pulled towards "idle", so an unplugged panel shows itself by never being busy.
            self._busy_line = claimed.enter_context(
                InputDevice(settings.busy_pin, pull_up=self.BUSY_WHEN_LOW, pin_factory=pins)
            )
            self._claimed = claimed.pop_all()

    def draw(self, picture: Image.Image, *, clean: bool = False) -> None:
        self._slow_resets = 0
        while True:
            with suppress(_SlowResetError):
                return self._draw(picture.tobytes(), clean=clean)

    def _draw(self, frame: bytes, *, clean: bool) -> None:
        partials, self._partials = self._partials, None
        if partials is None or clean:
            self._full_refresh(frame, fast=False)
            self._partials = 0
        elif partials >= self._settings.partial_limit:
            self._full_refresh(frame, fast=self._settings.fast_refresh)
            self._partials = 0
        else:
            self._partial_refresh(frame, first=partials == 0)
            self._partials = partials + 1

    def sleep(self) -> None:
        if self._partials is not None:
            self._partials = None
            self._deep_sleep()
            self._pause(FALL_ASLEEP_S)
        for line in (self._reset_line, self._data_line, self._power_line):
            line.off()

    def close(self) -> None:
        with self._claimed:
            self.sleep()

    @abstractmethod
    def _full_refresh(self, frame: bytes, *, fast: bool) -> None: ...

    @abstractmethod
    def _partial_refresh(self, frame: bytes, *, first: bool) -> None: ...

    @abstractmethod
    def _deep_sleep(self) -> None: ...

    def _reset(self) -> None:
        self._power_line.on()
        self._reset_line.on()
        self._pause(self.RESET_SETTLE_S)
        usual = sys.getswitchinterval()
        sys.setswitchinterval(PROMPT_SWITCH_S)
        try:
            began = self._clock()
            self._reset_line.off()
            self._pause(RESET_PULSE_S)
            self._reset_line.on()
            pulse_s = self._clock() - began
        finally:
            sys.setswitchinterval(usual)
        self._pause(self.RESET_SETTLE_S)
        # Most boards do not mind, so a machine that is always slow goes on with its last try.
        if pulse_s > LONGEST_PULSE_S and self._slow_resets < RESET_TRIES - 1:
            self._slow_resets += 1
            raise _SlowResetError

    def _send(self, command: int, data: bytes | str = b"") -> None:
        """A command and its data, which may be written in hex."""
        self._data_line.off()
        self._bus.writebytes2([command])
        if data:
            self._data_line.on()
            self._bus.writebytes2(bytes.fromhex(data) if isinstance(data, str) else data)

    def _is_busy(self) -> bool:
        return bool(self._busy_line.is_active)

    def _becomes(self, *, busy: bool, within_s: float) -> bool:
        for _ in range(round(within_s / POLL_S)):
            if self._is_busy() == busy:
                return True
            self._pause(POLL_S)
        return False

    def _wait(self) -> None:
        if not self._becomes(busy=False, within_s=BUSY_LIMIT_S):
            raise DeviceError(parts.panel_stuck(pin=self._settings.busy_pin))

    def _wait_for_work(self) -> None:
        """After a command that must take a while."""
        if not self._becomes(busy=True, within_s=ANSWER_LIMIT_S):
            raise DeviceError(parts.panel_silent())
        self._wait()


class Waveshare4in2(Waveshare):
    """An SSD1683 controller. A set bit is white."""

    size = (400, 300)
    BUSY_WHEN_LOW = False
    RESET_SETTLE_S = 0.1
    NEW_PICTURE, OLD_PICTURE = 0x24, 0x26

    def _full_refresh(self, frame: bytes, *, fast: bool) -> None:
        self._reset()
        self._wait()
        self._send(0x12)  # Software reset
        self._wait()
        self._send(0x21, "40 00")  # Ignore the old picture
        self._send(0x3C, "05")  # A white border
        if fast:
            self._send(0x1A, "6E")  # A made-up high temperature picks a short waveform
            self._send(0x22, "91")
            self._send(0x20)
            self._wait()
        self._send(0x11, "03")  # Rows run left to right, top to bottom
        self._rewind()
        self._wait()
        self._send(self.NEW_PICTURE, frame)
        self._send(self.OLD_PICTURE, frame)
        self._refresh("C7" if fast else "F7")

    def _partial_refresh(self, frame: bytes, *, first: bool) -> None:
        # No reset here: it would lose the old picture, and garble every later refresh.
        self._send(0x3C, "80")  # Leave the border alone
        self._send(0x21, "00 00")  # Compare with the old picture
        self._send(0x3C, "80")
        self._rewind()
        self._send(self.NEW_PICTURE, frame)
        self._refresh("FF")
        if self._settings.rewrite_after_partial:
            for memory in (self.OLD_PICTURE, self.NEW_PICTURE):
                self._rewind()
                self._send(memory, frame)

    def _deep_sleep(self) -> None:
        self._send(0x10, "01")

    def _rewind(self) -> None:
        """Opens the whole panel for writing, from its top left corner."""
        self._send(0x44, "00 31")
        self._send(0x45, "00 00 2B 01")
        self._send(0x4E, "00")
        self._send(0x4F, "00 00")

    def _refresh(self, steps: str) -> None:
        self._send(0x22, steps)
        self._send(0x20)
        self._wait_for_work()


class Waveshare7in5(Waveshare):
    """A UC8179 controller. A set bit is black in a full refresh, and white in a partial one."""

    size = (800, 480)
    BUSY_WHEN_LOW = True
    RESET_SETTLE_S = 0.02
    NEW_PICTURE, OLD_PICTURE = 0x13, 0x10
    POWER_ON_S = 0.1
    INVERT = bytes(range(255, -1, -1))

    def _full_refresh(self, frame: bytes, *, fast: bool) -> None:
        self._reset()
        if fast:
            self._send(0x00, "1F")  # Black and white, with the built-in waveforms
            self._send(0x50, "10 07")  # Border and polarity
            self._power_on()
            self._send(0x06, "27 27 18 17")  # Booster
            self._pretend_temperature("5A")
        else:
            self._send(0x06, "17 17 28 17")
            self._send(0x01, "07 07 28 17")  # Voltages
            self._power_on()
            self._send(0x00, "1F")
            self._send(0x61, "03 20 01 E0")  # 800 x 480
            self._send(0x15, "00")  # One data line
            self._send(0x50, "10 07")
            self._send(0x60, "22")  # Gate timing
        self._send(self.OLD_PICTURE, frame)
        self._send(self.NEW_PICTURE, frame.translate(self.INVERT))
        self._refresh()

    def _partial_refresh(self, frame: bytes, *, first: bool) -> None:
        if first:
            self._reset()
            self._send(0x00, "1F")
            self._power_on()
            self._pretend_temperature("6E")
        else:
            self._power_on()
        self._send(0x50, "A9 07")  # The other polarity, and keep each picture as the next old one
        self._send(0x91)  # Partial mode
        self._send(0x90, "00 00 03 1F 00 00 01 DF 01")  # A window on the whole panel
        self._send(self.NEW_PICTURE, frame)
        self._refresh()

    def _deep_sleep(self) -> None:
        self._send(0x50, "F7")
        self._power_off()
        self._send(0x07, "A5")

    def _power_on(self) -> None:
        self._send(0x04)
        self._pause(self.POWER_ON_S)
        self._wait()

    def _power_off(self) -> None:
        """Stops the high voltage, which would ruin the glass. Both pictures stay in memory."""
        self._send(0x02)
        self._pause(POLL_S)
        self._wait()

    def _pretend_temperature(self, code: str) -> None:
        """The quick waveforms are filed under temperatures that no room reaches."""
        self._send(0xE0, "02")
        self._send(0xE5, code)

    def _refresh(self) -> None:
        self._send(0x12)
        self._wait_for_work()
        self._power_off()

    def _is_busy(self) -> bool:
        self._send(0x71)  # Get status
        return super()._is_busy()

    def _wait(self) -> None:
        super()._wait()
        self._pause(POLL_S)
