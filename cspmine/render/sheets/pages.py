"""Laying exercises and their answers out on paper. Lengths are points, and all is legible in black and white."""

import math
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cspmine.base.budget import Meter
from cspmine.board.position import COVERED, FLAG
from cspmine.board.shown import Clue
from cspmine.render.pictures import glyphs
from cspmine.render.pictures.drawing import Drawing, Rect, Shape, Text
from cspmine.render.pictures.glyphs import INK, Square
from cspmine.render.pictures.plans import Plan
from cspmine.render.pictures.tiles import corner_clue, tile
from cspmine.render.sheets.exercises import Exercise

Paper = Literal["a4", "a5", "letter"]
Numbered = Sequence[tuple[int, Exercise]]

PAPER_SIZES: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612, 792)}

MARGIN = 36
GREY = "#555555"

_HEADER, _FOOTER = 50, 10
_CAPTION, _COMPACT_CAPTION = 34, 12  # above each board
_LEADING = 9.5
_LABELS = 13  # the room for row and column numbers
_GAP = 14
_EASY_SIDE, _LARGEST_SIDE = 14, 34  # a smaller cell is hard to write in
_LEGIBLE_SIDE = 8
_USUAL_COUNTS = (6, 4, 2, 1)
_COMPACT_COUNTS = (30, 24, 20, 16, 12, 9, 8, 6, 4, 3, 2, 1)
_SMALLEST_TEXT = 4.0
_RULE, _SHADE = "#8c8c8c", "#dcdcdc"


class Page(NamedTuple):
    """A page, cut into equal slots for its exercises. A `compact` one is for reading answers, not for writing."""

    width: float
    height: float
    columns: int
    rows: int
    exercises: Numbered
    compact: bool

    @property
    def caption(self) -> float:
        lines = max(len(self.game_lines(exercise)) for _, exercise in self.exercises)
        return _COMPACT_CAPTION if self.compact else _CAPTION + _LEADING * lines

    def game_lines(self, exercise: Exercise) -> list[str]:
        return textwrap.wrap(exercise.game, max(int((self.slot_width - _LABELS) / 4), 20))

    @property
    def slot_width(self) -> float:
        return (self.width - 2 * MARGIN + _GAP) / self.columns - _GAP

    @property
    def slot_height(self) -> float:
        return (self.height - 2 * MARGIN - _HEADER - _FOOTER + _GAP) / self.rows - _GAP

    @property
    def least_side(self) -> float:
        return min(self.side(exercise.plan) for _, exercise in self.exercises)

    def side(self, plan: Plan) -> float:
        across, down = self.slot_width - _LABELS, self.slot_height - self.caption - _LABELS
        return max(min(across / plan.width, down / plan.height, _EASY_SIDE if self.compact else _LARGEST_SIDE), 0.1)

    def corner(self, slot: int) -> tuple[float, float]:
        row, column = divmod(slot, self.columns)
        return MARGIN + column * (self.slot_width + _GAP), MARGIN + _HEADER + row * (self.slot_height + _GAP)


def paginate(exercises: Numbered, paper: Paper, per_page: int | None, *, compact: bool = False) -> list[Page]:
    """Unless told how many, each page takes as many as leave room to write, or if `compact` to read."""
    counts = (per_page,) if per_page else _COMPACT_COUNTS if compact else _USUAL_COUNTS
    enough = _LEGIBLE_SIDE if compact else _EASY_SIDE
    pages: list[Page] = []
    first = 0
    while first < len(exercises):
        for count in counts:
            page = _arrange(exercises[first : first + count], min(count, len(exercises)), paper, enough, compact)
            if page.least_side >= enough:
                break
        pages.append(page)
        first += len(page.exercises)
    return pages


def _arrange(exercises: Numbered, slots: int, paper: Paper, enough: float, compact: bool) -> Page:
    """The slots that give the largest cells. The page is turned only if that helps cells that are too small."""
    upright, turned = (
        max(
            (Page(*size, columns, math.ceil(slots / columns), exercises, compact) for columns in range(1, slots + 1)),
            key=lambda page: page.least_side,
        )
        for size in (PAPER_SIZES[paper], PAPER_SIZES[paper][::-1])
    )
    may_turn = upright.least_side < enough and (slots == 1 or not compact)
    return turned if may_turn and turned.least_side > 1.2 * upright.least_side else upright


