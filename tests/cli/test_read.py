import json
import os
import pty
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from vision.scenes import lay_in_zones

FRAME = lay_in_zones({1: "KS", 2: "10H", 3: "back"}, zones=(3, 1), size=(720, 300))
PHOTO = Image.fromarray(FRAME[..., ::-1])


@pytest.fixture
def photo(tmp_path):
    PHOTO.save(tmp_path / "table.jpg", quality=92)
    return tmp_path / "table.jpg"


def test_json_has_the_promised_keys(cardmat, photo):
    status, out, err = cardmat("read", "--json", "--card-width", 120, photo)
    line = json.loads(out)
    assert (status, err, list(line)) == (0, "", ["file", "cards", "backs", "ms"])
    assert (line["file"], line["backs"]) == (str(photo), 1)
    assert line["cards"][0] == {
        "card": "KS",
        "sure": True,
        "confidence": pytest.approx(1, abs=0.05),
        "center": pytest.approx([120, 150], abs=8),
    }


def test_words_for_people(cardmat, photo):
    assert cardmat("read", photo) == (0, f"{photo}: KS 10H (1 face down)\n", "")


def sideways(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PHOTO.rotate(90, expand=True).save(path, "JPEG", exif=exif)


def deep(picture):
    return lambda path: path.write_bytes(cv2.imencode(".png", picture.astype(np.uint16) * 257)[1])


@pytest.mark.parametrize(
    "save",
    [
        sideways,
        lambda path: PHOTO.convert("L").save(path, "PNG"),
        lambda path: PHOTO.convert("RGBA").save(path, "PNG"),
        lambda path: PHOTO.convert("CMYK").save(path, "JPEG"),
        deep(FRAME),
        deep(FRAME[..., 1]),
    ],
    ids=["phone", "grey", "transparent", "cmyk", "16-bit", "16-bit grey"],
)
def test_photos_as_people_have_them(cardmat, tmp_path, save):
    save(path := tmp_path / "tåble ♠ 写真.img")
    cards = json.loads(cardmat("read", "--json", path)[1])["cards"]
    assert [card["card"] for card in cards] == ["KS", "10H"]
    assert cards[1]["center"] == pytest.approx([360, 150], abs=8)


def png_header(side):
    """Only a header, so that decoding it could not succeed."""
    chunk = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n\0\0\0\r"
        + chunk
        + struct.pack(">I", zlib.crc32(chunk))
        + b"\0\0\0\0IDAT"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "is empty"),
        (b"name,dex\n", "is not an image"),
        (cv2.imencode(".jpg", FRAME)[1].tobytes()[:9000], "cut off"),
        (cv2.imencode(".png", FRAME)[1].tobytes()[:9000], "cut off"),
        (png_header(7100), "50 megapixels"),
        (png_header(60000), "50 megapixels"),
    ],
    ids=["missing", "empty", "text", "cut jpeg", "cut png", "large", "huge"],
)
def test_a_bad_file_gets_one_line_and_the_rest_are_read(cardmat, photo, content, cause):
    bad = photo.with_name("bad.jpg")
    if content is not None:
        bad.write_bytes(content)
    status, out, err = cardmat("read", "--json", bad, photo)
    first, second = map(json.loads, out.splitlines())
    assert (status, len(second["cards"])) == (2, 2)
    assert cause in first["error"]
    assert err == f"cardmat: {first['error']}\n"


@pytest.mark.parametrize("width", ["0", "wide", "nan"])
def test_a_bad_width_gets_one_line(cardmat, photo, width):
    status, out, err = cardmat("read", "--card-width", width, photo)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "--card-width" in err


def test_annotating_never_overwrites_the_photo(cardmat, photo):
    before = photo.read_bytes()
    assert cardmat("read", "--annotate", photo.parent, photo)[0] == 0
    drawn = cv2.imread(str(photo.with_name("table-2.jpg")))
    assert photo.read_bytes() == before
    assert (cv2.absdiff(drawn, FRAME).max(axis=2) > 80).sum() > 1000


def test_many_files_show_progress_only_on_a_terminal(cardmat, photo):
    assert cardmat("read", *[photo] * 4)[2] == ""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from firmware_host.cli import main; main()", "read", "--json"]
    done = subprocess.run(
        [*command, *[photo] * 4], stdout=subprocess.PIPE, stderr=theirs, check=True
    )
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"4/4" in shown
    assert [json.loads(line)["backs"] for line in done.stdout.splitlines()] == [1] * 4


@pytest.mark.slow
def test_bench_reads_the_frames_that_it_times(cardmat):
    cases = map(json.loads, cardmat("bench", "--json", "--repeats", 1)[1].splitlines())
    assert [(case["cards"], case["right"]) for case in cases] == [
        (12, 12),
        (12, 12),
        (5, 5),
        (50, 50),
    ]
