"""JSON objects that hold a position, a board or a puzzle, and bare matrices."""

import re
from dataclasses import replace
from typing import Any, get_args

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.base.schema import SCHEMA
from cspmine.base.wording import listing
from cspmine.board.board import Board, Level
from cspmine.board.edges import named_edges
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.minefield import Rules
from cspmine.board.position import SYMBOLS, Position
from cspmine.board.replay import Replay
from cspmine.formats.levels import records
from cspmine.formats.levels.tokens import read_tokens, token_position
from cspmine.formats.other_keys import check_cells, check_game, says_classic
from cspmine.formats.reading import (
    Options,
    Origin,
    Reading,
    board_of_cells,
    check_total,
    first_misfit,
    total_from_counter,
)
from cspmine.formats.stated_totals import with_stated_totals
from cspmine.formats.text import quoted, split_lines, tidy
from cspmine.formats.typed.grid import read_grid
from cspmine.formats.typed.literals import load_literal
from cspmine.formats.typed.matrices import matrix_position
from cspmine.formats.typed.settings import take_settings

# A bracket that opens a line or follows an assignment or a call, and whose content begins like data.
LITERAL_START = re.compile(
    r"""(?:^[ \t]*+|(?:=|\bbe|\w\()[ \t]*+)"""
    r"""([\[{](?=\s*+(?:[-\[{("'0-9?.\]}]|//|/\*|\#|\w{1,20}+\s*+[:,]))|\((?=\s*+[("']))""",
    re.MULTILINE,
)

_LOOSE_ROW = re.compile(r"[ \t]*+(?:(?:-1|[0-8?FH])[ \t,]*+){2,}+")
_POSITION_KEYS = ("rows", "board", "grid", "position", "cells")
_TOTAL_KEYS = ("mines", "total_mines", "num_mines", "mine_count")
_OUR_KEYS = ("schema", "width", "height", "mines_left", "torus", "cut", "layout", "start", "actions", *_TOTAL_KEYS)
_OTHER_TOTAL_KEY = re.compile(r"(n|num|number_?of|total)?_?(mines|bombs|(mine|bomb)s?_?(count|total))")


def read_json(text: str, options: Options) -> Reading:
    opening = LITERAL_START.search(text)
    if opening is None:
        raise InputError("the input holds no JSON object and no list of rows")
    value = load_literal(text, opening.start(1))
    if isinstance(value, list) and value and isinstance(value[0], dict):
        if len(value) > 1:
            raise InputError(f"the input holds {len(value)} objects; a pack has one to a line and no brackets around")
        value = value[0]
    if isinstance(value, dict):
        return read_record(value, options)
    end = max(text.rfind("]"), text.rfind("}")) + 1
    lines_of_matrix = "[" + "\n" * text.count("\n", opening.start(1), end) + "]"  # so that each line keeps its number
    around = split_lines(text[: opening.start(1)] + lines_of_matrix + text[end:]) if end else []
    if any(_LOOSE_ROW.fullmatch(line) for line in around):
        raise InputError("a row of cells stands outside the brackets of the matrix")
    if not options.is_classic and isinstance(value, list):
        return Reading(with_stated_totals(token_position(value, options), around))
    return Reading(matrix_position(value, options, around))


