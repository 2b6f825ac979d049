"""A stand-in for WLED on the network. It takes packets by the rules of WLED's e131.cpp."""

import socket
import threading
import time
from contextlib import suppress

PUSH, REPLY_OR_QUERY, TIMECODE = 0x01, 0x06, 0x10
CONTROL_CONFIG_OR_STATUS = (246, 250, 251)
LARGEST_PACKET = 1472


class NetworkWled:
    """It owns its port for TCP too, so that a probe of it reaches nothing else."""

    def __init__(self, count):
        self.frames, self.times, self.packets = [], [], []
        self._strip = [(0, 0, 0)] * count
        self._has_seen_push = False
        self._thread = None
        self._tcp = socket.socket()
        self._tcp.bind(("127.0.0.1", 0))
        self._address = self._tcp.getsockname()
        self._waiting = []
        self.port = self._address[1]
        self.host = f"127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        for each in (self._tcp, *self._waiting):
            each.close()

    def start(self):
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._udp.bind(self._address)
        self._udp.settimeout(0.01)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def stop(self):
        """The machine is on, but refuses the datagrams."""
        if self._thread:
            self._stopping.set()
            self._thread.join()
            self._thread = None
            self._udp.close()

    def fall_silent(self):
        """As if switched off: with its backlog full, Linux drops each new connection unanswered."""
        self._tcp.listen(0)
        with suppress(TimeoutError):
            self._waiting.append(socket.create_connection(self._address, 0.1))

    def answer_again(self):
        self._tcp.listen(1000)

    def _run(self):
        while not self._stopping.is_set():
            with suppress(TimeoutError):
                self._handle(self._udp.recv(LARGEST_PACKET))

    def _handle(self, packet):
        self.packets.append(packet)
        flags, _, kind, destination = packet[:4]
        if destination in CONTROL_CONFIG_OR_STATUS or flags & REPLY_OR_QUERY:
            return
        channels = 4 if kind >> 3 & 7 == 3 else 3
        start, length = int.from_bytes(packet[4:8]) // channels, int.from_bytes(packet[8:10])
        data = packet[14 if flags & TIMECODE else 10 :]
        if len(data) < length:
            return
        for at in range(min(length // channels, len(self._strip) - start)):
            self._strip[start + at] = tuple(data[at * channels :][:3])
        self._has_seen_push |= bool(flags & PUSH)
        if flags & PUSH or not self._has_seen_push:
            self.times.append(time.monotonic())
            self.frames.append(list(self._strip))
