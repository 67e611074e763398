"""`cspmine print`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cspmine.base.budget import Budget
from cspmine.base.errors import InputError
from cspmine.base.files import require_writable
from cspmine.base.wording import plural
from cspmine.board.board import Board
from cspmine.board.position import Position
from cspmine.cli.inputs import Inputs, board_options, refuse_overwrite
from cspmine.cli.options import budget_options, sheet_options
from cspmine.cli.output import note, progress_watch
from cspmine.formats.reading import Origin
from cspmine.requests.boards import playable

if TYPE_CHECKING:
    from cspmine.render.sheets.pages import Paper


@click.command()
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", "path", type=click.Path(path_type=Path), required=True, metavar="FILE.pdf")
@sheet_options
@board_options
@budget_options()
def print(
    sources: tuple[str, ...],
    path: Path,
    title: str | None,
    per_page: int | None,
    paper: Paper | None,
    no_key: bool,
    inputs: Inputs,
    budget: Budget,
) -> None:
    """Make one booklet from packs, boards and puzzles: the rules, a section for each grade, and a key.

    Each is verified and rated, and they are printed easiest first. The time limit is for each of them.

    \b
    Example:
      cspmine generate --board 8x8x14 --puzzle --count 24 -o puzzles.jsonl
      cspmine print puzzles.jsonl mine.txt --title "Friday quiz" --paper a5 -o booklet.pdf
    """
    from cspmine.render.sheets.booklet import write_booklet
    from cspmine.render.sheets.exercises import source_line
    from cspmine.render.sheets.writing import USUAL_TITLE, check_page_settings, exercises_of

    if path.suffix.lower() != ".pdf":
        raise InputError(f"cannot write {path}: a booklet's name must end in .pdf")
    check_page_settings(paper or "a4", per_page)
    refuse_overwrite(path, sources)
    require_writable(path)
    entries = list(_entries(sources, inputs))
    with progress_watch() as watch:
        verified, meter = exercises_of(((place, item) for place, item, _ in entries), budget, watch)
        exercises = [
            replace(exercise, source=source_line(*origin)) if origin else exercise
            for exercise, (_, _, origin) in zip(verified, entries, strict=True)
        ]
        pages = write_booklet(exercises, path, title or USUAL_TITLE, paper or "a4", per_page, not no_key, meter)
    note(f"wrote {plural(len(exercises), 'board')} on {plural(pages, 'page')} to {path}")


def _entries(sources: tuple[str, ...], inputs: Inputs) -> Iterator[tuple[str, Board | Position, Origin | None]]:
    for source in sources:
        for place, entry in inputs.each(
            source, lambda reading, options: (playable(reading, options).subject, reading.origin)
        ):
            if isinstance(entry, InputError):
                raise entry
            yield place, *entry
