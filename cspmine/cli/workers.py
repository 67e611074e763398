"""Where bulk work runs: local processes, or a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from cspmine.cli.options import Command
from cspmine.cli.output import note

_JOBS = click.option("--jobs", type=int, metavar="N", help="Processes to use. By default, all cores.")
_SCHEDULER = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")


def worker_options(command: Command) -> Command:
    return _JOBS(_SCHEDULER(command))


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[dict[str, Any]]:
    """The library's `jobs` and `executor` arguments."""
    from cspmine.base.cluster import dask_executor
    from cspmine.base.parallel import all_cores

    if scheduler is None:
        yield {"jobs": all_cores() if jobs is None else jobs}
        return
    with dask_executor(scheduler, note) as (executor, threads):
        yield {"jobs": (threads or None) if jobs is None else jobs, "executor": executor}
