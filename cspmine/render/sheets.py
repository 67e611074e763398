"""Printable sheets of boards and puzzles, with an answer key. Nothing is printed that has not passed `verify`."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cspmine.analysis.wording import plural
from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, MutedWatch, Watch
from cspmine.base.errors import InputError, LimitError
from cspmine.base.files import write_atomically
from cspmine.board.board import Board
from cspmine.board.grid import cell_name
from cspmine.board.position import Position
from cspmine.generation.dealt import Dealt, Puzzle
from cspmine.generation.verify import verify
from cspmine.render.drawing import Drawing
from cspmine.render.sheet_pages import PAPER_SIZES, Exercise, Paper, lay_out
from cspmine.render.svg import to_svg

Printable = Board | Puzzle | Position

MOST_A_PAGE = 24


class _Pages(NamedTuple):
    title: str
    exercises: Iterator[Drawing]
    answers: Iterator[Drawing]


def write_sheets(
    items: Iterable[Printable] | Printable,
    path: str | os.PathLike[str],
    *,
    title: str = "",
    per_page: int | None = None,
    paper: Paper = "a4",
    key: bool = True,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> list[Path]:
    """Print boards and puzzles to a .pdf or .svg file, with the answer `key` on pages of its own. Returns the files.

    SVG has no pages, so `quiz.svg` is followed by `quiz-page2.svg` and so on, and then by `quiz-key.svg`.
    By default a page holds as many as leaves room to write. A position is taken as a puzzle.
    A board that needs a guess, or a puzzle without exactly one solution, raises `InputError` and nothing is written.
    """
    target = Path(path)
    suffix = target.suffix.lower()
    if suffix not in (".pdf", ".svg"):
        raise InputError(f"cannot write {target}: a sheet's name must end in .pdf or .svg")
    pages = _pages(items, title, per_page, paper, key, budget, watch)
    if suffix == ".pdf":
        from cspmine.render.pdf import to_pdf  # ReportLab is slow to import

        write_atomically(target, to_pdf(chain(pages.exercises, pages.answers), pages.title))
        return [target]
    written = []
    for stem, drawings in ((target.stem, pages.exercises), (f"{target.stem}-key", pages.answers)):
        for number, drawing in enumerate(drawings, 1):
            written.append(target.with_stem(stem if number == 1 else f"{stem}-page{number}"))
            write_atomically(written[-1], to_svg(drawing, "pt"))
    return written


def svg_pages(
    items: Iterable[Printable] | Printable,
    *,
    title: str = "",
    per_page: int | None = None,
    paper: Paper = "a4",
    key: bool = True,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> list[str]:
    """The pages of `write_sheets`, each as an SVG document."""
    pages = _pages(items, title, per_page, paper, key, budget, watch)
    return [to_svg(drawing, "pt") for drawing in chain(pages.exercises, pages.answers)]


def _pages(
    items: Iterable[Printable] | Printable,
    title: str,
    per_page: int | None,
    paper: Paper,
    key: bool,
    budget: Budget,
    watch: Watch | None,
) -> _Pages:
    if not isinstance(paper, str) or paper not in PAPER_SIZES:
        raise InputError(f"the paper is {' or '.join(PAPER_SIZES)}, not {paper!r}")
    if per_page is not None and whole_number(per_page, "the number of boards a page", 1) > MOST_A_PAGE:
        raise InputError(f"a page holds at most {MOST_A_PAGE} boards, not {per_page}")
    listed = list(items) if isinstance(items, Iterable) else [items]
    if not listed:
        raise InputError("there is no board to print")
    meter, exercises = Meter(budget, watch), []
    for number, item in enumerate(listed, 1):
        exercises.append(_verified(item, number, budget, watch))
        meter.report("Verifying", number / len(listed))
    title = str(title or "Minesweeper")
    answers = lay_out(exercises, title, paper, per_page, answers=True) if key else iter(())
    return _Pages(title, lay_out(exercises, title, paper, per_page, answers=False), answers)


def _verified(item: Printable, number: int, budget: Budget, watch: Watch | None) -> Exercise:
    verdict = verify(item, budget=budget, watch=MutedWatch(watch))
    if verdict.limit:
        raise LimitError(verdict.limit)
    if not verdict.difficulty:
        fault = (
            "needs a guess" if isinstance(item, Board) else f"has {'no' if verdict.conflict else 'a second'} solution"
        )
        raise InputError(f"board {number} {fault}, so no sheet was made")
    if isinstance(item, Board):
        position, answer = item.opening(), item
    else:
        position = item.position if isinstance(item, Puzzle) else item
        answer = Board(position.grid, verdict.solutions[0])
    facts = [
        verdict.difficulty.capitalize(),
        position.mines is not None and plural(position.mines, "mine"),
        answer.start and f"start {cell_name(answer.start)}",
        position.grid.torus and "the edges wrap",
    ]
    source = f"seed {item.seed} · index {item.index} · generator {item.generator}" if isinstance(item, Dealt) else ""
    return Exercise(position, answer, " · ".join(fact for fact in facts if fact), source)
