"""Telling a picture by its first bytes, which every input goes through, and so without importing much."""

import re
from typing import BinaryIO

from cspmine.formats.text import MAX_BYTES

MAX_PIXELS = 25_000_000
MAX_PICTURE_BYTES = 4 * MAX_PIXELS + 10_000  # a BMP of that many pixels

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{12}[\x0c-\x7c]\0\0\0", re.DOTALL)


def is_picture(data: str | bytes) -> bool:
    return isinstance(data, bytes) and _SIGNATURE.match(data) is not None


def read_head(stream: BinaryIO) -> bytes:
    """As much as one input may hold and a byte more, by which one that is too large is known."""
    head = stream.read(MAX_BYTES + 1)
    return head + stream.read(MAX_PICTURE_BYTES - MAX_BYTES) if len(head) > MAX_BYTES and is_picture(head) else head
