"""Times the finder and the reader under each engine, on what a 1080p frame of 12 cards gives them.

Usage: python -m tests.benchmarks.engines TRAINING_FOLDER, which holds the models in floats too.
"""

import statistics
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from vision.recognition import _models

INPUTS = {"finder": (1, 208, 352, 3), "reader": (24, 56, 40, 3)}


def with_onnxruntime(path, pictures):
    import onnxruntime  # After vision, which switches its telemetry off.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return lambda: session.run(None, {"inputs": pictures})


def with_opencv(path, pictures):
    net = cv2.dnn.readNetFromONNX(str(path))
    return lambda: (net.setInput(pictures), net.forward(net.getUnconnectedOutLayersNames()))


def milliseconds(run):
    times = []
    for _ in range(100):
        began = time.thread_time()
        run()
        times.append(1000 * (time.thread_time() - began))
    return statistics.median(times)


def main(folder):
    cv2.setNumThreads(1)
    for name, shape in INPUTS.items():
        pictures = np.random.default_rng(0).uniform(0, 255, shape).astype(np.uint8)
        floats, shipped = folder / f"{name}.float.onnx", _models.FOLDER / f"{name}.onnx"
        for label, run in {
            "OpenCV dnn, floats": with_opencv(floats, pictures),
            "onnxruntime, floats": with_onnxruntime(floats, pictures),
            "onnxruntime, eight bits": with_onnxruntime(shipped, pictures),
        }.items():
            print(f"{name}, {label}: {milliseconds(run):.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