def read_record(given: dict[str, Any], options: Options) -> Reading:
    record = {key.strip().lower(): value for key, value in given.items() if value is not None}
    if (_number(record, "schema") or SCHEMA) > SCHEMA:
        raise InputError(f"this has schema {record['schema']}, which needs a newer cspmine")
    if record.get("torus", False) not in (True, False):
        raise InputError(f'"torus" must be true or false, not {quoted(record["torus"])}')
    options = replace(
        options, torus=options.torus or bool(record.get("torus")), cut=named_edges(record.get("cut") or options.cut)
    )
    others = [key for key, value in record.items() if _OTHER_TOTAL_KEY.fullmatch(key) and type(value) is int]
    source = next((key for key in _POSITION_KEYS if isinstance(record.get(key), list | str)), None)
    used = {*_OUR_KEYS, *others, source or "rows"}
    rules = record.get("rules")  # a replay's say how clicks work
    options = options.stating(
        "square" if record.get("tiling") and says_classic(record["tiling"]) else record.get("tiling") or None,
        None if rules in get_args(Rules) or says_classic(rules) else rules,
    )
    is_variant = not options.is_classic or _has_tokens(record.get("rows")) or ("schema" in record and "graph" in record)
    is_variant |= isinstance(record.get("groups"), list) and "rows" in record and _is_ours(record["groups"])
    is_level = (is_variant or "schema" in record) and source == "rows" and isinstance(record.get("answer"), list)
    used |= {
        "tiling",
        "rules",
        "holes" * ("layout" in record),
        *records.KEYS * (is_variant or is_level),
        "answer" * is_level,
    }
    if "actions" in record and "layout" in record:  # the cells that were open when the replay began
        used.add("opened")
    unused = {key: value for key, value in given.items() if key.strip().lower() not in used}
    known = {key: value for key, value in record.items() if key in used}
    check_game(known | unused, known, options.torus)
    stated = [key for key in _TOTAL_KEYS if key in record]
    numbers = [key for key in stated if not isinstance(record[key], list)]  # a list says where the mines are
    totals = {_number(record, key) for key in numbers or others or stated}
    if len(totals) > 1:
        raise InputError("the object states two mine totals")
    total = totals.pop() if totals else None
    position = _position(record, source, total, options, is_variant or is_level) if source else None
    if position is not None:
        check_cells(known | unused, known, position)
        holes = record.get("holes")
        if isinstance(holes, list) and any(
            isinstance(at, list) and at not in map(list, position.grid.holes) for at in holes
        ):
            raise InputError('beside "rows", "holes" is not read: write null in "rows" for each hole')
    if is_level and position:
        level = records.read_level(position, record["answer"], options)
        reading = Reading(None if position == level.first else position, level, origin=_origin(record))
        return _with_replay(reading, record) if "actions" in record else reading
    if "layout" not in record:
        if position is None:
            raise _no_board(unused)
        return Reading(position)
    if options.cut:
        raise InputError('a "layout" is a whole board, so it cannot be "cut"')
    board = _board(record, position.grid if position else _grid(record, options))
    check_total(total, board)
    if position is None and board.start is not None and any(isinstance(value, list) for value in unused.values()):
        check_cells(known | unused, known, board.opening())
    if position is not None and (misfit := first_misfit(position, board)):
        raise InputError(f'the open cell {cell_name(misfit)} in "rows" does not fit "layout"')
    if options.rules and (position is None or board.start is not None):
        raise InputError('under rules, a board needs "rows" for its opening and "answer", in place of a "layout"')
    reading = Reading(position, board, puzzle=position is not None and board.start is None, origin=_origin(record))
    return _with_replay(reading, record) if "actions" in record else reading


def _origin(record: dict[str, Any]) -> Origin | None:
    match [record.get(key) for key in ("seed", "index", "generator")]:
        case [str(seed), int(index), int(generator)]:
            return seed, index, generator
    return None


def _has_tokens(rows: Any) -> bool:
    """Whether there is a hole, or a clue with a rule of its own. In another program's matrix, null may be covered."""
    cells = [cell for row in rows if isinstance(row, list) for cell in row] if isinstance(rows, list) else []
    texts = {cell for cell in cells if isinstance(cell, str)}
    has_hole = None in cells and "?" in texts and all(cell is None or isinstance(cell, str) for cell in cells)
    return has_hole or any(re.fullmatch(r"[A-Za-z'?]+:[-.0-9]+", text) for text in texts)


def _is_ours(groups: list[Any]) -> bool:
    return any(isinstance(group, dict) and "cells" in group for group in groups)


def _no_board(unused: dict[str, Any]) -> InputError:
    needs = 'the object needs "rows" for a position, or "width", "height" and "layout" for a board'
    for key, value in unused.items():
        rows = value if isinstance(value, list) and key not in ("probabilities", "solutions", "safe", "mined") else []
        if len(rows) > 1 and all(isinstance(row, list | str) and len(row) == len(rows[0]) > 2 for row in rows):
            return InputError(f'{needs}; if the matrix under {quoted(key)} is the position, name it "rows"')
    return InputError(needs)


def _with_replay(reading: Reading, record: dict[str, Any]) -> Reading:
    """Another program may mean something else by "actions", and its board is read all the same."""
    try:
        replay = Replay.from_dict(record)
    except InputError as error:
        return replace(reading, replay_fault=str(error))
    return replace(reading, replay=replay, board=reading.board if "start" in record else replay.board)


