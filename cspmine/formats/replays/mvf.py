"""MVF, the replays of Minesweeper Clone. They hold samples of the mouse, and not events."""

import math
import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cspmine.base.errors import InputError
from cspmine.formats.replays.cursor import Cursor
from cspmine.formats.replays.mouse import Event, Recording, other_rules, play_recording

_MAGIC = b"\x11\x4d"
_VERSION_AT = 27
_EARLY_STARTS = (b"\x08\x08\x00\x0a", b"\x10\x10\x00\x28", b"\x1e\x10\x00\x63")
_EARLY_SAMPLE = struct.Struct(">BBBHHx")
_KNOWN_LAYOUT, _CHEAT = 3, 4


class _Sample(NamedTuple):
    milliseconds: int
    down: tuple[int, int, int]  # left, right, middle
    x: int
    y: int


def is_mvf(data: bytes) -> bool:
    # An early file begins just as an MBF layout does, which ends with its last mine.
    return data.startswith(_MAGIC) or (data.startswith(_EARLY_STARTS) and len(data) > 4 + 2 * data[3] + 16)


def decode_mvf(data: bytes) -> Recording:
    if not data.startswith(_MAGIC):
        return _decode_early(data)
    cursor = Cursor(data, "MVF", _VERSION_AT)
    version = cursor.take(1)
    if version not in b"567":
        raise InputError("this MVF replay is of a version of Minesweeper Clone that cannot be read")
    wide = version != b"5"
    cursor.at = 71 if wide else 74
    mode = cursor.take(9)[-1]
    if mode == _CHEAT:
        raise other_rules("cheat mode")
    marks = cursor.take(4 if wide else 14)[-1]
    board = cursor.board(cursor.grid(cursor.number(1), cursor.number(1)), cursor.number(2), "column", 1)
    cursor.part = "events"
    cursor.take(cursor.number(1))
    size = 6 if wide else 5
    tables = _unshuffling(cursor.number(2), size)
    stored = cursor.take(size * cursor.number(3))
    plain = (sum(map(list.__getitem__, tables, stored[at : at + size])) for at in range(0, len(stored), size))
    events = list(_events(map(_wide_sample if wide else _narrow_sample, plain)))
    return Recording(board, events, question_marks=bool(marks), mode="known" if mode == _KNOWN_LAYOUT else "classic")


def _unshuffling(key: int, size: int) -> list[list[int]]:
    """For each byte of a stored sample, and each value of it, the plain bits that it holds."""
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    waves = math.cos(c + 1000), math.sin(math.sqrt(b)), math.cos(c), math.sin(math.sqrt(a) + 1000), math.cos(d)
    digits = "".join(f"{round(abs(wave) * 10**8) % 10**8:08}" for wave in (*waves, math.sin(d))[:size])
    plain_bit = {place: bit for bit, place in enumerate(sorted(range(8 * size), key=digits.__getitem__))}
    tables = [[0] for _ in range(size)]
    for place in range(8 * size):
        tables[place // 8] += [bits | 1 << plain_bit[place] for bits in tables[place // 8]]
    return tables


def _narrow_sample(bits: int) -> _Sample:
    time = 1000 * (bits >> 28 & 1023) + 10 * (bits >> 21 & 127)
    return _Sample(time, (bits & 4, bits & 1, bits & 2), bits >> 12 & 511, bits >> 3 & 511)


def _wide_sample(bits: int) -> _Sample:
    time = bits >> 25 & 2**22 - 1
    return _Sample(time, (bits & 4, bits & 1, bits & 2), (bits >> 14 & 2047) - 32, (bits >> 3 & 2047) - 32)


def _decode_early(data: bytes) -> Recording:
    """Up to 0.96, nothing counts the samples. They end at the game's time, which lies a fixed way from the end."""
    cursor = Cursor(data, "MVF")
    board = cursor.board(cursor.grid(cursor.number(1), cursor.number(1)), cursor.number(2), "column", 0)
    marks = cursor.take(2)[0]
    cursor.part = "events"
    for tail in (113, 13) if data[-10:].isdigit() else (125,):
        end = len(data) - tail
        if end > cursor.at and data[end + 2] < 100:
            game_time = 1000 * int.from_bytes(data[end : end + 2]) + 10 * data[end + 2]
            samples = list(_early_samples(data[cursor.at : end], game_time))
            if samples:
                released = samples[-1]._replace(down=(0, 0, 0))
                recording = Recording(board, list(_events([*samples, released])), question_marks=bool(marks))
                # Only finished games were saved. In a file that was cut, other bytes pass for the time.
                if play_recording(recording).result != "unfinished":
                    return recording
    raise cursor.cut_short()


def _early_samples(stored: bytes, game_time: int) -> Iterator[_Sample]:
    last = 0
    for seconds, hundredths, buttons, x, y in _EARLY_SAMPLE.iter_unpack(stored[: len(stored) // 8 * 8]):
        time = 1000 * seconds + 10 * hundredths
        if not last <= time <= game_time:
            return
        last = time
        yield _Sample(time, (buttons & 1, buttons & 4, buttons & 2), x, y)


def _events(samples: Iterable[_Sample]) -> Iterator[Event]:
    before = 0, 0, 0
    for time, down, x, y in samples:
        changes = list(zip("lrm", before, down, strict=True))
        presses = [f"{button}c" for button, was, now in changes if now > was]
        releases = [f"{button}r" for button, was, now in changes if now < was]
        for name in presses + releases or ["mv"]:
            yield Event(time, name, x, y)
        before = down
