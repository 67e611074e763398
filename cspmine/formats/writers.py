"""Writing positions and boards in other programs' formats."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from cspmine.base.errors import InputError
from cspmine.base.schema import record_json
from cspmine.board.board import Board, Level
from cspmine.board.grid import Grid
from cspmine.board.position import NUMBERLESS, Position
from cspmine.formats.detect import read_any
from cspmine.formats.json_objects import board_record, position_record
from cspmine.formats.levels.writing import write_hexcells, write_tametsi
from cspmine.formats.programs.jsminesweeper import write_analysis_link
from cspmine.formats.programs.mbf import write_mbf
from cspmine.formats.programs.pttacg import LLAMASWEEPER_PAGE, PTTACG_PAGE, write_pttacg
from cspmine.formats.programs.tatham import write_game_id
from cspmine.formats.reading import OnNote, Options, Reading, ignore_note
from cspmine.formats.text import quoted

LAYOUT_WRITERS: dict[str, Callable[[Board], str | bytes]] = {
    "mbf": write_mbf,
    "mbf-hex": lambda board: write_mbf(board).hex(" ") + "\n",
    "pttacg": lambda board: write_pttacg(board, PTTACG_PAGE),
    "llamasweeper": lambda board: write_pttacg(board, LLAMASWEEPER_PAGE),
    "tatham": write_game_id,
}
LEVEL_WRITERS = {"tametsi": write_tametsi, "hexcells": write_hexcells}
WRITERS = ("grid", "mine", "json", "jsminesweeper", *LAYOUT_WRITERS, *LEVEL_WRITERS)
ONE_LINE_FORMATS = ("json", "jsminesweeper", "pttacg", "llamasweeper", "tatham")
"""Several boards in one of these, one after another, make a pack."""

_LONGEST_LINKED_SIDE = 100
_FEWEST_CELLS_IN_MINES = 9  # it keeps that many clear around the first click
_SUFFIXES = {".txt": "grid", ".mine": "mine", ".json": "json", ".jsonl": "json", ".mbf": "mbf"}
_SUFFIXES |= {".puz": "tametsi", ".hexcells": "hexcells"}


def format_of_path(path: str | os.PathLike[str]) -> str | None:
    return _SUFFIXES.get(Path(path).suffix.lower())


def convert(item: Position | Board, to: str, *, on_note: OnNote | None = None) -> str | bytes:
    """A position or board in another format: bytes for `mbf`, and otherwise text that ends in a newline.

    A board written in a format for positions gives the position after its first click.
    `on_note` is called with a sentence for each thing that the format drops.

    >>> convert(Position.from_rows(["1?", "?F"], mines=1), "mine")
    '2x2x1\\n1H\\nHF\\n'
    """
    if not isinstance(item, Position | Board):
        raise InputError(f"only a Position or a Board can be converted, not {type(item).__name__}")
    reading = Reading(board=item) if isinstance(item, Board) else Reading(item)
    return write_reading(reading, Options(note=on_note or ignore_note), to)


def write_reading(reading: Reading, options: Options, to: str) -> str | bytes:
    if to not in WRITERS:
        models = "export_model writes cnf, gcnf and opb"
        raise InputError(f"{quoted(to)} is not a format that can be written: {', '.join(WRITERS)}; {models}")
    if to == "json":
        return record_json(_record(reading, options)) + "\n"
    if to in LEVEL_WRITERS:
        return LEVEL_WRITERS[to](reading.as_board(options))
    shown = reading.board.first if isinstance(reading.board, Level) else reading.position
    is_classic = shown.is_classic if shown else reading.as_board(options).grid.is_classic
    if not is_classic or (isinstance(reading.board, Level) and to != "grid"):
        return _write_variant(reading, options, to)
    if to in LAYOUT_WRITERS:
        return _write_layout(reading, options, to)
    position = reading.as_position(options)
    written = _write_position(position, to, options.note)
    had_layout = reading.board is not None or options.start is not None
    dropped = {
        "the layout": had_layout,
        "the start cell": had_layout and reading.as_board(options).start is not None,
        f"the mine total of {position.mines}": to == "grid" and position.mines is not None,
    }
    _note_dropped(dropped, position.grid, to, options.note)
    return written


def _write_variant(reading: Reading, options: Options, to: str) -> str:
    position = reading.as_position(options) if to == "grid" else None
    if position is None or position.grid.graph or position.groups or position.facts or not position.game:
        raise InputError(f"the {to} format cannot hold this game, so it would be another one: use json")
    rules = ", ".join(position.game.get("rules", ()))
    lines = {"Tiling": position.grid.tiling, "Rules": rules, "Mines": position.mines}
    _note_dropped({"the layout": reading.board is not None}, position.grid, to, options.note)
    head = "".join(f"{key}: {value}\n" for key, value in lines.items() if value not in ("", None))
    return f"{head}{position.width}x{position.height}\n{position}\n"


def _record(reading: Reading, options: Options) -> dict[str, object]:
    if isinstance(reading.board, Level):
        return board_record(reading.board) | position_record(reading.as_position(options))
    if reading.board is None and options.start is None:
        return position_record(reading.as_position(options))
    board = replace(reading, position=None).as_board_or_puzzle(options) if reading.board else reading.as_board(options)
    assert isinstance(board, Board)
    if _adds_to(reading.position, board) and options.start is None:
        return board_record(board) | position_record(reading.as_position(options))
    if reading.replay and reading.replay.board == board:
        return reading.replay.to_dict()
    return board_record(board)


def _adds_to(position: Position | None, board: Board) -> bool:
    """Whether the position shows play that the board alone would not bring back."""
    if position is None or not (position.clues and position.covered):
        return False
    return board.start is None or position != board.opening()


def _write_layout(reading: Reading, options: Options, to: str) -> str | bytes:
    board = Reading(board=reading.as_board(options)).as_board_or_puzzle(options)
    assert isinstance(board, Board)
    dropped = {
        "the start cell": to != "tatham" and board.start is not None,
        "the cells opened and flagged": options.start is None and _adds_to(reading.position, board),
    }
    _note_dropped(dropped, board.grid, to, options.note)
    if to in ("pttacg", "llamasweeper") and max(board.grid.width, board.grid.height) > _LONGEST_LINKED_SIDE:
        options.note(f"the {to} page opens no board above {_LONGEST_LINKED_SIDE} cells a side; cspmine reads this link")
    if to == "tatham" and board.grid.size < _FEWEST_CELLS_IN_MINES:
        options.note(f"Mines rejects a board of fewer than {_FEWEST_CELLS_IN_MINES} cells; cspmine reads this ID")
    return LAYOUT_WRITERS[to](board)


def _write_position(position: Position, to: str, note: OnNote) -> str:
    if to == "grid":
        return _write_grid(position)
    if position.cut:
        raise InputError(f"the {to} format cannot hold a board that is cut: use grid or json")
    if position.mines is None:
        raise InputError(f"the {to} format needs the mine total: give --mines")
    if NUMBERLESS in position.codes:
        raise InputError(f"the {to} format cannot hold an open cell with no number: use grid or json")
    if to == "jsminesweeper":
        return write_analysis_link(position, note)
    return f"{position.width}x{position.height}x{position.mines}\n{str(position).replace('?', 'H')}\n"


def _write_grid(position: Position) -> str:
    """Rows alone, unless they would pass for labels or a header: then the size goes above them."""
    cut = f"Cut: {', '.join(position.cut)}\n" if position.cut else ""
    text = f"{cut}{position}\n"
    try:
        if read_any(text, Options(torus=position.grid.torus)).position == position.with_mines(None):
            return text
    except InputError:
        pass
    return f"{cut}{position.width}x{position.height}\n{position}\n"


def _note_dropped(dropped: dict[str, bool], grid: Grid, to: str, note: OnNote) -> None:
    names = [name for name, is_dropped in (dropped | {"the torus": grid.torus}).items() if is_dropped]
    if names:
        note(f"the {to} format drops {' and '.join(filter(None, [', '.join(names[:-1]), names[-1]]))}")
