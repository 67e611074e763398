"""`cspmine study`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cspmine.base.budget import Watch
from cspmine.base.errors import LimitError, MissingExtraError
from cspmine.base.randomness import seed_text
from cspmine.cli.compiling import compiling_noted
from cspmine.cli.options import CELL, budget_options, json_option
from cspmine.cli.output import Status, limit_advice, note, print_json, printable, progress_watch
from cspmine.cli.workers import worker_options, workers

if TYPE_CHECKING:
    from cspmine.studies.results import Study

_POLICIES = click.Choice(["none", "safest", "best"])


@click.command()
@click.option("--board", "boards", multiple=True, metavar="B...", help="WIDTHxHEIGHTxMINES, or a level such as expert.")
@click.argument("more_boards", nargs=-1, metavar="")
@click.option("--size", "sizes", multiple=True, metavar="WxH,...", help="Sweep over these sizes, at each --density.")
@click.option("--density", "densities", multiple=True, metavar="D,...", help="As 0.2, 20% or FIRST:LAST:STEP.")
@click.option("--games", type=int, default=1000, show_default=True, metavar="N", help="Games on each board.")
@click.option("--policy", type=_POLICIES, default="safest", show_default=True, help="What to do when logic stalls.")
@click.option("--against", type=_POLICIES, help="Also play this policy on the same games, and give the difference.")
@click.option("--effort", type=int, default=1, show_default=True, metavar="N", help="How far the policy best searches.")
@click.option(
    "--logic",
    type=click.Choice(["count", "subset", "full"]),
    default="full",
    show_default=True,
    help="What counts as proved: single clues, also one clue inside another, or all that follows.",
)
@click.option("--total/--no-total", default=True, help="Whether full logic may use the mine total. It may by default.")
@click.option(
    "--first-click",
    type=click.Choice(["opening", "safe"]),
    default="opening",
    show_default=True,
    help="Keep the start cell and its neighbours clear, or the cell alone.",
)
@click.option("--start", type=CELL, metavar="r4c4", help="The first click. By default, the centre.")
@click.option("--torus", is_flag=True, help="Wrap the edges.")
@click.option("--seed", metavar="WORD", help="Any word or number. By default one is drawn, and printed.")
@worker_options
@click.option(
    "-o", "--output", "folder", type=click.Path(path_type=Path), metavar="DIR", help="Save here, and resume from here."
)
@budget_options(time_limit=None)
@json_option
def study(
    boards: tuple[str, ...],
    more_boards: tuple[str, ...],
    sizes: tuple[str, ...],
    densities: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """Play random games, and measure how often logic is enough and how often a policy wins.

    With -o, totals are saved as they come, the same command resumes, and the folder gets CSV, JSON and plots.

    \b
    Examples:
      cspmine study --board beginner intermediate expert --games 10000 --seed friday
      cspmine study --board expert --games 2000 --policy best --against safest
      cspmine study --size 16x16,32x32 --density 0.1:0.3:0.02 --policy none --torus -o sweep
    """
    from cspmine.studies import run
    from cspmine.studies.folder import Folder

    chosen = [*_items(boards + more_boards), *_swept(sizes, densities)]
    if not chosen:
        raise click.UsageError("give a --board, such as expert or 30x16x99, or a --size and a --density")
    folder = options["folder"]
    notes = []
    if options["seed"] is None:
        saved = None if folder is None else Folder(folder).seed
        options["seed"] = seed_text(saved)
        notes.append(f"seed {options['seed']}" + ("" if saved is None else ", from the folder"))
    with _resume_advice(folder), workers(jobs, scheduler) as where, compiling_noted(), progress_watch() as bar:
        result = run.study(chosen, watch=_noting_first(notes, bar), **where, **options)
    _print(result, as_json)
    if folder is not None and result.limit is None:
        _add_plots(result, folder)
    return _status(result)


def _items(values: tuple[str, ...]) -> list[str]:
    return [item for value in values for item in value.split(",") if item.strip()]


def _swept(sizes: tuple[str, ...], densities: tuple[str, ...]) -> list[str]:
    from cspmine.studies.board_ranges import sweep

    if bool(sizes) != bool(densities):
        raise click.UsageError("a sweep needs both --size and --density")
    return sweep(_items(sizes), _items(densities))


def _noting_first(notes: list[str], bar: Watch) -> Watch:
    """Prints `notes` once the settings are accepted and before any game, so even a broken run can be repeated."""

    def show(stage: str, share: float) -> None:
        while notes:
            note(notes.pop())
        if bar.on_progress is not None:
            bar.on_progress(stage, share)

    return Watch(show)


@contextmanager
def _resume_advice(folder: Path | None) -> Iterator[None]:
    from cspmine.studies.folder import Folder

    try:
        yield
    except (KeyboardInterrupt, ChildProcessError, ConnectionError):
        if folder is not None and Folder(folder).seed is not None:
            note(f"the finished games are saved in {folder}; the same command resumes")
        raise


def _print(result: Study, as_json: bool) -> None:
    from cspmine.render.study_table import study_table

    if as_json:
        for record in result.to_dicts():
            print_json(record)
    else:
        click.echo(f"Seed {printable(result.seed)}\n{study_table(result)}")


def _add_plots(result: Study, folder: Path) -> None:
    from cspmine.render.plots import plot_study
    from cspmine.studies.folder import CSV, JSON, PLOTS

    written = [CSV, JSON]
    try:
        for name in PLOTS:
            plot_study(result, folder / name)
            written.append(name)
    except MissingExtraError as error:
        note(f"no plots: {error}, then repeat this command")
    note(f"wrote {', '.join(written)} in {folder}")


def _status(result: Study) -> Status:
    if result.limit is not None:
        note(limit_advice(LimitError(result.limit)))
    elif any(board.any_undecided for board in result):
        note(f"some games are undecided: {limit_advice(LimitError('budget'))}")
    else:
        return Status.DONE
    return Status.INCOMPLETE
