"""`cspmine dataset`."""

from pathlib import Path
from typing import Any

import click

from cspmine.cli.options import budget_options
from cspmine.cli.output import Status, note
from cspmine.cli.resumable_runs import LOGIC_OPTION, deal_options, find_policies_here, resumable_run
from cspmine.cli.workers import worker_options
from cspmine.requests.answers import limit_note


@click.command()
@click.option("--board", required=True, metavar="B", help="WIDTHxHEIGHTxMINES, or a level such as expert.")
@click.option("--positions", type=int, required=True, metavar="N", help="How many to write.")
@click.option(
    "--at",
    type=click.Choice(["guesses", "rounds"]),
    default="guesses",
    show_default=True,
    help="Take the positions in which logic stalls, or one after each round of opening all the safe cells.",
)
@click.option(
    "--policy",
    default="safest",
    show_default=True,
    metavar="POLICY",
    help="Who moves when logic stalls: safest, best, or your own MODULE:FUNCTION.",
)
@LOGIC_OPTION
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), required=True, metavar="FILE", help="A .npz or .parquet file."
)
@deal_options
@worker_options
@budget_options(time_limit=None)
def dataset(output: Path, seed: str | None, jobs: int | None, scheduler: str | None, **options: Any) -> Status:
    """Play random games, and write their positions with the layout, exact chances, and safe and mined masks.

    The games are those of `cspmine study` with the same seed. If the command is stopped, the same command resumes.

    \b
    Examples:
      cspmine dataset --board expert --positions 100000 --seed friday -o train.npz
      cspmine dataset --board beginner --positions 1000 --policy agent:choose --logic none -o met.npz
    """
    from cspmine.datasets import collecting

    find_policies_here(options["policy"])
    with resumable_run(lambda: collecting.Progress(output), seed, jobs, scheduler) as arguments:
        done = collecting.dataset(output=output, **arguments, **options)
    note(f"wrote {_counted(done['positions'], 'position')} from {_counted(done['games'], 'game')} to {output}")
    if not done["cut_short"]:
        return Status.DONE
    advice = limit_note("budget")
    note(f"{_counted(done['cut_short'], 'game')} ended early, at a position that was not counted: {advice}")
    return Status.INCOMPLETE


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
