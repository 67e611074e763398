"""Streams that hold one board, or a pack with a JSON object, link or game ID on each line."""

import codecs
import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from cspmine.formats.detect import link_format
from cspmine.formats.screenshots.signatures import is_picture, read_head
from cspmine.formats.text import FENCE, MAX_BYTES, MAX_LINES

_CHUNK = 1 << 16


def entries(stream: BinaryIO) -> Iterator[tuple[int | None, str | bytes]]:
    """Each line of a pack with its number, or else the whole content with None. Memory use is bounded."""
    head = read_head(stream)
    if not is_pack(head):
        yield None, head
        return
    yield from pack_lines(head, stream)


def pack_lines(head: bytes, stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """The numbered lines of `head` and the rest of `stream`. A line past the size limit is cut, but still too long."""
    chunks = chain(_chunks(head), iter(lambda: stream.read(_CHUNK), b""))
    for number, line in enumerate(_lines(chunks, json.detect_encoding(head)), 1):
        if _is_content(line):
            yield number, line


def is_pack(head: bytes) -> bool:
    if is_picture(head):
        return False
    lines = islice(_lines(_chunks(head[:MAX_BYTES]), json.detect_encoding(head)), MAX_LINES)
    first = list(islice(filter(_is_content, lines), 2))
    if len(first) < 2:
        return False
    if first[0].lstrip().startswith("{"):
        return all(line.lstrip().startswith('{"') for line in first) or (_is_object(first[0]) and "{" in first[1])
    return all(map(link_format, first))


def _is_object(line: str) -> bool:
    return line.rstrip().endswith("}") and ":" in line


def _is_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "//")) and not FENCE.fullmatch(line)


def _chunks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))


def _lines(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), translate=True)
    pending = ""
    for chunk in chunks:
        *whole, rest = decoder.decode(chunk).split("\n")
        if whole:
            yield pending + whole[0]
            yield from whole[1:]
            pending = ""
        if len(pending) <= MAX_BYTES:
            pending += rest
    yield pending + decoder.decode(b"", final=True)
