"""Photos as they are sent to the service, which has little memory."""

import io

import pytest
from PIL import Image

from vision.recognition import PhotoTooLargeError, decode_photo


def saved(size, kind, **how):
    file = io.BytesIO()
    Image.new("L", size).save(file, kind, **how)
    return file.getvalue()


@pytest.mark.parametrize(
    ("size", "kind", "how"),
    [((1, 30_000), "PNG", {}), ((5000, 3400), "JPEG", {"progressive": True})],
)
def test_a_photo_that_would_take_too_much_memory_is_refused(size, kind, how):
    with pytest.raises(PhotoTooLargeError):
        decode_photo(saved(size, kind, **how), 4096)


def test_a_24_megapixel_photo_is_decoded_at_half():
    assert decode_photo(saved((5712, 4284), "JPEG"), 4096).shape == (2142, 2856, 3)


def test_a_mistyped_tag_does_not_keep_a_photo_from_being_turned_upright():
    orientation = b"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
    resolution_as_text = b"\x01\x1a\x00\x02\x00\x00\x00\x0372\x00\x00"
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + orientation + resolution_as_text + bytes(4)
    assert decode_photo(saved((60, 40), "JPEG", exif=exif), 4096).shape == (60, 40, 3)
