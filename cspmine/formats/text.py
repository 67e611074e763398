"""From bytes to plain text, whatever saved it and however it was typed."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

from cspmine.base.errors import InputError
from cspmine.board.grid import MAX_SIDE

MAX_BYTES = 5_000_000
MAX_LINES = 20 * MAX_SIDE
MAX_LINE_LENGTH = 40 * MAX_SIDE  # numpy.savetxt spends 26 characters on a cell

_FOREIGN_FILES = (
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "a spreadsheet or an archive: save the board as CSV or .npy"),
    (rb"%PDF", "a PDF: give a screenshot of its board"),
    (rb"II\*\0|MM\0\*|\0\0\0.ftyp", "a kind of picture or film that cspmine cannot read: save a PNG or JPEG"),
    (rb"\x1f\x8b", "compressed: unpack it first"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
FENCE = re.compile(r"\s*+(```|~~~)[`~]*+[\w ]{0,20}")

_PLAIN_CHARACTERS: dict[int, str] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " "),
    # Invisible characters, among them the parts that turn a digit into a keycap.
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0x20E3, 0xFE0E, 0xFE0F, 0xFEFF], ""),
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
    **dict(zip(map(ord, "‐‑‒–—−‘’“”×·・。、│┃║"), "------''\"\"x...,|||", strict=True)),
    ord("…"): "...",
}
_UNUSUAL = re.compile("[" + "".join(map(chr, _PLAIN_CHARACTERS)) + "]")


def check_size(data: str | bytes) -> None:
    if len(data) > MAX_BYTES:
        refuse_foreign(data)  # a smaller one would do no better
        raise InputError(f"the input is too large; the limit for one position is {MAX_BYTES // 1_000_000} MB")


def refuse_foreign(data: str | bytes) -> None:
    for signature, kind in _FOREIGN_FILES:
        if isinstance(data, bytes) and re.match(signature, data):
            raise InputError(f"this file is {kind}")


def decode(data: bytes) -> str:
    refuse_foreign(data)
    from charset_normalizer import from_bytes  # text that is decoded already need not wait for it

    # The first encoding that fits must win. A grid is no language, so scoring more of it would only mislead.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
    found = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    return str(found.best())


def plain_characters(text: str) -> str:
    """`text` with look-alike characters replaced by those that they stand for."""
    return text.translate(_PLAIN_CHARACTERS) if _UNUSUAL.search(text) else text


def tidy(text: str) -> str:
    """Plain characters and line ends. Every line keeps its number."""
    text = text.rstrip("\x1a")
    for line_end in ("\r\r\n", "\r\n", "\r", "\f", "\v"):
        text = text.replace(line_end, "\n")
    if control := _CONTROL.search(text):
        if text.startswith("\x1b[", control.start()):  # not stripped, since the colours may be what tells cells apart
            raise InputError(f"{place_of(text, control.start())}: this is a terminal's colour code; save plain text")
        raise InputError(
            f"{place_of(text, control.start())}: this is binary data, and neither a .npy file nor a whole .mbf file"
        )
    text = plain_characters(text)
    if not text.strip():
        raise InputError("the input is empty")
    return text


def is_one_object(text: str) -> bool:
    return text.lstrip().startswith("{") and text.rstrip().endswith("}")


def code_blocks(lines: list[str]) -> list[range]:
    """The indices of the lines of each Markdown code block, with its fences."""
    fences = [index for index, line in enumerate(lines) if FENCE.fullmatch(line)]
    if any("~" in line and not FENCE.fullmatch(line) and not re.search("[a-z]{3}", line) for line in lines):
        fences = [index for index in fences if "`" in lines[index]]  # the tilde is a cell here
    return [range(first, last + 1) for first, last in zip(fences[::2], fences[1::2], strict=False)]


def split_lines(text: str) -> list[str]:
    """The lines of a format that has a line a row, refusing more than any board needs."""
    lines = text.rstrip("\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise InputError(f"the input has over {MAX_LINES} lines; the limit is {MAX_SIDE} cells a side")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} has {len(line)} characters; the limit is {MAX_SIDE} cells a side")
    return lines


def place_of(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"


def quoted(value: object) -> str:
    """A piece of the input, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Put `place` before the message of any input error."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
