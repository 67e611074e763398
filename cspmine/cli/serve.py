"""`cspmine serve`. Each request runs its command in this process, so a reply is just what the command would print."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple

import click

from cspmine.analyzer import Analyzer
from cspmine.base.errors import InputError
from cspmine.base.schema import record_json
from cspmine.cli.main import status_of
from cspmine.cli.output import Status
from cspmine.cli.serve_requests import CommandLine, command_line, usage_fault, with_keys
from cspmine.formats.text import MAX_BYTES
from cspmine.kernel.parts import compiling_in_background

_WARM_UP = b'{"op": "check", "rows": ["????", "1221"], "mines": 2}'


@click.command()
def serve() -> None:
    """Answer requests from a program, as JSON Lines on standard input and output.

    A request names a command as its "op", and gives the board and the command's options as further keys.

    \b
    Example:
      echo '{"id": 1, "op": "hint", "rows": ["001??", "012??", "01???"], "mines": 3}' | cspmine serve
    """
    analyzer = Analyzer()
    with compiling_in_background():
        _reply(_WARM_UP, analyzer)  # loads the solvers before the game's first move
        for line in _lines(sys.stdin.buffer):
            click.echo(_reply(line, analyzer))


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to show that it is."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while len(rest) > MAX_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES + 1)
        if len(line) > MAX_BYTES or not line.isspace():
            yield line


def _reply(line: bytes, analyzer: Analyzer) -> str:
    head: dict[str, object] = {"id": None}
    try:
        request = _parsed(line)
        head["id"] = request.get("id")
        command = command_line(request)
        status, records, notes = _run(command, analyzer)
    except InputError as error:
        return record_json(head | {"error": str(error)})
    except click.ClickException as error:
        return record_json(head | {"error": with_keys(usage_fault(error), request["op"])})
    notes = [with_keys(note, request["op"]) for note in notes]
    if status != Status.DONE and len(records) < (command.listed or 1):
        head["error"] = notes.pop()
    if notes:
        head["notes"] = notes
    if not records:
        return record_json(head)
    # The records are JSON already, and reading them back would cost as much as working them out.
    listed = "" if command.listed is None else f', "records": [{", ".join(records)}]'
    return f"{records[0][:-1]}, {json.dumps(head)[1:-1]}{listed}}}"


def _parsed(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_BYTES:
        raise InputError(f"a request can be at most {MAX_BYTES:,} bytes long")
    try:
        request = json.loads(line)
        if not isinstance(request, dict):
            raise InputError('a request must be a JSON object, such as {"op": "check", "rows": ["1?"]}')
        json.dumps(request.get("id"), allow_nan=False)  # it has to go back
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {error}") from None
    return request


class _Outcome(NamedTuple):
    status: int
    records: list[str]
    notes: list[str]


@lru_cache(maxsize=8)
def _context(command: click.Command, arguments: tuple[str, ...], analyzer: Analyzer) -> click.Context:
    """A game asks with the same options move after move, and parsing them costs as much as an analysis."""
    return command.make_context(command.name, list(arguments), obj=analyzer.memo)


def _run(line: CommandLine, analyzer: Analyzer) -> _Outcome:
    context = _context(line.command, line.arguments, analyzer)
    requests, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(line.standard_input), "utf-8")
    try:
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
            status = status_of(lambda: line.command.invoke(context))
    finally:
        sys.stdin = requests
    if status == Status.INTERRUPTED:
        raise KeyboardInterrupt
    notes = []
    for text in errors.getvalue().splitlines():
        if text.startswith("cspmine: "):
            notes.append(text.removeprefix("cspmine: ").removeprefix("error: ").removeprefix("standard input: "))
        else:
            click.echo(text, err=True)  # a warning, or the details of a fault
    return _Outcome(status, output.getvalue().splitlines(), notes)
