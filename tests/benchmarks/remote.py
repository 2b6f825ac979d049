"""The service in a process of its own, so that what it holds is not mixed with the simulator's."""

import multiprocessing
from contextlib import contextmanager

import numpy as np

from firmware_host.recordings import Recorder
from tests.service.helpers import Client, serving

RECORDING_LIMIT = 50 * 10**6


class RemoteTable:
    """As much of a Table as the judge uses."""

    def __init__(self, pid, line, window):
        self.pid, self._line, self._window = pid, line, window
        self._hear()

    def see(self, picture, now):
        self._window[:] = picture
        self._line.send(now)
        self._hear()

    def do(self, command):
        self._line.send(command)
        self._hear()

    def _hear(self):
        if news := self._line.recv():
            self.public, self.gm, self.fight = news


@contextmanager
def remote_table(folder, size, records):
    """Gives a table that stores in the folder, and a Client that is logged in to it."""
    spawn = multiprocessing.get_context("spawn")
    pixels, (line, far_end) = spawn.RawArray("B", 3 * size[0] * size[1]), spawn.Pipe()
    process = spawn.Process(
        target=_serve, args=(folder, records, far_end, pixels, size), daemon=True
    )
    process.start()
    far_end.close()
    gm = Client(*line.recv())
    try:
        yield RemoteTable(process.pid, line, _window(pixels, size)), gm
    finally:
        line.send(None)
        process.join()


def _window(pixels, size):
    return np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 3)


def _serve(folder, records, line, pixels, size):
    with (
        Recorder(folder / "recording", RECORDING_LIMIT) as recorder,
        serving(data=folder / "data") as gm,
    ):
        table, told = gm.table, None
        if records:
            table.record(recorder)
        line.send((gm.url, gm.cookie))
        while True:
            line.send(None if table.gm is told else (table.public, table.gm, table.fight))
            told = table.gm
            match line.recv():
                case None:
                    return
                case dict(command):
                    table.do(command)
                case now:
                    table.see(_window(pixels, size).copy(), now)