def draw_page(
    page: Page, heading: str, folio: str, meter: Meter, *, rules: Sequence[str] = (), answers: bool = False
) -> Drawing:
    room = page.width - 2 * MARGIN
    shapes = page_frame(page.width, page.height, heading, folio)
    shapes += [fitted(MARGIN, MARGIN + 27 + 11 * number, line, 8.5, room, GREY) for number, line in enumerate(rules)]
    for slot, (number, exercise) in enumerate(page.exercises):
        shapes += meter.checked(_exercise(page, slot, number, exercise, answers))
    return Drawing(page.width, page.height, tuple(shapes), heading)


def page_frame(width: float, height: float, heading: str, folio: str) -> list[Shape]:
    return [
        fitted(MARGIN, MARGIN + 12, heading, 16, width - 2 * MARGIN, bold=True),
        Text(width - MARGIN, height - MARGIN + 6, folio, 8, GREY, "end"),
    ]


def _exercise(page: Page, slot: int, number: int, exercise: Exercise, answers: bool) -> Iterator[Shape]:
    plan = exercise.plan
    side = page.side(plan)
    left, top = page.corner(slot)
    spare = page.slot_width - _LABELS - side * plan.width
    is_wide = spare < side * plan.width and not exercise.game  # any other needs the room for its caption
    left += _LABELS + spare / 2 * is_wide
    room = page.corner(slot)[0] + page.slot_width - left
    if page.compact:
        yield Text(left, top + 10, f"{number}.", 9, bold=True)
    else:
        yield fitted(left, top + 10, f"{number}. {exercise.heading}", 10, room, bold=True)
        notes = [(line, GREY) for line in (exercise.effort, exercise.source * answers) if line]
        for place, (line, colour) in enumerate(notes + [(line, INK) for line in page.game_lines(exercise)]):
            yield fitted(left, top + 21 + _LEADING * place, line, 7.5, room, colour)
    first = Square(left, top + page.caption + _LABELS, side)
    yield from board_shapes(first, exercise, answers)
    yield from plan.labels(first, 6, GREY, 1 if side >= _LEGIBLE_SIDE else 5 if side >= 3 else 10)


def board_shapes(first: Square, exercise: Exercise, answers: bool) -> Iterator[Shape]:
    """`first` gives the board's corner, and the side of a cell."""
    position, plan, side = exercise.position, exercise.plan, first.side
    for index, square in plan.cells(first):
        code, clue = position.codes[index], position.special.get(index)
        answer = exercise.answer.get(position.grid.cell(index)) if answers else None
        if code not in (COVERED, FLAG):
            yield tile(square, _SHADE)
        if str(answer).startswith("F:"):
            answer, clue = "mine", Clue(str(answer)[2:])
        if answer == "mine":
            yield from glyphs.mine(square)
        elif answer == "safe":
            yield from glyphs.tick(square)
        elif answer is not None:
            yield from glyphs.token(square, str(answer), GREY, bold=False)
        elif code == FLAG:
            yield from glyphs.flag(square)
        elif code < COVERED and (code > 0 or exercise.zeros):
            yield from glyphs.caption(square, str(code), 0.62, bold=True)
        if clue:
            yield from (corner_clue if answer or code == FLAG else glyphs.token)(square, str(clue))
    weight = min(side / 24, 0.6)
    yield from plan.lines(first, _RULE, weight)
    if position.grid.is_classic and not position.groups:
        yield Rect(first.x, first.y, side * plan.width, side * plan.height, None, INK, 2 * weight)


def fitted(x: float, y: float, text: str, size: float, room: float, fill: str = INK, bold: bool = False) -> Text:
    """A line that is made smaller, and at last cut short, to fit."""
    shown, width = "", 0.0
    for char in text:
        width += _width(char) * (1.13 if bold else 1)
        if width * _SMALLEST_TEXT > room:
            return Text(x, y, shown[:-2] + "…", _SMALLEST_TEXT, fill, bold=bold)
        shown += char
    return Text(x, y, text, min(size, room / max(width, 1)), fill, bold=bold)


def _width(char: str) -> float:
    """A generous width in font sizes, since an SVG's viewer chooses the font."""
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%":
        return 1.0
    return 0.34 if char in " .,:;'ijlft·" else 0.62 if char.isascii() and not char.isupper() else 0.76
