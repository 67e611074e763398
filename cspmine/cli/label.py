"""`cspmine label`."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from cspmine.base.budget import Budget
from cspmine.cli.compile_note import compiling_noted
from cspmine.cli.inputs import Inputs, position_options, refuse_overwrite
from cspmine.cli.options import budget_options
from cspmine.cli.output import STATUS_OF_RESULT, Status, combined, note, progress_watch
from cspmine.cli.workers import worker_options, workers


@click.command()
@click.argument("source", metavar="INPUT")
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="A .npz, .parquet or .jsonl file, or - for JSON Lines."
)
@position_options
@worker_options
@budget_options()
def label(source: str, output: str, inputs: Inputs, jobs: int | None, scheduler: str | None, budget: Budget) -> Status:
    """Write the status, mine probabilities, and safe and mined masks of many positions.

    INPUT is a .npy array (positions, height, width) with -1 on covered cells, a .npz or Parquet file with such
    "positions", or JSON Lines with a position on each line, such as {"rows": ["1??", "1??"], "mines": 2}. A bad or
    impossible record is marked, and the rest go on. The budget and the time limit are for each position.

    \b
    Example:
      cspmine label positions.npy --mines 99 -o labels.npz
    """
    from cspmine.datasets.batches import Reader
    from cspmine.datasets.labelling import Job

    refuse_overwrite(output, [source])
    name = inputs.name(source)
    reader = Reader(replace(inputs.options, note=lambda text: note(f"{name}: {text}")))
    with inputs.open(source) as stream, workers(jobs, scheduler) as where, compiling_noted(), progress_watch() as watch:
        job = Job(reader, inputs.flags, budget, watch, **where)
        if output == "-":
            counts = job.to_stream(stream, name, sys.stdout.buffer)
        else:
            counts = job.to_file(stream, name, Path(output))
    found = {status: count for status, count in counts.items() if count}
    note(f"labelled {sum(found.values()):,}: {', '.join(f'{count:,} {status}' for status, count in found.items())}")
    return combined(STATUS_OF_RESULT.get(status, Status.BAD_INPUT) for status in found)
