"""Tunes the process, to keep the service small and quick enough to run all evening on a Pi."""

import ctypes
import math
import platform
import sys
import time

import cv2

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
"""From glibc's malloc.h."""
LARGE = 2**20
TRIM_EVERY_S = 2.0
SWITCH_EVERY_S = 0.0005


class HeapTrimmer:
    """Making one changes settings of the whole process."""

    def __init__(self) -> None:
        # OpenCV's helper threads spin after each small job, for longer than the job took.
        cv2.setNumThreads(1)
        # A command gives way at each of its many SQLite calls, and would wait 5 ms every time
        # for a thread that is checking a backup.
        sys.setswitchinterval(SWITCH_EVERY_S)
        self._trimmed_at = -math.inf
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        if self._glibc:
            # Else each of the web's threads gets a pool, and keeps a picture's worth of memory.
            self._glibc.mallopt(M_ARENA_MAX, 1)
            # Else glibc learns to expect whole frames, and stops giving their memory back.
            self._glibc.mallopt(M_MMAP_THRESHOLD, LARGE)
            self._glibc.mallopt(M_TRIM_THRESHOLD, 4 * LARGE)

    def trim(self) -> None:
        """Gives back the holes that pictures of many sizes leave in the heap. Call it often."""
        if self._glibc and time.monotonic() - self._trimmed_at >= TRIM_EVERY_S:
            self._trimmed_at = time.monotonic()
            self._glibc.malloc_trim(0)
