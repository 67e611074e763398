"""One booklet from any boards and puzzles: the rules, a section a grade in order of rating, and a compact key."""

import math
import os
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from cspmine.base.budget import Meter
from cspmine.base.files import write_atomically
from cspmine.board.position import Position
from cspmine.reasoning.grades import TECHNIQUES_OF_DIFFICULTY
from cspmine.render.pictures.drawing import Drawing, Shape, Text
from cspmine.render.pictures.glyphs import Square
from cspmine.render.sheets.exercises import BOARD_RULES, PUZZLE_RULES, Exercise, number_rule
from cspmine.render.sheets.pages import (
    GREY,
    MARGIN,
    PAPER_SIZES,
    Page,
    Paper,
    board_shapes,
    draw_page,
    fitted,
    page_frame,
    paginate,
)
from cspmine.render.sheets.pdf import to_pdf

_GRADES = {
    "Gentle": "One number at a time is enough.",
    "Steady": "You will have to compare two numbers, where the cells of one lie among the other's.",
    "Tricky": "You will have to combine numbers that share only some cells, or count the mines that are left.",
    "Answer key": "",
}
_RULES = {
    PUZZLE_RULES: "In a puzzle, any blank cell may hide a mine. Find them all: there is just one solution.",
    BOARD_RULES: (
        "A board whose key has numbers is a game for two. Its shaded cells are open. Whenever you prove a cell safe, "
        "a friend reads you its number from the key."
    ),
}
_CLOSING = (
    "The heading gives the number of mines, where you may use it. You never need to guess. The rating grows with the "
    "work that a solve takes, and the hardest step is the most numbers that you must combine at once."
)
EXAMPLE = Exercise(
    Position.from_rows(["1??0", "????", "2?3?"], mines=3),
    dict.fromkeys([(1, 1), (2, 1), (2, 3)], "mine"),
    "",
    "",
    "",
    zeros=True,
)
_TEXT, _LEADING, _EXAMPLE_SIDE = 9.5, 13.5, 20


def write_booklet(
    exercises: Sequence[Exercise],
    path: str | os.PathLike[str],
    title: str,
    paper: Paper,
    per_page: int | None,
    key: bool,
    meter: Meter,
) -> int:
    """Returns the number of pages."""
    numbered = list(enumerate(sorted(exercises, key=_place), 1))
    sections = {
        str(grade).capitalize(): paginate(list(members), paper, per_page)
        for grade, members in groupby(numbered, lambda entry: entry[1].difficulty)
    }
    if key:
        sections["Answer key"] = paginate(numbered, paper, None, compact=True)
    pages = [(name, page) for name, section in sections.items() for page in section]
    seeds = [f"{number}. {exercise.source}" for number, exercise in numbered if key and exercise.source]
    seed_pages = list(_seed_pages(seeds, *PAPER_SIZES[paper], len(pages) + 2))

    def drawings() -> Iterator[Drawing]:
        yield Drawing(*PAPER_SIZES[paper], tuple(_first_page(title, sections, exercises, PAPER_SIZES[paper][0])), title)
        for number, (name, page) in enumerate(pages, 2):
            meter.report("Drawing", number / (len(pages) + 1))
            yield draw_page(page, name, str(number), meter, rules=[_GRADES[name]], answers=page.compact)
        yield from seed_pages

    write_atomically(path, to_pdf(drawings(), title, meter))
    return 1 + len(pages) + len(seed_pages)


def _place(exercise: Exercise) -> tuple[int, float]:
    """What was too hard to rate comes last."""
    assert exercise.difficulty is not None
    rating = math.inf if exercise.rating is None else exercise.rating
    return list(TECHNIQUES_OF_DIFFICULTY).index(exercise.difficulty), rating


def _seed_pages(seeds: Sequence[str], width: float, height: float, first_page: int) -> Iterator[Drawing]:
    """The end of the key, whose boards stand too close to have their seeds beside them."""
    heading, top = "Answer key: seeds", MARGIN + 36
    rows = int((height - MARGIN - top) / _LEADING)
    for number, first in enumerate(range(0, len(seeds), rows), first_page):
        lines = (
            fitted(MARGIN, top + row * _LEADING, seed, _TEXT, width - 2 * MARGIN)
            for row, seed in enumerate(seeds[first : first + rows])
        )
        yield Drawing(width, height, (*page_frame(width, height, heading, str(number)), *lines), heading)


def _first_page(
    title: str, sections: Mapping[str, list[Page]], exercises: Sequence[Exercise], width: float
) -> Iterator[Shape]:
    left, room = 1.5 * MARGIN, width - 3 * MARGIN
    yield fitted(left, y := 2.5 * MARGIN, title, 24, room, bold=True)
    yield Text(left, y := y + 42, "How to play", 13, bold=True)
    kinds = [text for rules, text in _RULES.items() if any(exercise.rules == rules for exercise in exercises)]
    on_mines = any(exercise.position.clue_rule.marks_mines for exercise in exercises)
    safety = f"A cell with a number holds no mine{', unless its board says otherwise' * on_mines}."
    for paragraph in (f"{number_rule(exercises)} {safety}", *kinds, _CLOSING):
        y += 6
        for line in textwrap.wrap(paragraph, int(room / (0.55 * _TEXT))):
            yield Text(left, y := y + _LEADING, line, _TEXT)
    for answers, caption in ((False, f"An example with {EXAMPLE.position.mines} mines"), (True, "Its answer")):
        x = left + answers * 7 * _EXAMPLE_SIDE
        yield Text(x, y + 24, caption, 8, GREY)
        yield from board_shapes(Square(x, y + 30, _EXAMPLE_SIDE), EXAMPLE, answers)
    yield Text(left, y := y + 64 + 3 * _EXAMPLE_SIDE, "Contents", 13, bold=True)
    first_page, y = 2, y + 4
    for name, pages in sections.items():
        first, last = pages[0].exercises[0][0], pages[-1].exercises[-1][0]
        yield Text(left, y := y + 17, name, 10)
        yield Text(left + 90, y, f"No. {first}" + (f" to {last}" if last > first else ""), 10, GREY)
        yield Text(left + 260, y, f"page {first_page}", 10, anchor="end")
        first_page += len(pages)
