"""`cspmine convert`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import click

from cspmine.base.errors import InputError
from cspmine.base.files import atomic_writer
from cspmine.cli.inputs import Inputs, position_options, refuse_overwrite
from cspmine.cli.output import Status, report_error
from cspmine.formats.reading import Options, Reading
from cspmine.formats.writers import LAYOUT_WRITERS, ONE_LINE_FORMATS, WRITERS, format_of_path, write_reading
from cspmine.solvers.export import MODEL_FORMATS, export_model

_TARGETS = (*WRITERS, *MODEL_FORMATS)


@click.command()
@click.argument("source", metavar="INPUT")
@click.option(
    "--to",
    type=click.Choice(_TARGETS, case_sensitive=False),
    metavar="FORMAT",
    help=f"One of {', '.join(_TARGETS)}. By default, the one that the suffix of -o names.",
)
@click.option("-o", "--output", metavar="FILE", help="Write to FILE, not to standard output.")
@position_options
def convert(source: str, to: str | None, output: str | None, inputs: Inputs) -> Status:
    """Write a position, a layout or the model in another format.

    INPUT is a file, - for standard input, a share link or a game ID.

    \b
    Examples:
      cspmine convert examples/expert.mine --to jsminesweeper
      cspmine convert examples/expert.mine -o expert.cnf
      cspmine convert '5x3:0,0,m6cbe' --to grid
    """
    output = None if output == "-" else output
    to = to or _format_of_output(output)
    if output is not None:
        refuse_overwrite(output, [source])
    elif to == "mbf" and sys.stdout.isatty():
        raise InputError("mbf is binary: give -o FILE, or use --to mbf-hex")
    results = _converted(source, to, inputs)
    if output is None:
        return _print_all(results)
    with atomic_writer(output) as stream:
        for result in results:
            if isinstance(result, InputError):
                raise result  # a file with a board missing would pass for the whole pack
            stream.write(result)
    return Status.DONE


def _format_of_output(output: str | None) -> str:
    suffix = Path(output or "").suffix.lower().removeprefix(".")
    if to := suffix if suffix in MODEL_FORMATS else format_of_path(output or ""):
        return to
    raise InputError(f"give --to, with one of {', '.join(_TARGETS)}")


def _converted(source: str, to: str, inputs: Inputs) -> Iterator[bytes | InputError]:
    def write(reading: Reading, options: Options) -> bytes:
        if inputs.flags == "ignore" and reading.position and options.start is None and to not in LAYOUT_WRITERS:
            # The counter becomes a total while the flags are still there.
            reading = replace(reading, position=reading.as_position(options).without_flags())
            options = replace(options, mines=None, mines_left=None)
        if to in MODEL_FORMATS:
            return export_model(reading.as_position(options), to).encode()
        written = write_reading(reading, options, to)
        return written.encode() if isinstance(written, str) else written

    results = (result for _, result in inputs.each(source, write))
    first = list(islice(results, 2))
    if len(first) > 1 and to not in ONE_LINE_FORMATS:
        raise InputError(
            f"{inputs.name(source)} is a pack, but the {to} format holds one board: "
            f"give one of its lines, or convert to one of {', '.join(ONE_LINE_FORMATS)}"
        )
    return chain(first, results)


def _print_all(results: Iterator[bytes | InputError]) -> Status:
    status = Status.DONE
    for result in results:
        if isinstance(result, InputError):
            status = report_error(result)
        else:
            click.echo(result, nl=False)
    return status
