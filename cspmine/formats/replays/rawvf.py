"""RAWVF, a replay as text."""

import re
from dataclasses import replace

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.grid import Grid
from cspmine.formats.reading import Options, Reading, board_of_bits, check_total, replay_reading
from cspmine.formats.replays.mouse import (
    USUAL_CELL_PIXELS,
    Event,
    Recording,
    other_rules,
    play_recording,
    with_first_press,
)

BOARD_LINE = re.compile(r"^[ \t]*+Board:[ \t]*+$", re.MULTILINE | re.IGNORECASE)
WIDTH_LINE = re.compile(r"^[ \t]*+Width:", re.MULTILINE | re.IGNORECASE)

_MOUSE_LINE = re.compile(r"[ \t]*+(\S++)[ \t]++(mv|[lrm][cr]|sc|cc|pf|mt)\b(.*)")
_SECONDS = re.compile(r"-?(?:[0-9]{1,8}(?:\.[0-9]*+)?|\.[0-9]++)")
_PIXELS = re.compile(r"[-0-9 \t]*+\((-?[0-9]{1,20})[ \t]++(-?[0-9]{1,20})\)")


def read_rawvf(text: str, options: Options) -> Reading:
    """The layout can be used even if the game cannot be followed."""
    marker = BOARD_LINE.search(text)
    if marker is None:
        raise InputError("a RAWVF file has a line 'Board:' above its layout")
    head, body = text[: marker.start()], text[marker.end() :]
    board = _board(head, body)
    events, fault = _events(body, head.count("\n") + 1)
    mode, pixels = _setting(head, "Mode"), _number(head, "SquareSize")
    if not pixels and re.search(r"^[ \t]*+SquareSize:[ \t]*+\S", head, re.MULTILINE | re.IGNORECASE):
        events, fault = [], "this RAWVF replay is damaged: its SquareSize is not a number of pixels"
    recording = Recording(
        board,
        with_first_press(events),
        pixels or USUAL_CELL_PIXELS,
        question_marks="on" in (_setting(head, "Marks"), _setting(head, "QuestionMarks")),
        mode="known" if mode == "upk" else "classic",
        left_chords=_setting(head, "SuperClick") == "on",
    )
    replay = play_recording(recording)
    if replay.result == "unfinished" and events:
        replay = replace(replay, notes=("The events stop before the game ends, so the file may be cut short.",))
    return replay_reading(replay, options, str(other_rules("cheat mode")) if mode == "cheat" else fault)


def _board(head: str, body: str) -> Board:
    width, height = _number(head, "Width"), _number(head, "Height")
    if width is None or height is None:
        raise InputError("a RAWVF file gives 'Width:' and 'Height:' as numbers above 'Board:'")
    grid = Grid(width, height)
    words = body.split(maxsplit=height + 1)
    for number, row in enumerate(words[:height], 1):
        if len(row) != width or set(row) - {"0", "*"}:
            raise InputError(f"row {number} of the RAWVF board must be {width} characters, each 0 or *")
    if len(words) < height or (words[height:] and re.fullmatch(f"[0*]{{{width}}}", words[height])):
        raise InputError(f"the RAWVF board does not have the {height} rows that its header gives")
    board = board_of_bits(grid, "".join(words[:height]).replace("*", "1"))
    check_total(_number(head, "Mines"), board)
    return board


def _events(body: str, first_line: int) -> tuple[list[Event], str | None]:
    """The events up to any that cannot be read, and what is wrong with that one. Other lines are the game's notes."""
    events: list[Event] = []
    for number, line in enumerate(body.split("\n"), first_line):
        if mouse := _MOUSE_LINE.match(line):
            pixels = _PIXELS.match(mouse[3])
            if not _SECONDS.fullmatch(mouse[1]) or not (pixels or mouse[2] == "mt"):
                return events, f"this RAWVF replay is cut short or damaged: line {number} is not a whole mouse event"
            x, y = map(int, pixels.groups()) if pixels else (0, 0)
            events.append(Event(round(1000 * float(mouse[1])), mouse[2], x, y))
    return events, None


def _setting(head: str, key: str) -> str:
    match = re.search(rf"^[ \t]*+{key}:[ \t]*+(\w{{1,30}})[ \t]*+$", head, re.MULTILINE | re.IGNORECASE | re.ASCII)
    return match[1].lower() if match else ""


def _number(head: str, key: str) -> int | None:
    value = _setting(head, key)
    return int(value) if value.isdigit() else None
