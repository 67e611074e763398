"""A request to `serve`, as the command line that it stands for. The command then checks its own options."""

import json
import re
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple, get_args

import click

from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.board.grid import cell_name
from cspmine.cli.main import cli
from cspmine.cli.options import CELL
from cspmine.formats.other_keys import check_game
from cspmine.formats.text import quoted
from cspmine.generation.dealt import Method

OPS = ("check", "explain", "hint", "sample", "generate", "verify")
MOST_RECORDS = 1000

_BOARD_KEYS = ("rows", "layout", "width", "height", "mines", "mines_left", "torus", "cut", "start")
_FOR_PICTURES = ("whole", "cut", "board_box", "board_size")
_FOR_SHEETS = ("title", "per_page", "paper", "no_key")
_NOT_FOR_REPLIES = (*_FOR_PICTURES, *_FOR_SHEETS, "json", "format", "move", "jobs", "reveal", "solution", "to")
_MISSPELT = 0.8  # the likeness to an option's name from which a key is taken for a slip


class CommandLine(NamedTuple):
    command: click.Command
    arguments: tuple[str, ...]
    standard_input: bytes
    listed: int | None  # how many records are asked for, if they are to come as a list


def command_line(request: dict[str, Any]) -> CommandLine:
    op = request.get("op")
    if op not in OPS:
        raise InputError(f'"op" must be {listing(OPS, "or")}, not {quoted(op)}')
    reads_a_board, options = op != "generate", _options(op)
    arguments = ["--json", *(("--format=json", "-") if reads_a_board else ("--jobs=1",))]
    board = {"schema": request.get("schema")}
    for key, value in request.items():
        if value is None or key in ("id", "op", "schema"):
            continue
        if reads_a_board and key in _BOARD_KEYS:
            board[key] = value
        elif reads_a_board and key == "method" and value in get_args(Method):
            continue  # how a board that is sent back was dealt, and no option of `check`
        elif key in options:
            arguments += _words(key, value, options[key])
        # One of our own records may be sent back whole. The reader judges its other keys, as it does in a file.
        elif "schema" in request and not get_close_matches(key, options.keys() - _BOARD_KEYS, cutoff=_MISSPELT):
            board[key] = value
        else:
            known = sorted({*options, *(_BOARD_KEYS if reads_a_board else ())})
            raise InputError(f"{op} takes no {quoted(key)}; it takes {listing(known)}")
    if not reads_a_board:
        check_game(board, ())
    count = request.get("count") if "count" in options else None
    if count is not None and (type(count) is not int or not 1 <= count <= MOST_RECORDS):
        raise InputError(f'"count" must be a whole number from 1 to {MOST_RECORDS:,}')
    return CommandLine(_command(op), tuple(arguments), json.dumps(board).encode(), count)


def usage_fault(error: click.ClickException) -> str:
    """Click's message, with an option called by its key."""
    if isinstance(error, click.BadParameter) and isinstance(error.param, click.Option):
        return f'"{_key(error.param)}": {error.message}'
    return error.format_message()


def with_keys(message: str, op: str) -> str:
    """A command's message, with each option that a request can give called by its key."""
    keys = {name: f'"{key}"' for key, option in _options(op).items() for name in option.opts}
    return re.sub(r"--[a-z-]+", lambda name: keys.get(name[0], name[0]), message)


@cache
def _command(op: str) -> click.Command:
    command = cli.get_command(click.Context(cli), op)
    assert command is not None
    return command


@cache
def _options(op: str) -> dict[str, click.Option]:
    """Those that name no file, and leave the reply a record."""
    options = [each for each in _command(op).params if isinstance(each, click.Option)]
    return {
        _key(option): option
        for option in options
        if not isinstance(option.type, click.Path | click.File) and _key(option) not in _NOT_FOR_REPLIES
    }


def _key(option: click.Option) -> str:
    return option.opts[-1].removeprefix("--").replace("-", "_")


def _words(key: str, value: Any, option: click.Option) -> list[str]:
    if option.is_flag:
        if not isinstance(value, bool):
            raise InputError(f'"{key}" must be true or false, not {quoted(value)}')
        return option.opts[-1:] if value else option.secondary_opts[-1:]
    values = value if option.multiple and isinstance(value, list) else [value]
    return [f"{option.opts[-1]}={_text(key, each, option)}" for each in values]


def _text(key: str, value: Any, option: click.Option) -> str:
    if type(value) in (str, int, float):
        return str(value)
    if option.type is not CELL:
        raise InputError(f'"{key}" must be a number or text, not {quoted(value)}')
    if not isinstance(value, list) or [type(part) for part in value] != [int, int] or min(value) < 0:
        raise InputError(f'"{key}" must be [row, column] from 0, or a name such as "r3c5", not {quoted(value)}')
    return cell_name((value[0], value[1]))
