"""A stand-in for the `spidev` module, which hands each byte to the chip on that select line."""

import errno
from types import SimpleNamespace

LONGEST_TRANSFER = 4096


def spidev_module(chips):
    """`chips` maps a chip select to something with `receive(data, link)`."""

    class SpiDev:
        def __init__(self):
            self.chip = None
            self.max_speed_hz = 125_000_000
            self.mode = 0

        def open(self, bus, select):
            if bus != 0 or select not in chips:
                raise FileNotFoundError(errno.ENOENT, "No such file or directory")
            self.chip = chips[select]

        def close(self):
            self.chip = None

        def writebytes(self, data):
            if len(data) > LONGEST_TRANSFER:
                raise OverflowError("Argument list size exceeds 4096 bytes.")
            self.writebytes2(data)

        def writebytes2(self, data):
            if self.chip is None:
                raise OSError(errno.EBADF, "Bad file descriptor")
            self.chip.receive(bytes(byte & 0xFF for byte in data), self)

        xfer3 = writebytes2

    return SimpleNamespace(SpiDev=SpiDev)


class Max7219Chain:
    """Decodes register writes into what a chain of upright 8 x 8 blocks shows."""

    def __init__(self, blocks=4):
        self.blocks = blocks
        self.power_cycle()

    def power_cycle(self):
        self.registers = [{} for _ in range(self.blocks)]

    def receive(self, data, link):
        assert link.max_speed_hz <= 10_000_000
        assert len(data) == 2 * self.blocks, "a write must fill the whole chain"
        for registers, address, value in zip(self.registers, data[::2], data[1::2], strict=True):
            registers[address] = value

    def lit(self):
        """The (x, y) of each lit LED. The first word sent travels to the far, right-hand block."""
        return {
            (8 * block + column, row)
            for block, registers in enumerate(reversed(self.registers))
            if registers.get(0x0C) == 1 and registers.get(0x0B) == 7
            for column in range(8)
            for row in range(8)
            if registers.get(column + 1, 0) >> row & 1
        }
