"""Opens a photo as people have it, or says in one line why it cannot."""

import io
import math
import os
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from vision.errors import VisionError
from vision.picture import Picture, from_pillow

MOST_PIXELS = 8192 * 6144
"""The largest of the sensors that are sold as 50 megapixels."""
MOST_PIXELS_DECODED = 16_000_000
"""For a photo sent to the service, which has little memory. Only a plain JPEG can be larger:
it is decoded at a half or less, while a progressive one is first held whole."""
LONGEST_SIDE = 20_000
"""A picture's rows cost memory too, however short they are."""
NEAR_ENOUGH = 0.75
"""A reduced decoding may come out at this share of the size that was asked for."""
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
BEHIND_TRANSPARENCY = (40, 70, 50)
"""Dark felt, so that a card cut out of its background keeps its edges."""


class PhotoError(VisionError):
    """The file cannot be used as a picture. The text names the file, the cause and the remedy."""


class PhotoTooLargeError(PhotoError):
    pass


def load_photo(path: str | os.PathLike[str]) -> Picture:
    """The photo, upright, as 8-bit blue, green and red."""
    try:
        with Path(path).open("rb") as file:
            return _decode(file, str(path), None)
    except FileNotFoundError as error:
        raise PhotoError(f"{path} does not exist. Check its name.", "missing") from error
    except IsADirectoryError as error:
        raise PhotoError(f"{path} is a folder. Name the photos in it.", "folder") from error
    except OSError as error:
        raise PhotoError(f"{path} may not be read. Check its permissions.", "forbidden") from error


def decode_photo(data: bytes, longest: int) -> Picture:
    """A photo that was sent, upright, and shrunk to at most `longest` pixels a side."""
    return _decode(io.BytesIO(data), "That photo", longest)


def _decode(file: BinaryIO, name: str, longest: int | None) -> Picture:
    too_large = f"{name} has more than 50 megapixels. Shrink it, then try again."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise PhotoTooLargeError(too_large, "too_large")
            if max(image.size) > LONGEST_SIDE:
                too_long = f"{name} is over {LONGEST_SIDE:,} pixels long. Crop it, then try again."
                raise PhotoTooLargeError(too_long, "too_long")
            return _upright(image) if longest is None else _shrunk(image, longest)
    except Image.DecompressionBombError as error:
        raise PhotoTooLargeError(too_large, "too_large") from error
    except UnidentifiedImageError as error:
        cause = "is not an image that Cardmat reads" if file.tell() else "is empty"
        raise PhotoError(
            f"{name} {cause}. Save the photo as JPEG or PNG.", "not_an_image"
        ) from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's words for a broken file.
        raise PhotoError(
            f"{name} is cut off or damaged. Copy or save it again.", "damaged"
        ) from error


def _shrunk(image: Image.Image, longest: int) -> Picture:
    # A JPEG can be decoded at a half, a quarter or an eighth, in as much less time and memory.
    is_large = image.width * image.height > MOST_PIXELS_DECODED
    if is_large and (image.format not in ("JPEG", "MPO") or image.info.get("progressive")):
        text = "That photo has over 16 megapixels. Send it as a JPEG, as the camera saved it."
        raise PhotoTooLargeError(text, "too_large_for_format")
    scale = min(NEAR_ENOUGH * longest / max(image.size), 0.49 if is_large else 1)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    picture = _upright(image)
    scale = longest / max(picture.shape)
    if scale >= 1:
        return picture
    size = math.ceil(picture.shape[1] * scale), math.ceil(picture.shape[0] * scale)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _upright(image: Image.Image) -> Picture:
    # Pillow writes the other tags out again, and fails at any that a camera has mistyped.
    tags = image.getexif()
    for tag in set(tags) - {ExifTags.Base.Orientation} if image.format != "TIFF" else ():
        del tags[tag]
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it.
        return np.dstack([(np.asarray(image) >> 8).astype(np.uint8)] * 3)
    if image.has_transparency_data:
        cut_out = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, BEHIND_TRANSPARENCY)
        image.paste(cut_out, mask=cut_out)
    return from_pillow(image)
