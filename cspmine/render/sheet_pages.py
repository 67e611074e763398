"""Laying exercises and their answers out on paper. Lengths are points, and all is legible in black and white."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cspmine.board.board import MINE, Board
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.render import glyphs
from cspmine.render.drawing import Drawing, Line, Rect, Shape, Text
from cspmine.render.glyphs import INK, Square
from cspmine.render.tiles import tile

Paper = Literal["a4", "letter"]

PAPER_SIZES: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}

_MARGIN = 36
_HEADER, _FOOTER = 50, 10
_CAPTION = 26  # above each board
_LABELS = 13  # the room for row and column numbers
_GAP = 14
_EASY_SIDE, _LARGEST_SIDE = 14, 34  # a smaller cell is hard to write in
_USUAL_COUNTS = (6, 4, 2, 1)
_SMALLEST_TEXT = 4.0
_GREY, _RULE, _SHADE = "#555555", "#8c8c8c", "#dcdcdc"

_BOARD_RULES = "The shaded cells are open. Prove a cell safe, and its number is read to you from the key. Never guess."
_PUZZLE_RULES = "Find every mine. There is just one solution."
_NUMBER_RULE = "A number counts the mines in the eight cells around it."


@dataclass(frozen=True)
class Exercise:
    """What is printed of one board or puzzle. A puzzle's `answer` has no start cell."""

    position: Position
    answer: Board
    heading: str
    source: str

    @property
    def is_puzzle(self) -> bool:
        return self.answer.start is None


class _Arrangement(NamedTuple):
    """A page, cut into equal slots."""

    width: float
    height: float
    columns: int
    rows: int

    @property
    def slot_width(self) -> float:
        return (self.width - 2 * _MARGIN + _GAP) / self.columns - _GAP

    @property
    def slot_height(self) -> float:
        return (self.height - 2 * _MARGIN - _HEADER - _FOOTER + _GAP) / self.rows - _GAP

    def side(self, grid: Grid) -> float:
        across, down = self.slot_width - _LABELS, self.slot_height - _CAPTION - _LABELS
        return min(across / grid.width, down / grid.height, _LARGEST_SIDE)

    def corner(self, slot: int) -> tuple[float, float]:
        row, column = divmod(slot, self.columns)
        return _MARGIN + column * (self.slot_width + _GAP), _MARGIN + _HEADER + row * (self.slot_height + _GAP)


def lay_out(
    exercises: Sequence[Exercise], title: str, paper: Paper, per_page: int | None, *, answers: bool
) -> Iterator[Drawing]:
    """The pages of the exercises, or of their answers, which stand in the same places."""
    grids = {exercise.position.grid for exercise in exercises}
    per_page = per_page or _usual_count(grids, paper)
    page = _arrange(grids, paper, min(per_page, len(exercises)))
    heading = f"{title}: answer key" if answers else title
    for first in range(0, len(exercises), per_page):
        shown = exercises[first : first + per_page]
        folio = f"{'Key page' if answers else 'Page'} {first // per_page + 1} of {math.ceil(len(exercises) / per_page)}"
        shapes = [*_header(page, heading, [] if answers else _rules(shown))]
        shapes.append(Text(page.width - _MARGIN, page.height - _MARGIN + 6, folio, 8, _GREY, "end"))
        for slot, exercise in enumerate(shown):
            shapes.extend(_exercise(page, slot, first + slot + 1, exercise, answers))
        yield Drawing(page.width, page.height, tuple(shapes), heading)


def _usual_count(grids: set[Grid], paper: Paper) -> int:
    """As many to a page as leaves room to write."""
    return next((n for n in _USUAL_COUNTS if _least_side(_arrange(grids, paper, n), grids) >= _EASY_SIDE), 1)


def _arrange(grids: set[Grid], paper: Paper, count: int) -> _Arrangement:
    """The slots that give the largest cells. The page is turned only if that helps cells that are too small."""
    upright, turned = (
        max(
            (_Arrangement(*size, columns, math.ceil(count / columns)) for columns in range(1, count + 1)),
            key=lambda page: _least_side(page, grids),
        )
        for size in (PAPER_SIZES[paper], PAPER_SIZES[paper][::-1])
    )
    side = _least_side(upright, grids)
    return turned if side < _EASY_SIDE and _least_side(turned, grids) > 1.2 * side else upright


