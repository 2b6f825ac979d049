import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageOps

from firmware_host.devices.jpeg import BrokenFrameError, Jpeg

CORNER = Image.new("RGB", (64, 32))
CORNER.paste((255, 0, 0), (0, 0, 16, 16))


def encoded(image=CORNER, **options):
    file = io.BytesIO()
    image.save(file, "JPEG", **options)
    return file.getvalue()


def exif(*entries, order="<"):
    """Each entry is a tag, its type, a count, and two halves of a value or an offset."""
    table = b"".join(struct.pack(f"{order}HHIHH", *entry) for entry in entries)
    start = b"II*\0" if order == "<" else b"MM\0*"
    return b"Exif\0\0" + start + struct.pack(f"{order}IH", 8, len(entries)) + table + bytes(4)


def claiming(size, data):
    at = max(data.find(b"\xff\xc0"), data.find(b"\xff\xc2")) + 5
    return data[:at] + struct.pack("!HH", *size[::-1]) + data[at + 4 :]


@pytest.mark.parametrize("is_padded", [True, False])
@pytest.mark.parametrize("order", "<>")
def test_a_frame_is_turned_as_its_exif_says(order, is_padded):
    for orientation in range(1, 9):
        data = encoded(exif=exif((0x112, 3, 1, orientation, 0), order=order))
        wanted = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))[..., ::-1]
        assert np.allclose(Jpeg(data, is_padded=is_padded).picture, wanted, atol=3), orientation


@pytest.mark.parametrize("kind", range(14))
@pytest.mark.parametrize("tag", [0x10F, 0x11A, 0x128, 0x8769])
def test_a_mistyped_tag_costs_neither_the_frame_nor_its_turn(tag, kind):
    data = encoded(exif=exif((0x112, 3, 1, 6, 0), (tag, kind, 1, 8, 0)))
    assert Jpeg(data).picture.shape == (64, 32, 3)


@pytest.mark.parametrize("mode", ["L", "CMYK"])
@pytest.mark.parametrize("is_padded", [True, False])
def test_any_kind_of_jpeg_gives_three_colours(mode, is_padded):
    data = encoded(CORNER.convert(mode), progressive=True)
    assert Jpeg(data, is_padded=is_padded).picture.shape == (32, 64, 3)


@pytest.mark.parametrize(("size", "decoded"), [((4032, 3024), 4032), ((5000, 3000), 2500)])
def test_a_phones_largest_frame_is_whole_and_a_larger_one_is_halved(size, decoded):
    assert Jpeg(encoded(Image.new("L", size)), is_padded=False).picture.shape[1] == decoded


def costly_frames():
    plain, progressive = encoded(), encoded(progressive=True)
    scan = plain.index(b"\xff\xda")
    one_colour = plain[:scan] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0" + plain[scan + 14 :]
    last_scan = progressive[progressive.rindex(b"\xff\xda") : -2]
    return {
        "large and progressive": (claiming((5000, 3900), progressive), "progressive"),
        "large, a colour at a time": (claiming((5000, 3900), one_colour), "progressive"),
        "endless scans": (progressive[:-2] + last_scan * 5000 + b"\xff\xd9", "progressive"),
        "endless segments": (plain[:2] + b"\xff\xe5\0\x02" * 10**6 + plain[2:], "not a whole"),
        "endless padding": (plain[:2] + b"\xff" * 10**6 + plain[2:], "not a whole"),
        "cut at its scan": (plain[: scan + 4], "not a whole"),
    }


@pytest.mark.parametrize("kind", costly_frames())
def test_a_frame_that_would_cost_too_much_is_refused_before_it_is_decoded(kind, monkeypatch):
    data, cause = costly_frames()[kind]
    monkeypatch.setattr(Image.Image, "convert", lambda *_: pytest.fail("It was decoded."))
    with pytest.raises(BrokenFrameError, match=cause):
        Jpeg(data)
