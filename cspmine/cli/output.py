"""What every command shares on the way out: exit statuses, JSON lines, notes and progress."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from enum import IntEnum
from typing import Any

import click

from cspmine.base.budget import Watch
from cspmine.base.errors import ContradictionError, Error, InputError, LimitError, NoBoardError
from cspmine.base.schema import record_json
from cspmine.requests.answers import Answer, error_text

_QUIET_SECONDS = 0.5  # work that ends sooner shows no bar


class Status(IntEnum):
    """Exit statuses. A command returns one, or None for `DONE`."""

    DONE = 0
    NO = 1
    BAD_INPUT = 2
    INCOMPLETE = 3
    FAULT = 70
    INTERRUPTED = 130
    PIPE_CLOSED = 141


STATUS_OF_RESULT = {"ok": Status.DONE, "contradiction": Status.NO, "undecided": Status.INCOMPLETE}


def combined(statuses: Iterable[Status]) -> Status:
    """The status of a run over several inputs."""
    seen = set(statuses)
    return next((s for s in (Status.BAD_INPUT, Status.INCOMPLETE, Status.NO) if s in seen), Status.DONE)


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that it cannot drive the terminal."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def note(text: str) -> None:
    """One line on standard error."""
    with suppress(InputError, OSError):  # standard output reports its own failure, at its next use
        sys.stdout.flush()  # so that the two streams stay in order when they go to one file
    click.echo(f"cspmine: {printable(text)}", err=True)


def report_error(error: Exception) -> Status:
    """Print an error's one line, and return the exit status that it calls for."""
    status = Status.BAD_INPUT if isinstance(error, Error | OSError) else Status.FAULT
    if isinstance(error, LimitError | ContradictionError | NoBoardError):
        status = Status.INCOMPLETE if isinstance(error, LimitError) else Status.NO
    note("error: " * (status == Status.BAD_INPUT) + error_text(error))
    return status


def status_of(answer: Answer[Any], place: str | None = None) -> Status:
    """The exit status for an answer, once its note is printed."""
    if answer.note:
        note(f"{place}: " * bool(place) + answer.note)
    return STATUS_OF_RESULT[answer.status]


def print_json(record: Mapping[str, object]) -> None:
    click.echo(record_json(record))


@contextmanager
def progress_watch() -> Iterator[Watch]:
    """A watch that draws a bar on standard error, if that is a terminal and the work turns out long."""
    if not sys.stderr.isatty():
        yield Watch()
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    # No time remaining is shown: the share is often that of the budget spent, and most work ends long before that.
    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1.0)
    began = time.monotonic()
    with ExitStack() as stack:

        def show(stage: str, share: float) -> None:
            bar.update(task, description=stage, completed=share)
            if not bar.live.is_started and time.monotonic() - began > _QUIET_SECONDS:
                stack.enter_context(bar)

        yield Watch(show)