def _number(record: dict[str, Any], key: str, least: int = 0) -> int | None:
    value = record.get(key)
    if value is None:
        return None
    if (number := _as_integer(value)) is None:
        raise InputError(f'"{key}" must be a whole number, not {quoted(value)}')
    return whole_number(number, f'"{key}"', least)


def _grid(record: dict[str, Any], options: Options) -> Grid:
    width, height = _number(record, "width"), _number(record, "height")
    if width is None or height is None:
        raise InputError('a "layout" needs "width" and "height" beside it')
    grid = options.grid(width, height)
    if not isinstance(holes := record.get("holes", []), list):
        raise InputError(f'"holes" must be a list of [row, column] pairs, not {quoted(holes)}')
    return replace(grid, holes=frozenset(_cell(hole, "holes", grid) for hole in holes))


def _position(record: dict[str, Any], key: str, total: int | None, options: Options, is_variant: bool) -> Position:
    if isinstance(record[key], str):
        text, options = take_settings(tidy(record[key]), replace(options, format=None))
        position = (read_grid if options.is_classic else read_tokens)(text, options).position
        assert position is not None
        if any(key in record for key in records.KEYS) and is_variant:
            raise InputError(f'beside {listing(records.KEYS, "or")}, "rows" must be a list')
    elif is_variant:
        position = records.variant_position(record, record[key], options)
    else:
        is_ours = all(isinstance(row, str) and not row.strip(SYMBOLS) for row in record[key])
        position = matrix_position(record[key], options, total=total, sized=is_ours or "width" in record)
    for name, found in (("width", position.width), ("height", position.height)):
        if _number(record, name) not in (None, found):
            raise InputError(f'"{name}" is {record[name]}, but the {name} of "{key}" is {found}')
    if total is None and (left := _number(record, "mines_left", -position.grid.size)) is not None:
        total = total_from_counter(position, left)
    return position if total is None else position.with_mines(total)


def _board(record: dict[str, Any], grid: Grid) -> Board:
    if not isinstance(record["layout"], list):
        raise InputError(f'"layout" must be a list of [row, column] pairs, not {quoted(record["layout"])}')
    start = _cell(record["start"], "start", grid) if "start" in record else None
    return board_of_cells(grid, (_cell(cell, "layout", grid) for cell in record["layout"]), start)


def _cell(value: Any, key: str, grid: Grid) -> Cell:
    if isinstance(value, list) and len(value) == 2:
        row, column = map(_as_integer, value)
        if row is not None and column is not None:
            return grid.cell(grid.index((row, column)))
    if not isinstance(value, str) or len(value) > 20:
        raise InputError(f'"{key}" holds {quoted(value)}, which is not a [row, column] pair')
    return grid.cell(grid.index(value))


def _as_integer(value: Any) -> int | None:
    """Other tools write 3 as 3.0 or "3"."""
    if type(value) is int:
        return value
    whole = re.fullmatch(r"\s*(-?[0-9]{1,9})(\.0{1,2})?\s*", str(value)) if isinstance(value, str | float) else None
    return int(whole[1]) if whole else None


def position_record(position: Position) -> dict[str, object]:
    cut = {"cut": list(position.cut)} if position.cut else {}
    return {
        **_size_record(position.grid, position.mines),
        **cut,
        **records.variant_keys(position),
        "rows": position.rows,
    }


def board_record(board: Board) -> dict[str, object]:
    if isinstance(board, Level):
        return position_record(board.first) | {"answer": board.answer.rows}
    grid, start = board.grid, None if board.start is None else list(board.start)
    if grid.graph:
        raise InputError("a board on a graph cannot be written with a start cell: write its opening")
    shape: dict[str, object] = {} if grid.tiling == "square" else {"tiling": grid.tiling}
    shape |= {"holes": list(map(list, sorted(grid.holes)))} if grid.holes else {}
    return {
        **_size_record(board.grid, board.mines),
        **shape,
        "layout": list(map(list, sorted(board.layout))),
        "start": start,
    }


def _size_record(grid: Grid, mines: int | None) -> dict[str, object]:
    return {"width": grid.width, "height": grid.height, "mines": mines, **({"torus": True} if grid.torus else {})}
