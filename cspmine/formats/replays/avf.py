"""AVF, the replays of Minesweeper Arbiter and FreeSweeper."""

import re

from cspmine.formats.replays.cursor import Cursor
from cspmine.formats.replays.mouse import Event, Recording

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_VERSIONS = (49, 52)
_HEADER = re.compile(rb"([\x11\x7f]).\[[0-3]\x7c", re.DOTALL)  # a bracket alone can come earlier, in a name
_MARKS_ON = b"\x11"
_EVENTS = {1: "mv", 3: "lc", 5: "lr", 9: "rc", 17: "rr", 33: "mc", 65: "mr", 11: "sc", 21: "lr", 145: "rr", 193: "mr"}


def is_avf(data: bytes) -> bool:
    if len(data) < 6 or data[0] > 63 or data[5] not in (*_LEVELS, _CUSTOM):
        return False
    return data[0] in _VERSIONS or _HEADER.search(data) is not None


def decode_avf(data: bytes) -> Recording:
    cursor = Cursor(data, "AVF", 5)
    level = cursor.number(1)
    if level == _CUSTOM:
        width, height, mines = cursor.number(1) + 1, cursor.number(1) + 1, cursor.number(2)
    elif level in _LEVELS:
        width, height, mines = _LEVELS[level]
    else:
        raise cursor.damaged(f"there is no level {level}")
    board = cursor.board(cursor.grid(width, height), mines, "row", 1)
    cursor.part = "header"
    header = _HEADER.search(data, cursor.at)
    if header is None or (text_end := data.find(b"]", header.end())) < 0:
        raise cursor.cut_short()
    # Check digits of no stated number come next. The first event is in the first second, on a board that is so wide.
    cursor.part = "events"
    first = re.compile(rb".[\0-%c]\x01" % max(1, (16 * width - 1) >> 8), re.DOTALL)
    start = first.search(data, text_end + 1)
    if start is None:
        raise cursor.cut_short()
    cursor.at = start.start()
    events = _events(cursor)
    if b"cs=" not in data[cursor.at :]:
        raise cursor.cut_short()
    return Recording(board, events, question_marks=header[1] == _MARKS_ON)


def _events(cursor: Cursor) -> list[Event]:
    events: list[Event] = []
    while True:
        code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low = cursor.take(8)
        second = second_high << 8 | second_low
        if second == 0:
            return events
        if code not in _EVENTS:
            raise cursor.damaged(f"{code} is not the code of an event")
        time = 1000 * (second - 1) + 10 * hundredths
        events.append(Event(time, _EVENTS[code], x_high << 8 | x_low, y_high << 8 | y_low))
