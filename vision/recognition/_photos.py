"""Opens a photo as people have it, or says in one line why it cannot."""

import os
import warnings

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.picture import Picture

MOST_PIXELS = 50_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
BEHIND_TRANSPARENCY = (40, 70, 50, 255)
"""Dark felt, so that a card cut out of its background keeps its edges."""


class PhotoError(Exception):
    """The file cannot be used as a picture. The text names the file, the cause and the remedy."""


def load_photo(path: str | os.PathLike[str]) -> Picture:
    """The photo, upright, as 8-bit blue, green and red."""
    too_large = f"{path} has more than 50 megapixels. Shrink it, then try again."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise PhotoError(too_large)
            ImageOps.exif_transpose(image, in_place=True)
            return _as_picture(image)
    except Image.DecompressionBombError as error:
        raise PhotoError(too_large) from error
    except FileNotFoundError as error:
        raise PhotoError(f"{path} does not exist. Check its name.") from error
    except IsADirectoryError as error:
        raise PhotoError(f"{path} is a folder. Name the photos in it.") from error
    except PermissionError as error:
        raise PhotoError(f"{path} may not be read. Check its permissions.") from error
    except UnidentifiedImageError as error:
        cause = "is not an image that Cardmat reads" if os.stat(path).st_size else "is empty"  # noqa: PTH116
        raise PhotoError(f"{path} {cause}. Save the photo as JPEG or PNG.") from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's words for a broken file.
        raise PhotoError(f"{path} is cut off or damaged. Copy or save it again.") from error


def _as_picture(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it.
        return np.dstack([(np.asarray(image) >> 8).astype(np.uint8)] * 3)
    if image.has_transparency_data:
        felt = Image.new("RGBA", image.size, BEHIND_TRANSPARENCY)
        image = Image.alpha_composite(felt, image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
