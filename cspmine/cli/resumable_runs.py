"""What the commands that play seeded games, and can be resumed, have in common."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cspmine.base.budget import Watch
from cspmine.base.errors import LimitError
from cspmine.base.randomness import seed_text
from cspmine.cli.compile_note import compiling_noted
from cspmine.cli.options import CELL, Command
from cspmine.cli.output import note, progress_watch
from cspmine.cli.workers import workers

if TYPE_CHECKING:
    from cspmine.studies.checkpoint import Checkpoint

LOGIC_OPTION = click.option(
    "--logic",
    type=click.Choice(["none", "count", "subset", "full"]),
    default="full",
    show_default=True,
    help="What counts as proved: nothing, single clues, also one clue inside another, or all that follows.",
)
_DEAL_OPTIONS = (
    click.option(
        "--first-click",
        type=click.Choice(["opening", "safe"]),
        default="opening",
        show_default=True,
        help="Keep the start cell and its neighbours clear, or the cell alone.",
    ),
    click.option("--start", type=CELL, metavar="r4c4", help="The first click. By default, the centre."),
    click.option("--torus", is_flag=True, help="Wrap the edges."),
    click.option("--seed", metavar="WORD", help="Any word or number. By default one is drawn, and printed."),
)


def deal_options(command: Command) -> Command:
    for option in reversed(_DEAL_OPTIONS):
        command = option(command)
    return command


def find_policies_here(*policies: str | None) -> None:
    """Let a MODULE:FUNCTION be imported from the current folder, as `python -m` does."""
    if any(":" in (policy or "") for policy in policies):
        sys.path.insert(0, str(Path.cwd()))


@contextmanager
def resumable_run(
    checkpoint: Callable[[], Checkpoint | None], seed: str | None, jobs: int | None, scheduler: str | None
) -> Iterator[dict[str, Any]]:
    """The library's `seed`, `watch`, `jobs` and `executor`. `checkpoint` reads the run's folder, if it has one."""
    notes = []
    if seed is None:
        saved = store.seed if (store := checkpoint()) else None
        seed = seed_text(saved)
        notes.append(f"seed {seed}" + ("" if saved is None else ", from the folder"))
    try:
        with workers(jobs, scheduler) as where, compiling_noted(), progress_watch() as bar:
            yield {"seed": seed, "watch": _noting_first(notes, bar), **where}
    except (KeyboardInterrupt, ChildProcessError, ConnectionError, LimitError):
        if (store := checkpoint()) and store.seed is not None:
            note(f"the finished games are saved in {store.path}; the same command resumes")
        raise


def _noting_first(notes: list[str], bar: Watch) -> Watch:
    """Prints `notes` once the settings are accepted and before any game, so even a broken run can be repeated."""

    def show(stage: str, share: float) -> None:
        while notes:
            note(notes.pop())
        if bar.on_progress is not None:
            bar.on_progress(stage, share)

    return Watch(show)
