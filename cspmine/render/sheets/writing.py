"""Printable sheets of boards and puzzles, with an answer key."""

import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError
from cspmine.base.files import require_writable, write_atomically, writing
from cspmine.render.pictures.drawing import Drawing
from cspmine.render.pictures.svg import to_svg
from cspmine.render.sheets.exercises import Exercise, Printable, number_rule, verified_exercise
from cspmine.render.sheets.pages import PAPER_SIZES, Paper, draw_page, paginate

Items = Iterable[Printable | Exercise] | Printable

MOST_A_PAGE = 24
USUAL_TITLE = "Minesweeper"
_SVG_PAGE = r'<svg [^>\n]* role="img">\n<title>.* text-anchor="end" fill="#555555">{folio}</text>\n.*</svg>\n'


def write_sheets(
    items: Items,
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
    Pages that an earlier, longer `quiz.svg` left are removed.
    By default a page holds as many as leaves room to write. A position is taken as a puzzle.
    A board that needs a guess, or a puzzle without exactly one solution, raises `InputError` and nothing is written.
    The time limit is for each board, and covers its drawing.
    """
    target = Path(path)
    if target.suffix.lower() not in (".pdf", ".svg"):
        raise InputError(f"cannot write {target}: a sheet's name must end in .pdf or .svg")
    require_writable(target)
    sheets, answers, meter = _pages(items, title, per_page, paper, key, budget, watch)
    if target.suffix.lower() == ".pdf":
        from cspmine.render.sheets.pdf import to_pdf  # ReportLab is slow to import

        write_atomically(target, to_pdf(chain(sheets, answers), str(title or USUAL_TITLE), meter))
        return [target]
    files = {
        target.with_stem(stem if number == 1 else f"{stem}-page{number}"): to_svg(drawing, "pt", meter)
        for stem, drawings in ((target.stem, sheets), (f"{target.stem}-key", answers))
        for number, drawing in enumerate(drawings, 1)
    }
    for file, svg in files.items():
        write_atomically(file, svg)
    for stale in set(_svg_files_of(target)) - set(files):
        with writing(stale):
            stale.unlink()
    return list(files)


def _svg_files_of(first: Path) -> Iterator[Path]:
    """The pages that were written with `first`. A name is not enough: the file must be as we write that very page."""
    names = re.compile(rf"{re.escape(first.stem)}(-key)?(?:-page([0-9]+))?{re.escape(first.suffix)}")
    for file in first.parent.glob(f"*{first.suffix}"):
        if name := names.fullmatch(file.name):
            folio = f"{'Key page' if name[1] else 'Page'} {name[2] or 1} of [0-9]+"
            with suppress(OSError, UnicodeError):
                if file.is_file() and re.fullmatch(_SVG_PAGE.format(folio=folio), file.read_text("utf-8"), re.DOTALL):
                    yield file


def svg_pages(
    items: Items,
    *,
    title: str = "",
    per_page: int | None = None,
    paper: Paper = "a4",
    key: bool = True,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> list[str]:
    """The pages of `write_sheets`, each as an SVG document."""
    sheets, answers, meter = _pages(items, title, per_page, paper, key, budget, watch)
    return [to_svg(drawing, "pt", meter) for drawing in chain(sheets, answers)]


def check_page_settings(paper: Paper, per_page: int | None) -> None:
    if not isinstance(paper, str) or paper not in PAPER_SIZES:
        raise InputError(f"the paper is a4, a5 or letter, not {paper!r}")
    if per_page is not None and whole_number(per_page, "the number of boards a page", 1) > MOST_A_PAGE:
        raise InputError(f"a page holds at most {MOST_A_PAGE} boards, not {per_page}")


def exercises_of(
    named: Iterable[tuple[str, Printable | Exercise]], budget: Budget, watch: Watch | None
) -> tuple[list[Exercise], Meter]:
    """The items, verified, and a meter with the time that they have left between them. Drawing an item from
    `named` may deal it, so that counts too.
    """
    began = time.monotonic()
    listed = list(named)
    if not listed:
        raise InputError("there is no board to print")
    limit = Meter(budget).budget.time_limit
    left = None if limit is None else max(limit * len(listed) - (time.monotonic() - began), 0)
    meter, exercises = Meter(replace(budget, time_limit=left), watch), []
    for name, item in listed:
        own = budget if limit is None else replace(budget, time_limit=min(limit, meter.seconds_left))
        exercises.append(item if isinstance(item, Exercise) else verified_exercise(item, name, own, watch))
        meter.report("Verifying", len(exercises) / len(listed))
    return exercises, meter


def _pages(
    items: Items, title: str, per_page: int | None, paper: Paper, key: bool, budget: Budget, watch: Watch | None
) -> tuple[Iterator[Drawing], Iterator[Drawing], Meter]:
    """The exercises' pages, and their answers', which stand in the same places."""
    check_page_settings(paper, per_page)
    named = ((f"board {n}", item) for n, item in enumerate(items if isinstance(items, Iterable) else [items], 1))
    exercises, meter = exercises_of(named, budget, watch)
    pages, title = paginate(list(enumerate(exercises, 1)), paper, per_page), str(title or USUAL_TITLE)
    sheets = (
        draw_page(page, title, f"Page {n} of {len(pages)}", meter, rules=_rules(page.exercises))
        for n, page in enumerate(pages, 1)
    )
    answers = (
        draw_page(page, f"{title}: answer key", f"Key page {n} of {len(pages)}", meter, answers=True)
        for n, page in enumerate(pages if key else [], 1)
    )
    return sheets, answers, meter


def _rules(numbered: Sequence[tuple[int, Exercise]]) -> list[str]:
    first, *others = dict.fromkeys(exercise.rules for _, exercise in numbered)
    return [" ".join([number_rule(exercise for _, exercise in numbered), *others]), first]
