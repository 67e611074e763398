"""`cspmine serve`."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from cspmine.analysis.memo import Memo
from cspmine.cli.output import print_json
from cspmine.formats.text import MAX_BYTES
from cspmine.kernel.parts import compiling_in_background
from cspmine.requests.replies import reply

_WARM_UP = b'{"op": "check", "rows": ["????", "1221"], "mines": 2}'


@click.command()
def serve() -> None:
    """Answer requests from a program, as JSON Lines on standard input and output.

    A request names a command as its "op", and gives the board and the command's options as further keys.

    \b
    Example:
      echo '{"id": 1, "op": "hint", "rows": ["001??", "012??", "01???"], "mines": 3}' | cspmine serve
    """
    memo = Memo()
    with compiling_in_background():
        reply(_WARM_UP, memo)  # loads the solvers before the game's first move
        for line in _lines(sys.stdin.buffer):
            print_json(reply(line, memo))


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to show that it is."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while len(rest) > MAX_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES + 1)
        if len(line) > MAX_BYTES or not line.isspace():
            yield line
