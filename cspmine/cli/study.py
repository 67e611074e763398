"""`cspmine study`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cspmine.base.errors import MissingExtraError
from cspmine.cli.options import budget_options, json_option, tiling_option
from cspmine.cli.output import Status, note, print_json, printable
from cspmine.cli.resumable_runs import LOGIC_OPTION, deal_options, find_policies_here, resumable_run
from cspmine.cli.workers import worker_options
from cspmine.requests.answers import limit_note

if TYPE_CHECKING:
    from cspmine.studies.results import Study

_GAMES = 1000
_FILE = click.Path(path_type=Path)


@click.command()
@click.option("--board", "boards", multiple=True, metavar="B...", help="WIDTHxHEIGHTxMINES, or a level such as expert.")
@click.argument("more_boards", nargs=-1, metavar="")
@click.option("--boards", "pack", type=_FILE, metavar="PACK", help="Play each board of this file from its start cell.")
@click.option("--size", "sizes", multiple=True, metavar="WxH,...", help="Sweep over these sizes, at each --density.")
@click.option("--density", "densities", multiple=True, metavar="D,...", help="As 0.2, 20% or FIRST:LAST:STEP.")
@click.option("--games", type=int, metavar="N", help=f"Games on each board. By default {_GAMES}, or a whole pack.")
@click.option(
    "--policy",
    default="safest",
    show_default=True,
    metavar="POLICY",
    help="What to do when logic stalls: none, safest, best, or your own MODULE:FUNCTION.",
)
@click.option("--against", metavar="POLICY", help="Also play this policy on the same games, and give the difference.")
@click.option("--effort", type=int, default=1, show_default=True, metavar="N", help="How far the policy best searches.")
@LOGIC_OPTION
@click.option("--total/--no-total", default=True, help="Whether full logic may use the mine total. It may by default.")
@deal_options
@tiling_option
@click.option("--outcomes", type=_FILE, metavar="FILE.jsonl", help="Write how each game ended.")
@click.option(
    "--replays", type=_FILE, metavar="FILE.jsonl", help="Write the games that the policy lost and --against won."
)
@worker_options
@click.option("-o", "--output", "folder", type=_FILE, metavar="DIR", help="Save here, and resume from here.")
@budget_options(time_limit=None)
@json_option
def study(
    boards: tuple[str, ...],
    more_boards: tuple[str, ...],
    pack: Path | None,
    sizes: tuple[str, ...],
    densities: tuple[str, ...],
    games: int | None,
    seed: str | None,
    outcomes: Path | None,
    replays: Path | None,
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
      cspmine study --board beginner --logic none --policy agent:choose --against best --replays lost.jsonl
      cspmine study --boards pack.jsonl --policy agent:choose --against best
      cspmine study --board 16x16x40 --tiling hex
      cspmine study --size 16x16,32x32 --density 0.1:0.3:0.02 --policy none --torus -o sweep
    """
    from cspmine.cli.study_games import check_paths, write_outcomes, write_replays
    from cspmine.studies import run
    from cspmine.studies.folder import Folder

    chosen = [*_items(boards + more_boards), *_swept(sizes, densities)]
    if bool(chosen) == bool(pack):
        raise click.UsageError(
            "give a --board, such as expert or 30x16x99, or a --size and a --density, or else --boards"
        )
    check_paths(outcomes, replays, pack)
    find_policies_here(options["policy"], options["against"])
    if pack:
        seed = seed or ""  # none is drawn, since nothing is dealt
    elif games is None:
        games = _GAMES
    folder = options["folder"]
    with resumable_run(lambda: folder and Folder(folder), seed, jobs, scheduler) as arguments:
        result = run.study(pack or chosen, games, outcomes=bool(outcomes or replays), **arguments, **options)
    _print(result, as_json)
    if folder is not None and result.limit is None:
        _add_plots(result, folder)
    for path, write in ((outcomes, write_outcomes), (replays, write_replays)):
        if path is not None and result.limit is None:
            write(result, path)
        elif path is not None:
            note(f"{path} is written only when the study is finished")
    return _status(result)


def _items(values: tuple[str, ...]) -> list[str]:
    return [item for value in values for item in value.split(",") if item.strip()]


def _swept(sizes: tuple[str, ...], densities: tuple[str, ...]) -> list[str]:
    from cspmine.studies.board_ranges import sweep

    if bool(sizes) != bool(densities):
        raise click.UsageError("a sweep needs both --size and --density")
    return sweep(_items(sizes), _items(densities))


def _print(result: Study, as_json: bool) -> None:
    from cspmine.render.terminal.study_table import study_table

    if as_json:
        for record in result.to_dicts():
            print_json(record)
    else:
        click.echo(("" if result.seed is None else f"Seed {printable(result.seed)}\n") + study_table(result))


def _add_plots(result: Study, folder: Path) -> None:
    from cspmine.render.pictures.plots import plot_study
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
        note(limit_note(result.limit))
    elif any(board.any_undecided for board in result):
        note(f"some games are undecided: {limit_note('budget')}")
    else:
        return Status.DONE
    return Status.INCOMPLETE
