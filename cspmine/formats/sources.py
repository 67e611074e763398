"""Reading positions and boards from text and files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.edges import named_edges
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.board.replay import Replay
from cspmine.board.variants.names import Rules
from cspmine.formats.detect import read_any
from cspmine.formats.packs import entries, is_pack
from cspmine.formats.reading import OnNote, Options, Reading, ignore_note
from cspmine.formats.screenshots.screenshot import Box, Framing, Screenshot
from cspmine.formats.screenshots.signatures import read_head
from cspmine.formats.text import MAX_BYTES, errors_at
from cspmine.formats.typed.symbols import Symbols, named_symbols

FilePath = str | os.PathLike[str]


def parse(
    text: str | bytes,
    mines: int | None = None,
    *,
    mines_left: int | None = None,
    torus: bool = False,
    tiling: str = "square",
    rules: Rules = (),
    format: str | None = None,
    symbols: Symbols | None = None,
    start: Cell | str | None = None,
    on_note: OnNote | None = None,
) -> Position:
    """The position in a grid, a link, or the content of a file in any readable format.

    `mines` is the total, flags included; `mines_left` is the game's counter. Either wins over a header.
    A layout gives the position after the click on its start cell, or on `start`.
    `symbols`, such as `".=0,x=flag"` or `{9: "flag"}`, says what symbols mean, and `format` overrides detection.
    `on_note` is called with a sentence for each doubt that was settled. Raises `InputError` on what cannot be read.

    >>> parse("5x3:0,0,m6cbe")
    Position.from_rows(['001??', '012??', '01???'], mines=3)
    """
    options = Options(mines, mines_left, torus, format, named_symbols(symbols), start, on_note or ignore_note)
    options = options.stating(tiling, rules)
    return read_one(text, options).as_position(options)


def read(
    path: FilePath,
    mines: int | None = None,
    *,
    mines_left: int | None = None,
    torus: bool = False,
    tiling: str = "square",
    rules: Rules = (),
    format: str | None = None,
    symbols: Symbols | None = None,
    start: Cell | str | None = None,
    on_note: OnNote | None = None,
) -> Position:
    """The position in a file. The arguments are those of `parse`."""
    options = Options(mines, mines_left, torus, format, named_symbols(symbols), start, on_note or ignore_note)
    options = options.stating(tiling, rules)
    with opened(path) as stream, errors_at(str(path)):
        return read_one(read_head(stream), options).as_position(options)


def parse_board(
    text: str | bytes,
    *,
    torus: bool = False,
    tiling: str = "square",
    rules: Rules = (),
    format: str | None = None,
    symbols: Symbols | None = None,
    start: Cell | str | None = None,
    on_note: OnNote | None = None,
) -> Board:
    """The layout in any format that holds one, with its start cell if it has one or `start` gives one.

    >>> sorted(parse_board("b=53&m=205").layout)
    [(0, 3), (2, 2), (2, 4)]
    """
    options = Options(None, None, torus, format, named_symbols(symbols), start, on_note or ignore_note)
    options = options.stating(tiling, rules)
    return read_one(text, options).as_board(options)


def read_pack(
    path: FilePath,
    *,
    torus: bool = False,
    tiling: str = "square",
    rules: Rules = (),
    format: str | None = None,
    symbols: Symbols | None = None,
    start: Cell | str | None = None,
    on_note: OnNote | None = None,
) -> Iterator[Board | Position]:
    """Each board in a file, or each position where there is no layout or the layout is a puzzle's answer.

    The file holds one of them, or a JSON object, link or game ID on each line. It is read as the result is consumed.
    """
    options = Options(None, None, torus, format, named_symbols(symbols), start, on_note or ignore_note)
    options = options.stating(tiling, rules)
    with opened(path) as stream:
        for line, content in entries(stream):
            with errors_at(entry_place(str(path), line)):
                item = read_any(content, options).as_board_or_puzzle(options)
            yield item


def parse_replay(content: str | bytes, *, format: str | None = None) -> Replay:
    """The game in the content of an AVF, RMV, EVF, MVF or RAWVF file, a Mines save, or our own JSON."""
    return read_one(content, Options(format=format, needs_replay=True)).as_replay()


def read_replay(path: FilePath, *, format: str | None = None) -> Replay:
    """The game in a file, in any format that `parse_replay` reads."""
    with opened(path) as stream, errors_at(str(path)):
        options = Options(format=format, suffix=Path(path).suffix, needs_replay=True)
        return read_one(read_head(stream), options).as_replay()


def read_screenshot(
    picture: FilePath | bytes,
    mines: int | None = None,
    *,
    mines_left: int | None = None,
    cut: str | Iterable[str] | None = None,
    box: Box | None = None,
    size: tuple[int, int] | None = None,
) -> Screenshot:
    """The position in a picture, given as a path or as bytes, with its doubtful cells, cut edges and place.

    `cut` names the edges at which the picture cuts the board, or is `"all"` or `"none"`. `box` is the board's left,
    top, right and bottom in pixels, and `size` its columns and rows. Each is found from the picture by default.
    """
    if not isinstance(picture, bytes):
        with opened(picture) as stream, errors_at(str(picture)):
            return read_screenshot(read_head(stream), mines, mines_left=mines_left, cut=cut, box=box, size=size)
    framing = Framing(None if cut is None else named_edges(cut), box, size)
    options = Options(mines, mines_left, format="picture", framing=framing)
    screenshot = read_any(picture, options).screenshot
    assert screenshot is not None
    return screenshot


def read_one(data: str | bytes, options: Options) -> Reading:
    if not isinstance(data, str | bytes):
        raise InputError(
            f"give text or bytes, not {type(data).__name__}: cspmine.read takes a path, Position.from_array an array"
        )
    if is_pack(data if isinstance(data, bytes) else data[:MAX_BYTES].encode(errors="replace")):
        raise InputError("this is a pack of several boards, but one is needed: give one of its lines")
    return read_any(data, options)


def entry_place(source: str, line: int | None) -> str:
    return source if line is None else f"{source}, line {line}"


@contextmanager
def opened(path: FilePath) -> Iterator[BinaryIO]:
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot read {str(path)[:200]}: {getattr(error, 'strerror', None) or error}") from None
    with stream:
        yield stream
