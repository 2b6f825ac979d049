"""Keeps the service small enough to run all evening on a Pi. The settings are the process's own."""

import ctypes
from contextlib import suppress

import cv2

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
"""From glibc's malloc.h."""
LARGE = 2**20


def economise() -> None:
    # OpenCV's helper threads spin after each small job, for longer than the job took.
    cv2.setNumThreads(1)
    with suppress(AttributeError, OSError, TypeError):  # Another C library.
        mallopt = ctypes.CDLL(None).mallopt
        # Else each of the web's threads gets a pool, and keeps a picture's worth of memory in it.
        mallopt(M_ARENA_MAX, 1)
        # Else glibc learns to expect whole frames, and stops giving their memory back.
        mallopt(M_MMAP_THRESHOLD, LARGE)
        mallopt(M_TRIM_THRESHOLD, 4 * LARGE)
