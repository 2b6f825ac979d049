"""Stand-ins for the two e-paper controllers, as strict as the real ones and less forgiving.

They decode bytes into both memories and the glass. Time is their own: it passes only in `pause`.
"""

from gpiozero.pins.mock import MockPWMPin
from PIL import Image

RESET, DATA, BUSY, POWER = 17, 25, 24, 18
PIN_READ_S = 0.001
LONGEST_IDLE_VOLTAGE_S = 15


class RefusedError(AssertionError):
    pass


class OutputWire(MockPWMPin):
    def __init__(self, factory, info, listener):
        super().__init__(factory, info)
        self._listener = listener

    def _set_state(self, value):
        before = self._state
        super()._set_state(value)
        if self._state != before:
            self._listener(self._state)


class BusyWire(MockPWMPin):
    def __init__(self, factory, info, controller):
        super().__init__(factory, info)
        self._controller = controller

    def _get_state(self):
        level = self._controller.busy_level()
        return self._state if level is None else level


def inverted(frame):
    return bytes(byte ^ 0xFF for byte in frame)


class Controller:
    def __init__(self):
        self.frame_bytes = self.size[0] * self.size[1] // 8
        self.now = 0.0
        self.log = []
        """Everything on the wires: ("reset",), ("power", on) or (command, data)."""
        self.refreshes = []
        self.refusals = []
        self.glass = b"\x55" * self.frame_bytes
        self.plugged_in = True
        self.stuck = False
        self.slow_resets = 0
        """This many reset pulses are stretched, as by a busy thread beside the driver's."""
        self.powered = False
        self._is_data = self._plugging_in = False
        self._reset_fell_at = None
        self._lose_power()

    def wire_to(self, pins):
        pins.pin(RESET, OutputWire, listener=self.reset_line)
        pins.pin(DATA, OutputWire, listener=self.data_line)
        pins.pin(POWER, OutputWire, listener=self.power_line)
        pins.pin(BUSY, BusyWire, controller=self)

    def picture(self):
        return Image.frombytes("1", self.size, self.glass)

    def plug_in(self):
        """Takes effect between two attempts, so that no stray half of one is refused."""
        self._plugging_in = True

    def pause(self, seconds):
        self.now += seconds
        if self.slow_resets and self._reset_fell_at is not None:
            self.slow_resets -= 1
            self.now += 0.008
        is_idle = self.now > self._busy_until + LONGEST_IDLE_VOLTAGE_S and not self.stuck
        self._check(not (is_idle and self.registers.get("driving")), "voltage left on the glass")

    @property
    def is_busy(self):
        return self.stuck or self.now < self._busy_until

    def busy_level(self):
        self.now += PIN_READ_S
        return (self.is_busy != self.busy_is_low) if self.plugged_in else None

    def data_line(self, high):
        self._is_data = high

    def power_line(self, high):
        self.log.append(("power", high))
        self.powered = high
        self.plugged_in |= self._plugging_in
        self._lose_power()

    def reset_line(self, high):
        if not high:
            self._reset_fell_at = self.now
            return
        fell_at, self._reset_fell_at = self._reset_fell_at, None
        if fell_at is not None and self.now - fell_at > self.longest_reset_s:
            self._lose_power()  # On some boards, reset held low also switches the supply off.
        elif fell_at is not None and self.now > fell_at:
            self._check(self.now >= self._busy_until, "a reset in the middle of a refresh")
            self.log.append(("reset",))
            self.asleep = False
            self._on_reset()

    def receive(self, data, link):
        if not self.plugged_in:
            return
        self._check(link.mode == 0 and link.max_speed_hz <= 20_000_000, "a wrong SPI mode or speed")
        self._check(self.powered, "a write with the power off")
        self._check(not self.asleep, "a write while asleep")
        if not self._is_data and data == self.status_command:
            return
        self._check(not self.is_busy, "a write while busy")
        if self._is_data:
            command, so_far = self.log[-1]
            self.log[-1] = command, so_far + data
        else:
            self._check(self._awaited == 0, f"too little data for {self.log[-1][0]!r}")
            [command] = data
            self._check(command in self.lengths, f"the unknown command {command:02X}")
            self.log.append((command, b""))
        command, data = self.log[-1]
        self._awaited = self.lengths[command] - len(data)
        self._check(self._awaited >= 0, f"too much data for {command:02X}")
        if self._awaited == 0:
            self.registers[command] = data
            self._obey(command, data)

    def _lose_power(self):
        self.asleep = True
        self.registers = {}
        self.old = self.new = None
        self._awaited = 0
        self._busy_until = 0.0
        self._reset_fell_at = None

    def _refresh(self, kind, seconds, picture, believed=None):
        """A partial refresh moves only the pixels that differ from what is believed to be there."""
        if believed is not None:
            picture = bytes(
                new & (new ^ old) | glass & ~(new ^ old)
                for new, old, glass in zip(picture, believed, self.glass, strict=True)
            )
        self.glass = picture
        self.refreshes.append(kind)
        self._busy_until = self.now + seconds

    def _check(self, is_right, mistake):
        if not is_right:
            self.refusals.append(mistake)
            raise RefusedError(mistake)


