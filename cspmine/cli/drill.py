"""`cspmine drill`."""

from pathlib import Path
from typing import Any

import click

from cspmine.analysis.results import PATTERNS
from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.base.files import require_writable, write_atomically
from cspmine.base.schema import record_json
from cspmine.base.wording import listing, plural
from cspmine.cli.options import budget_options, json_option, rules_option, sheet_options, tiling_option
from cspmine.cli.output import Status, note, print_json, progress_watch, report_error
from cspmine.drills.drill import Drill
from cspmine.requests import boards

_SHEETS, _RECORDS = (".pdf", ".svg"), (".jsonl", ".json")


@click.command()
@click.option("--pattern", metavar="NAME", help=f"One of {listing(PATTERNS, 'or')}.")
@click.option("--reduced", is_flag=True, help="The pattern shows only once flags are taken off its clues.")
@click.option("--clues", type=int, metavar="N", help="It takes N clues together, and no fewer, to prove a cell safe.")
@click.option("--guess", is_flag=True, help="No cell is safe.")
@click.option(
    "--board", metavar="B", help="For --clues and --guess: WIDTHxHEIGHTxMINES, or a level. By default 9x9x17."
)
@click.option("--torus", is_flag=True, help="Wrap the edges.")
@tiling_option
@rules_option
@click.option("--count", type=click.IntRange(1), default=1, show_default=True, metavar="N", help="How many to deal.")
@click.option("--seed", metavar="WORD", help="Any word or number. By default one is drawn, and printed.")
@click.option("--index", type=click.IntRange(0), default=0, metavar="N", help="Begin at this drill of the seed.")
@budget_options()
@click.option("-o", "--output", "path", type=click.Path(path_type=Path), help="Write sheets or JSON, as in drills.pdf.")
@sheet_options
@json_option
def drill(budget: Budget, path: Path | None, no_key: bool, as_json: bool, **settings: Any) -> Status:
    """Deal positions to practise on, with their answers: a pattern, a proof of so many clues, or a guess.

    \b
    Examples:
      cspmine drill --pattern 1-2-1
      cspmine drill --pattern 1-2 --reduced --count 12 -o drills.pdf
      cspmine drill --clues 3 --count 100 -o tasks.jsonl
    """
    sheet = {name: value for name in ("title", "per_page", "paper") if (value := settings.pop(name)) is not None}
    _check_output(path, sheet)
    drills: list[Drill] = []
    status = Status.DONE
    try:
        with progress_watch() as watch:
            drills.extend(answer.result for answer in boards.drill(Meter(budget, watch), **settings))
    except LimitError as error:
        status = report_error(error)
    if path and drills:
        _write(drills, path, sheet | {"key": not no_key})
    if as_json:
        for found in drills:
            print_json(found.to_dict())
    elif drills and not path:
        from cspmine.render.terminal.drills import print_drills  # scripts need not wait for rich to load

        print_drills(drills, answers=not no_key)
    return status


def _check_output(path: Path | None, sheet: dict[str, Any]) -> None:
    suffix = path.suffix.lower() if path else None
    if path and suffix not in _SHEETS + _RECORDS:
        raise InputError(f"cannot write {path}: the name must end in {listing(_SHEETS + _RECORDS, 'or')}")
    if suffix in _SHEETS:
        from cspmine.render.sheets.writing import check_page_settings

        check_page_settings(sheet.get("paper", "a4"), sheet.get("per_page"))
    elif sheet:
        raise InputError(f"--{next(iter(sheet)).replace('_', '-')} is for sheets: add -o drills.pdf")
    if path:
        require_writable(path)


def _write(drills: list[Drill], path: Path, sheet: dict[str, Any]) -> None:
    files = [path]
    if path.suffix.lower() in _RECORDS:
        write_atomically(path, "".join(record_json(found.to_dict()) + "\n" for found in drills))
    else:
        from cspmine.render.sheets.exercises import drill_exercise
        from cspmine.render.sheets.writing import write_sheets

        files = write_sheets(map(drill_exercise, drills), path, **{"title": f"Drills: {drills[0].title}", **sheet})
    note(f"wrote {plural(len(drills), 'drill')} of seed {drills[0].seed!r} to {listing(list(map(str, files)))}")
