"""From the bytes of a picture to its pixels."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageOps

from cspmine.base.errors import InputError
from cspmine.formats.screenshots.signatures import MAX_PICTURE_BYTES, MAX_PIXELS, is_picture

_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_TOO_LARGE = f"the picture is too large; the limit is {MAX_PIXELS // 10**6} million pixels, so crop it to the game"


def decode_picture(data: bytes) -> Image.Image:
    """The first frame as RGB, the right way up, and on white where it is transparent."""
    if not is_picture(data):
        raise InputError("this is not a PNG, JPEG, WebP, BMP or GIF picture")
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError(_TOO_LARGE)
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that is refused here, or of odd metadata
            picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
            with suppress(Exception):  # bad EXIF fails in many ways, and none of them harms the pixels
                ImageOps.exif_transpose(picture, in_place=True)
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError("the picture is damaged or cut short: save or copy it again") from None
    if picture.mode == "I;16":
        picture = picture.point(lambda level: level / 257)
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    ground = Image.new("RGB", picture.size, "white")
    ground.paste(picture, mask=picture)
    return ground
