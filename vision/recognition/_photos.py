"""Opens a photo as people have it, or says in one line why it cannot."""

import io
import math
import os
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.picture import Picture, from_pillow

MOST_PIXELS = 8192 * 6144
"""The largest of the sensors that are sold as 50 megapixels."""
MOST_PIXELS_DECODED = 16_000_000
"""For a photo sent to the service, which has little memory. Only a JPEG can be larger."""
NEAR_ENOUGH = 0.75
"""A reduced decoding may come out at this share of the size that was asked for."""
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
BEHIND_TRANSPARENCY = (40, 70, 50, 255)
"""Dark felt, so that a card cut out of its background keeps its edges."""


class PhotoError(Exception):
    """The file cannot be used as a picture. The text names the file, the cause and the remedy."""


class PhotoTooLargeError(PhotoError):
    pass


def load_photo(path: str | os.PathLike[str]) -> Picture:
    """The photo, upright, as 8-bit blue, green and red."""
    try:
        with Path(path).open("rb") as file:
            return _decode(file, str(path), None)
    except FileNotFoundError as error:
        raise PhotoError(f"{path} does not exist. Check its name.") from error
    except IsADirectoryError as error:
        raise PhotoError(f"{path} is a folder. Name the photos in it.") from error
    except OSError as error:
        raise PhotoError(f"{path} may not be read. Check its permissions.") from error


def decode_photo(data: bytes, longest: int) -> Picture:
    """A photo that was sent, upright, and shrunk to at most `longest` pixels a side."""
    return _decode(io.BytesIO(data), "That photo", longest)


def _decode(file: BinaryIO, name: str, longest: int | None) -> Picture:
    too_large = f"{name} has more than 50 megapixels. Shrink it, then try again."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise PhotoTooLargeError(too_large)
            return _upright(image) if longest is None else _shrunk(image, longest)
    except Image.DecompressionBombError as error:
        raise PhotoTooLargeError(too_large) from error
    except UnidentifiedImageError as error:
        cause = "is not an image that Cardmat reads" if file.tell() else "is empty"
        raise PhotoError(f"{name} {cause}. Save the photo as JPEG or PNG.") from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's words for a broken file.
        raise PhotoError(f"{name} is cut off or damaged. Copy or save it again.") from error


def _shrunk(image: Image.Image, longest: int) -> Picture:
    # A JPEG can be decoded at a half, a quarter or an eighth, in as much less time and memory.
    scale = NEAR_ENOUGH * longest / max(image.size)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    if image.width * image.height > MOST_PIXELS_DECODED:
        raise PhotoTooLargeError(
            f"That photo is too large for a {image.format}. Send it as a JPEG."
        )
    picture = _upright(image)
    scale = longest / max(picture.shape)
    if scale >= 1:
        return picture
    size = math.ceil(picture.shape[1] * scale), math.ceil(picture.shape[0] * scale)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _upright(image: Image.Image) -> Picture:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it.
        return np.dstack([(np.asarray(image) >> 8).astype(np.uint8)] * 3)
    if image.has_transparency_data:
        felt = Image.new("RGBA", image.size, BEHIND_TRANSPARENCY)
        image = Image.alpha_composite(felt, image.convert("RGBA"))
    return from_pillow(image)
