"""Boards and paragraphs on the terminal. Colour only repeats what the characters say, so plain output loses nothing."""

from __future__ import annotations

import math
import os
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.render.titles import game_words

if TYPE_CHECKING:
    from rich.console import Console

_PARAGRAPH_WIDTH = 100


class Mark(NamedTuple):
    """What a cell shows, and its rich style."""

    text: str
    style: str = ""


SAFE = Mark("ok", "bold color(16) on color(114)")
MINE = Mark("*", "bold color(231) on color(160)")
COVERED = Mark("?", "color(16) on color(250)")

_CLUE_COLOURS = (33, 34, 196, 99, 166, 37, 164, 244)
_MARK_OF_CODE = (
    Mark(".", "dim"),
    *(Mark(str(clue), f"bold color({colour})") for clue, colour in enumerate(_CLUE_COLOURS, 1)),
    COVERED,
    Mark("F", "bold color(160) on color(250)"),
    Mark("_", "dim"),
)


def plain_mark(position: Position, cell: Cell) -> Mark:
    index = cell[0] * position.width + cell[1]
    if cell in position.grid.holes:
        return Mark("")
    mark = _MARK_OF_CODE[position.codes[index]]
    if index in position.special:
        return Mark(position.token(index).replace(":blue", ""), "bold" if mark.text == "_" else mark.style)
    return Mark("0", "bold") if mark.text == "." and not position.is_classic else mark


def time_check(seconds: float) -> Callable[[], None]:
    """A check that raises once printing has taken so long. Waiting for a pager's reader does not count."""
    deadline = time.process_time() + seconds

    def check() -> None:
        if time.process_time() >= deadline:
            raise LimitError("time")

    return check


def print_text(text: str = "", style: str = "", indent: str = "") -> None:
    """A wrapped paragraph, whose later lines start with `indent`. Piped text stays on one line, for grep."""
    console = _console()
    lines = [text]
    if console and sys.stdout.isatty() and text:
        lines = textwrap.wrap(text, min(console.width, _PARAGRAPH_WIDTH), subsequent_indent=indent)
    _print_lines(console, [[Mark(line, style)] for line in lines])


def print_position(
    position: Position,
    marks: Mapping[Cell, Mark] | None = None,
    rows: Sequence[int] | None = None,
    columns: Sequence[int] | None = None,
) -> None:
    """The board, or some of its rows and columns, with `marks` over it. A wide one is cut into bands that fit."""
    console, marks = _console(), {} if marks is None else marks
    all_rows, all_columns = position.grid.extent
    rows, columns = rows or all_rows, columns or all_columns
    labels = [Mark(""), *(Mark(str(row + 1), "dim") for row in rows)]
    strips = [
        [Mark(str(column + 1), "dim"), *(_shown(position, (row, column), marks) for row in rows)] for column in columns
    ]
    tiling = position.grid.tiling
    least = 2 if tiling == "square" else max(2, *(len(mark.text) for strip in strips for mark in strip)) | 1
    labels, strips = _padded(labels, 2), [_padded(strip, least) for strip in strips]
    if tiling == "hex":  # every other row stands half a cell to the right
        indents = [0, *(row % 2 * (least + 1) // 2 for row in rows)]
        labels = [Mark(label.text + " " * indent, label.style) for label, indent in zip(labels, indents, strict=True)]
    room = console.width - len(labels[0].text) if console and sys.stdout.isatty() else math.inf
    for number, band in enumerate(_bands(strips, room)):
        _print_lines(console, [[]] * (number > 0) + list(map(list, zip(labels, *band, strict=True))))


def print_rules(position: Position) -> None:
    """What a board's cells alone do not show."""
    if words := game_words(position):
        print_text(words, "dim")
    if position.groups:
        print_text(f"Beside the board: {'; '.join(f'{each.value} in {each.name}' for each in position.groups)}.")


def _shown(position: Position, cell: Cell, marks: Mapping[Cell, Mark]) -> Mark:
    mark, index = marks.get(cell), cell[0] * position.width + cell[1]
    if mark is None:
        mark = plain_mark(position, cell)
    elif index in position.special and position.token(index)[:2] == "?:" and "[" not in mark.text:
        mark = Mark(f"{mark.text}:{position.special[index]}", mark.style)
    if position.grid.tiling == "triangle" and mark.text:
        return Mark(f"\\{mark.text}/" if sum(cell) % 2 else f"/{mark.text}\\", mark.style)
    return mark


def _padded(strip: list[Mark], least: int) -> list[Mark]:
    width = 1 + max(least, *[len(mark.text) for mark in strip])
    padded = {mark: Mark(mark.text.rjust(width), mark.style) for mark in set(strip)}
    return [padded[mark] for mark in strip]


def _bands(strips: list[list[Mark]], room: float) -> list[list[list[Mark]]]:
    """As few bands of columns as fit, of about equal size."""
    for count in range(1, len(strips)):
        size = math.ceil(len(strips) / count)
        bands = [strips[start : start + size] for start in range(0, len(strips), size)]
        if all(sum(len(strip[0].text) for strip in band) <= room for band in bands):
            return bands
    return [[strip] for strip in strips]


def _console() -> Console | None:
    """None for a pipe or a file, which need not wait for rich to load unless one of its variables asks for colour."""
    if not (sys.stdout.isatty() or "FORCE_COLOR" in os.environ or "TTY_COMPATIBLE" in os.environ):
        return None
    from rich.console import Console

    class Piping(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with status 1, and 1 means "no"

    return Piping(color_system=None if os.environ.get("NO_COLOR") else "auto", soft_wrap=True)


def _print_lines(console: Console | None, lines: Iterable[list[Mark]]) -> None:
    if console is None or console.color_system is None:  # many times quicker, which a large board needs
        sys.stdout.write("".join([text for line in lines for text, _ in (*line, Mark("\n"))]))
        return
    from rich.segment import Segment, Segments
    from rich.style import Style

    # rich must do the writing itself: a classic Windows console takes its colours by calls, not by escape codes.
    console.print(
        Segments(Segment(text, Style.parse(style)) for line in lines for text, style in (*line, Mark("\n"))), end=""
    )
