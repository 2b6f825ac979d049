"""Times the recogniser on photos of real cards, made 1080p, against a yardstick in the same run.

Usage: python -m tests.benchmarks.real_frames YARDSTICK PHOTO..., where YARDSTICK is a
command that prints milliseconds.
"""

import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from vision import Recogniser, load_photo


def at_1080p(photo):
    photo = np.rot90(photo) if photo.shape[0] > photo.shape[1] else photo
    scale = min(1920 / photo.shape[1], 1080 / photo.shape[0])
    fitted = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    below, right = 1080 - fitted.shape[0], 1920 - fitted.shape[1]
    return cv2.copyMakeBorder(fitted, 0, below, 0, right, cv2.BORDER_REPLICATE)


def milliseconds(frame, card_width):
    times = []
    for _ in range(30):
        began = time.thread_time()
        Recogniser().read(frame, card_width)
        times.append(1000 * (time.thread_time() - began))
    return statistics.median(times)


def main(yardstick, *photos):
    cv2.setNumThreads(1)
    yard = float(subprocess.check_output(shlex.split(yardstick)))
    print(f"yardstick {yard:.1f} ms")
    for path in map(Path, photos):
        frame = at_1080p(load_photo(path))
        widths = [seen.width for seen in Recogniser().read(frame) if seen.sure]
        width = statistics.median(widths)
        known, unknown = milliseconds(frame, width), milliseconds(frame, None)
        print(
            f"{path.parent.name}/{path.name}: {len(widths)} cards {width:.0f} px wide, "
            f"{known:.1f} ms ({yard / known:.1f} times less); width unknown {unknown:.1f} ms"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
