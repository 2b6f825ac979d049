"""A stand-in for a WLED board, on the far end of a pseudo-terminal that real pyserial opens."""

import os
import pty
import select
import termios
import threading
import time
import tty


class Wled:
    def __init__(self, link):
        """`link` is where its device appears, as udev would name it."""
        self.link = link
        self.frames = []
        """Each a list of (red, green, blue)."""
        self.times = []
        self.stray = bytearray()
        """Bytes outside any frame."""
        self.listening = True
        self.reading = True
        self.speed = termios.B115200
        """At any other, it hears only noise."""
        self._thread = None
        link.parent.mkdir(parents=True, exist_ok=True)

    def plug_in(self):
        self._near, self._far = pty.openpty()
        tty.setraw(self._far)
        self.link.symlink_to(os.ttyname(self._far))
        self._unplugging = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def unplug(self):
        if self._thread:
            self.link.unlink()
            self._unplugging.set()
            self._thread.join()
            self._thread = None
            os.close(self._near)
            os.close(self._far)

    def greet(self):
        os.write(self._near, b"Ada\r\n")

    def _run(self):
        pending = b""
        while not self._unplugging.is_set():
            if select.select([self._near] if self.reading else [], [], [], 0.02)[0]:
                received = os.read(self._near, 65536)
                in_step = termios.tcgetattr(self._far)[5] == self.speed
                pending = self._parse(pending + received) if self.listening and in_step else b""

    def _parse(self, data):
        while data:
            if b"Ada".startswith(data[:3]):
                if len(data) < 6:
                    return data
                high, low, check = data[3:6]
                if check == high ^ low ^ 0x55:
                    end = 6 + 3 * (256 * high + low + 1)
                    if len(data) < end:
                        return data
                    self.times.append(time.monotonic())
                    self.frames.append([tuple(data[at : at + 3]) for at in range(6, end, 3)])
                    data = data[end:]
                    continue
            if data[:1] == b"v":
                os.write(self._near, b"WLED 2607010\r\n")
            else:
                self.stray += data[:1]
            data = data[1:]
        return data