class Ssd1683(Controller):
    """Waveshare's 4.2" V2."""

    model = "waveshare-4in2-v2"
    size = (400, 300)
    busy_is_low = False
    status_command = None
    longest_reset_s = 0.005
    lengths = {  # noqa: RUF012
        0x10: 1, 0x11: 1, 0x12: 0, 0x1A: 1, 0x20: 0, 0x21: 2, 0x22: 1, 0x24: 15000, 0x26: 15000,
        0x3C: 1, 0x44: 2, 0x45: 4, 0x4E: 1, 0x4F: 2,
    }  # fmt: skip
    whole_panel = {0x11: "03", 0x44: "0031", 0x45: "00002b01", 0x4E: "00", 0x4F: "0000"}  # noqa: RUF012

    def _on_reset(self):
        self.registers = {}
        self.old = self.new = bytes(self.frame_bytes)
        self._busy_until = self.now + 0.15

    def _obey(self, command, data):
        if command == 0x12:
            self._on_reset()
        elif command == 0x10:
            self.asleep = True
        elif command in (0x24, 0x26):
            window = {key: self.registers.get(key, b"").hex() for key in self.whole_panel}
            self._check(window == self.whole_panel, "a picture written with no window set")
            setattr(self, "new" if command == 0x24 else "old", data)
        elif command == 0x20:
            self._activate(self.registers.get(0x22, b"\xf7")[0])

    def _activate(self, steps):
        if steps == 0x91:
            self._busy_until = self.now + 0.05
        elif steps == 0xF7:
            self._refresh("full", 4.0, self.new)
        elif steps == 0xC7:
            self._check(0x1A in self.registers, "a fast refresh with no waveform loaded")
            self._refresh("fast", 1.2, self.new)
        else:
            self._check(steps == 0xFF, f"the unknown update {steps:02X}")
            self._check(
                self.registers.get(0x21) == b"\0\0", "a partial that ignores the old picture"
            )
            self._refresh("partial", 0.4, self.new, believed=self.old)
            self.old = self.new


class Uc8179(Controller):
    """Waveshare's 7.5" V2. Its memories outlast a reset, as the maker's own examples assume."""

    model = "waveshare-7in5-v2"
    size = (800, 480)
    busy_is_low = True
    status_command = b"\x71"
    longest_reset_s = 0.005
    lengths = {  # noqa: RUF012
        0x00: 1, 0x01: 4, 0x02: 0, 0x04: 0, 0x06: 4, 0x07: 1, 0x10: 48000, 0x12: 0, 0x13: 48000,
        0x15: 1, 0x50: 2, 0x60: 1, 0x61: 4, 0x90: 9, 0x91: 0, 0xE0: 1, 0xE5: 1,
    }  # fmt: skip

    def receive(self, data, link):
        # The maker sends only the first byte of this register on the way to sleep.
        if self.log[-1:] == [(0x50, b"\xf7")]:
            self._awaited = 0
        super().receive(data, link)

    def _on_reset(self):
        self.registers = {}

    def _obey(self, command, data):
        if command in (0x02, 0x04):
            self.registers["driving"] = command == 0x04
            self._busy_until = self.now + 0.15
        elif command == 0x07:
            self._check(data == b"\xa5" and not self.registers["driving"], "sleep with voltage on")
            self.asleep = True
        elif command in (0x10, 0x13):
            setattr(self, "new" if command == 0x13 else "old", data)
        elif command == 0x12:
            self._activate()

    def _activate(self):
        self._check(self.registers.get("driving"), "a refresh with no voltage")
        self._check(self.registers.get(0x00) == b"\x1f", "a refresh in the three-colour mode")
        self._check(None not in (self.old, self.new), "a refresh from an unwritten memory")
        polarity = self.registers[0x50][0]
        old, new = (frame if polarity & 1 else inverted(frame) for frame in (self.old, self.new))
        waveform = self.registers.get(0xE5)
        if waveform == b"\x6e":
            self._check(0x91 in self.registers, "a partial refresh outside partial mode")
            self._check(self.registers[0x90].hex() == "0000031f000001df01", "a part of the panel")
            self._refresh("partial", 0.5, new, believed=old)
        else:
            self._refresh(*(("fast", 1.5) if waveform else ("full", 4.5)), new)
        if polarity & 0x08:
            self.old = self.new
