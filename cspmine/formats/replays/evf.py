"""EVF, the replays of Metasweeper."""

import struct

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.formats.replays.cursor import Cursor
from cspmine.formats.replays.mouse import EVENT_OF_CODE, Event, Recording, numbered_mode

_NEWEST = 4
_CONVERTED = 8  # among the summary bits
_SIZE = struct.Struct(">BBHBH")  # height, width, mines, cell size, mode


def is_evf(data: bytes) -> bool:
    """There is no magic number, so the header must make sense."""
    if len(data) < 3 + _SIZE.size or data[0] > _NEWEST:
        return False
    height, width, mines, pixels, mode = _SIZE.unpack_from(data, 2 if data[0] < 3 else 3)
    return bool(mines < height * width and pixels and mode < 256)


def decode_evf(data: bytes) -> Recording:
    cursor = Cursor(data, "EVF")
    version, summary = cursor.take(2)
    if version > _NEWEST:
        raise InputError(f"this EVF replay has version {version}, and only 0 to {_NEWEST} can be read")
    cursor.take(version >= 3)  # programs disagree on what these settings say of question marks, so those count as off
    height, width, mines, pixels, mode = _SIZE.unpack(cursor.take(_SIZE.size))
    grid = cursor.grid(width, height)
    if not pixels:
        raise cursor.damaged("its cells have no size")
    if version < 4:
        cursor.take(5)
        cursor.skip_strings(7 if version < 2 else 8)
    else:
        cursor.take(24)
        cursor.skip_strings(6 if summary & _CONVERTED else 4)
        cursor.take(cursor.number(2))
    cursor.part = "layout"
    bits = "".join(f"{byte:08b}" for byte in cursor.take(-(-grid.size // 8)))
    board = Board(grid, frozenset(grid.cell(index) for index in range(grid.size) if bits[index] == "1"))
    if board.mines != mines:
        raise cursor.damaged(f"it states {mines} mines, but its layout has {board.mines}")
    cursor.part = "events"
    events = _events(cursor) if version < 4 else _events_as_changes(cursor)
    return Recording(board, events, pixels, mode=numbered_mode(mode), clock_runs_early=True)


def _events(cursor: Cursor) -> list[Event]:
    events = []
    while (code := cursor.number(1)) not in (0, 255):
        if code not in EVENT_OF_CODE:
            raise cursor.damaged(f"{code} is not the code of an event")
        events.append(Event(cursor.number(3), EVENT_OF_CODE[code], cursor.number(2), cursor.number(2)))
    cursor.part = "checksum"
    cursor.take(32 if code == 0 else 0)
    return events


def _events_as_changes(cursor: Cursor) -> list[Event]:
    cursor.skip_strings(cursor.number(2))  # the names of custom statistics
    events = []
    time = x = y = 0
    while code := cursor.number(1):
        time += cursor.number(2 if code == 255 else 1)
        if code in EVENT_OF_CODE:
            x += cursor.number(2, signed=True)
            y += cursor.number(2, signed=True)
            events.append(Event(time, EVENT_OF_CODE[code], x, y))
        elif 100 <= code <= 201:  # the game's own record of a cell, or a statistic with its value
            cursor.take(10 if code == 200 else 2)
            cursor.skip_strings(code == 201)
        elif code not in (81, 82, 83, 99, 255):  # the game's status, or a pause
            raise cursor.damaged(f"{code} is not the code of an event")
    cursor.part = "checksum"
    cursor.take(cursor.number(2))
    return events
