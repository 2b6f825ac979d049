"""Reads labelled photos again under worse conditions, and checks what confidence is worth.

Usage: python -m tests.benchmarks.hard_light FOLDER_OF_PHOTO_FOLDERS [TIER...]
"""

import json
import statistics
import sys
from collections import Counter
from pathlib import Path

import cv2

from tests.vision.distortions import another_view, dim_and_warm, glare, overexposed
from tests.vision.recognition.test_photos import either_joker
from vision import Recogniser, load_photo

TIERS = ("mat", "overlap", "joker", "empty")
TABLE_WIDTH = 150
BANDS = (0.99, 0.95, 0.8, 0.5, 0)


def shrunk(frame, scale):
    scale = min(1, scale)
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), scale


def conditions(photo, seed):
    """Each with the card width that a calibrated table would know."""
    widths = [seen.width for seen in Recogniser().read(photo) if seen.sure]
    width = statistics.median(widths) if widths else TABLE_WIDTH
    for most in (90, 64):
        small, scale = shrunk(photo, most / width)
        yield f"cards at most {most} px wide", small, width * scale
    frame, scale = shrunk(photo, TABLE_WIDTH / width)
    yield "width known", frame, width * scale
    yield "turned and tilted", another_view(frame, seed), width * scale
    yield "dim, warm and noisy", dim_and_warm(frame, seed), width * scale
    yield "overexposed by 1.3 stops", overexposed(frame, 1.3), width * scale
    yield "glare", glare(frame, seed), width * scale


def main(folder, tiers):
    cv2.setNumThreads(1)
    scores, bands = {}, {band: Counter() for band in BANDS}
    photos = [
        (labels.with_name(photo["file"]), Counter(map(either_joker, photo["cards"])))
        for labels in sorted(folder.glob("*/labels.json"))
        for photo in json.loads(labels.read_text())["images"]
        if photo["tier"] in tiers
    ]
    for seed, (path, truth) in enumerate(photos):
        for name, frame, width in conditions(load_photo(path), seed):
            score, left = scores.setdefault(name, Counter()), truth.copy()
            score["cards"] += truth.total()
            for seen in sorted(Recogniser().read(frame, width), key=lambda s: -s.confidence):
                if seen.card:
                    left[card := either_joker(seen.card)] -= 1
                    outcome = "right" if left[card] >= 0 else "wrong"
                    score[outcome if seen.sure else "unsure"] += 1
                    bands[next(b for b in BANDS if seen.confidence >= b)][outcome] += 1
                    if seen.sure and outcome == "wrong":
                        print(f"{path.parent.name}/{path.name}, {name}: a false {seen.card}")
    for name, n in scores.items():
        right = f"{n['right']}/{n['cards']} ({n['right'] / n['cards']:.1%})"
        print(f"{name:26} sure and right {right}, wrong {n['wrong']}, unsure {n['unsure']}")
    for band, n in bands.items():
        print(f"confidence from {band:4}: {n['right']} right of {n.total()}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or TIERS)
