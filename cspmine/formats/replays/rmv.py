"""RMV, the replays of Viennasweeper."""

from itertools import accumulate

from cspmine.base.errors import InputError
from cspmine.formats.replays.cursor import Cursor
from cspmine.formats.replays.mouse import (
    EVENT_OF_CODE,
    USUAL_CELL_PIXELS,
    Event,
    Recording,
    numbered_mode,
    with_first_press,
)

MAGIC = b"*rmv"

_SECTIONS = {
    1: ("result", "program", "player", "board", "flags", "settings", "events", "checksum"),
    2: ("program", "player", "board", "flags", "settings", "extensions", "events", "checksum"),
}
_BOARD_CORNER = (12, 56)  # in the window, from whose corner version 1 counts its pixels
_SMALL_MOVE = 28
_CELL_RECORDS = (*range(9, 15), *range(18, 28))
_ENDS = (15, 16, 17)


def decode_rmv(data: bytes) -> Recording:
    header = Cursor(data, "RMV")
    if header.take(4) != MAGIC:
        raise header.damaged("it does not begin with *rmv")
    version = header.number(2)
    if version not in _SECTIONS:
        raise InputError(f"this RMV replay has version {version}, and only 1 and 2 can be read")
    header.take(4 if version == 1 else 6)
    sizes = [header.number(size) for size in (2, 2, 2, 2, 2, 2, 4, 2)]
    sections = {}
    for name, size, start in zip(_SECTIONS[version], sizes, accumulate(sizes, initial=header.at), strict=False):
        header.part = name
        header.take(size)
        sections[name] = Cursor(data[: start + size], "RMV", start)
        sections[name].part = name

    layout, flags, settings = sections["board"], sections["flags"], sections["settings"]
    layout.take(4)
    board = layout.board(layout.grid(layout.number(1), layout.number(1)), layout.number(2), "column", 0)
    marks, _, mode = settings.take(3)
    pixels = USUAL_CELL_PIXELS if version == 1 else settings.take(4)[-1]
    if not pixels:
        raise settings.damaged("its cells have no size")
    flag_count = flags.number(2) if flags.at < len(flags.data) else 0
    events = [Event(0, "pf", flags.number(1) * pixels, flags.number(1) * pixels) for _ in range(flag_count)]
    events += _events(sections["events"], version)
    return Recording(board, with_first_press(events), pixels, marks == 1, numbered_mode(mode))


def _events(cursor: Cursor, version: int) -> list[Event]:
    events: list[Event] = []
    left, top = _BOARD_CORNER if version == 1 else (0, 0)
    while (code := cursor.number(1)) not in _ENDS:
        if 1 <= code <= 7:
            time = cursor.number(4) >> 8
            x, y = cursor.number(2, signed=True), cursor.number(2, signed=True)
            events.append(Event(time, EVENT_OF_CODE[code], x - left, y - top))
        elif code == _SMALL_MOVE and version == 2 and events:
            wait, step = cursor.take(2)
            across, down = (((half + 8) & 15) - 8 for half in divmod(step, 16))
            last = events[-1]
            events.append(Event(last.milliseconds + wait, "mv", last.x + across, last.y + down))
        elif code in _CELL_RECORDS:
            cursor.take(2)
        elif code == 0 and version == 1:
            cursor.take(4)
        else:
            raise cursor.damaged(f"{code} is not the code of an event")
    return events
