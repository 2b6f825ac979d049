"""Snaps real photos through the service, as they are and enlarged to a phone's 12 megapixels.

python -m tests.benchmarks.snaps FOLDER     (its subfolders hold photos and a labels.json)

A photo is right if `deal_photo`, with no correction, gives each seat one card and deals exactly
the labelled cards. The labels hold no positions, so they cannot vouch for the seats' order.
"""

import json
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import cv2

from tests.benchmarks.footprint import peak_mb, processor_s
from tests.service.helpers import running
from tests.vision.recognition.test_photos import either_joker
from vision import load_photo

PIXELS = {"as they are": None, "12 megapixels": 4032 * 3024, "50 megapixels": 8160 * 6120}


def photos(folder):
    for labels in sorted(folder.glob("*/labels.json")):
        for photo in json.loads(labels.read_text())["images"]:
            if photo["tier"] == "mat" and 2 <= len(photo["cards"]) <= 10:
                yield labels.with_name(photo["file"]), photo["cards"]


def enlarged(path, pixels):
    picture = load_photo(path)
    scale = (pixels / (picture.size / 3)) ** 0.5 * 0.9995
    large = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", large)[1].tobytes()


def is_right(gm, cards):
    answer = gm.post("/api/gm/commands", {"type": "deal_photo"})
    dealt = answer.json["cards"].values() if answer.status == 200 else ()
    return Counter(map(either_joker, dealt)) == Counter(map(either_joker, cards))


def main(folder):
    for size, pixels in PIXELS.items():
        chosen = list(photos(folder))[:: 8 if size == "50 megapixels" else 1]
        with tempfile.TemporaryDirectory() as data, running(data, "--camera", "none") as gm:
            missed, seconds = [], []
            for path, cards in chosen:
                gm.do("set_party", party={"rules": "dnd"})
                body = enlarged(path, pixels) if pixels else path.read_bytes()
                before = processor_s(gm.process)
                assert gm.post("/api/gm/photo", body, {"Content-Type": "image/jpeg"}).status == 200
                seconds.append(processor_s(gm.process) - before)
                missed += [] if is_right(gm, cards) else [path.name]
            print(
                f"{size}: right {len(chosen) - len(missed)}/{len(chosen)}, "
                f"CPU median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s, "
                f"peak {peak_mb(gm.process):.0f} MB, missed {missed}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