def _least_side(page: _Arrangement, grids: set[Grid]) -> float:
    return min(map(page.side, grids))


def _rules(exercises: Sequence[Exercise]) -> list[str]:
    first, *others = dict.fromkeys(_PUZZLE_RULES if exercise.is_puzzle else _BOARD_RULES for exercise in exercises)
    return [" ".join([_NUMBER_RULE, *others]), first]


def _header(page: _Arrangement, heading: str, lines: list[str]) -> Iterator[Shape]:
    room = page.width - 2 * _MARGIN
    yield _fitted(_MARGIN, _MARGIN + 12, heading, 16, room, bold=True)
    for number, line in enumerate(lines):
        yield Text(_MARGIN, _MARGIN + 27 + 11 * number, line, 8.5, _GREY)


def _exercise(page: _Arrangement, slot: int, number: int, exercise: Exercise, answers: bool) -> Iterator[Shape]:
    grid = exercise.position.grid
    side = page.side(grid)
    left, top = page.corner(slot)
    spare = page.slot_width - _LABELS - side * grid.width
    left += _LABELS + (spare / 2 if spare < side * grid.width else 0)  # a narrow board needs the room for its caption
    room = page.corner(slot)[0] + page.slot_width - left
    yield _fitted(left, top + 10, f"{number}. {exercise.heading}", 10, room, bold=True)
    yield _fitted(left, top + 21, exercise.source, 7.5, room, _GREY)
    first = Square(left, top + _CAPTION + _LABELS, side)
    numbers = exercise.answer.numbers()
    for index, code in enumerate(exercise.position.codes):
        row, column = grid.cell(index)
        square = Square(*first.at(column, row), side)
        if code not in (COVERED, FLAG):
            yield tile(square, _SHADE)
        if answers and numbers[index] == MINE:
            yield from glyphs.mine(square)
        elif code == FLAG:
            yield from glyphs.flag(square)
        elif code < COVERED and (code > 0 or exercise.is_puzzle):
            yield from glyphs.caption(square, str(code), 0.62, bold=True)
        elif answers and code == COVERED and not exercise.is_puzzle:
            yield from glyphs.caption(square, str(numbers[index]), 0.56, _GREY)
    yield from _rules_and_labels(grid, first)


def _rules_and_labels(grid: Grid, first: Square) -> Iterator[Shape]:
    """`first` is the top left cell."""
    side = first.side
    weight = min(side / 24, 0.6)
    for row in range(1, grid.height):
        yield Line((first.at(0, row), first.at(grid.width, row)), _RULE, weight)
    for column in range(1, grid.width):
        yield Line((first.at(column, 0), first.at(column, grid.height)), _RULE, weight)
    yield Rect(first.x, first.y, side * grid.width, side * grid.height, None, INK, 2 * weight)
    step = 1 if side >= 9 else 5 if side >= 3 else 10
    for row in range(step, grid.height + 1, step):
        yield Text(first.x - 3, first.at(0, row - 0.5)[1] + 2.1, str(row), 6, _GREY, "end")
    for column in range(step, grid.width + 1, step):
        yield Text(first.at(column - 0.5, 0)[0], first.y - 3.5, str(column), 6, _GREY, "middle")


def _fitted(x: float, y: float, text: str, size: float, room: float, fill: str = INK, bold: bool = False) -> Text:
    """A line that is made smaller, and at last cut short, to fit."""
    shown, width = "", 0.0
    for char in text:
        width += _width(char) * (1.08 if bold else 1)
        if width * _SMALLEST_TEXT > room:
            return Text(x, y, shown[:-2] + "…", _SMALLEST_TEXT, fill, bold=bold)
        shown += char
    return Text(x, y, text, min(size, room / max(width, 1)), fill, bold=bold)


def _width(char: str) -> float:
    """A generous width in font sizes, since an SVG's viewer chooses the font."""
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%":
        return 1.0
    return 0.3 if char in " .,:;'ijlft·" else 0.56 if char.isascii() and not char.isupper() else 0.74
