"""A replay as JSON holds it: a board's record, with the actions."""

import json
from collections.abc import Mapping
from typing import Any

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.base.schema import SCHEMA
from cspmine.board.board import Board, Level
from cspmine.board.grid import Cell, Grid
from cspmine.board.minefield import Action
from cspmine.board.replay import Clicks, Replay

_LONGEST_PATH = 1e15
_VARIANT_KEYS = ("tiling", "holes", "answer", "graph", "groups", "facts")


def replay_record(replay: Replay) -> dict[str, Any]:
    board, grid = replay.board, replay.board.grid
    rare = {
        "torus": grid.torus,
        "opened": sorted(map(list, replay.opened)),
        "clicks": replay.clicks and replay.clicks._asdict(),
        "notes": list(replay.notes),
        "undone": replay.undone,
        "undone_fatal": replay.undone_fatal,
    }
    return {
        "width": grid.width,
        "height": grid.height,
        "mines": board.mines,
        "layout": sorted(map(list, board.layout)),
        "start": board.start and list(board.start),
        "mode": replay.mode,
        "rules": replay.rules,
        "seconds": replay.seconds,
        **{key: value for key, value in rare.items() if value},
        **_variant_record(board),
        "actions": [
            {"kind": action.kind, "cell": list(action.cell), "seconds": action.seconds} for action in replay.actions
        ],
    }


def _variant_record(board: Board) -> Mapping[str, object]:
    """A level's `rules` take the place of those for floods, which it does not have."""
    if board.grid.is_classic and not isinstance(board, Level):
        return {}
    from cspmine.formats.json_objects import board_record

    return json.loads(json.dumps(board_record(board)))  # type: ignore[no-any-return]


def _variant_board(record: dict[str, Any]) -> Board:
    from cspmine.formats.json_objects import read_record
    from cspmine.formats.reading import Options

    keys = (*_VARIANT_KEYS, "width", "height", "torus", "rules", "layout", "start", "rows" * ("answer" in record))
    options = Options()
    return read_record({"schema": SCHEMA} | {key: record.get(key) for key in keys}, options).as_board(options)


def replay_of_record(given: Mapping[str, Any]) -> Replay:
    if not isinstance(given, Mapping):
        raise InputError(f"a replay's record is a JSON object, not {type(given).__name__}")
    record = {key: value for key, value in given.items() if value is not None}
    if whole_number(record.get("schema", SCHEMA), '"schema"') > SCHEMA:
        raise InputError(f"this has schema {record['schema']}, which needs a newer cspmine")
    needed = ("rows" if "answer" in record else "layout", "actions")
    if missing := [key for key in ("width", "height", *needed) if key not in record]:
        raise InputError(f'a replay needs "{missing[0]}"')
    grid = Grid(record["width"], record["height"], record.get("torus", False))
    if any(key in record for key in _VARIANT_KEYS):
        board = _variant_board(record)
        grid = board.grid
    else:
        board = Board(grid, _cells(record, "layout", grid), record.get("start"))
    if "layout" in record and isinstance(board, Level) and _cells(record, "layout", grid) != board.layout:
        raise InputError('"layout" does not have the mines of "answer"')
    if record.get("mines", board.mines) != board.mines:
        raise InputError(f'"mines" is {record["mines"]!r:.40}, but "layout" has {board.mines}')
    return Replay(
        board,
        tuple(_action(entry, number, grid) for number, entry in enumerate(_list(record, "actions"), 1)),
        record.get("mode", "classic"),
        record.get("seconds"),
        _clicks(record["clicks"]) if "clicks" in record else None,
        "cspmine" if isinstance(board, Level) else record.get("rules", "cspmine"),
        _cells(record, "opened", grid),
        tuple(map(str, _list(record, "notes"))),
        record.get("undone", 0),
        record.get("undone_fatal", 0),
    )


def _list(record: dict[str, Any], key: str) -> list[Any]:
    value = record.get(key, [])
    if not isinstance(value, list | tuple):
        raise InputError(f'"{key}" must be a list, not {value!r:.40}')
    return list(value)


def _cells(record: dict[str, Any], key: str, grid: Grid) -> frozenset[Cell]:
    listed = _list(record, key)
    cells = frozenset(grid.cell(grid.index(cell)) for cell in listed)
    if len(cells) < len(listed):
        raise InputError(f'"{key}" lists a cell twice')
    return cells


def _action(entry: Any, number: int, grid: Grid) -> Action:
    if not isinstance(entry, Mapping) or not {"kind", "cell"} <= entry.keys():
        raise InputError(f'action {number} must be an object with a "kind" and a "cell"')
    try:
        return Action(entry["kind"], grid.cell(grid.index(entry["cell"])), entry.get("seconds"))
    except InputError as error:
        raise InputError(f"action {number}: {error}") from None


def _clicks(entry: Any) -> Clicks:
    if not isinstance(entry, Mapping):
        raise InputError('"clicks" must be an object with "left", "right" and "chord"')
    left, right, chord = (whole_number(entry.get(key), f'"{key}" of "clicks"') for key in ("left", "right", "chord"))
    path = entry.get("path")
    if path is not None and not (isinstance(path, int | float) and 0 <= path < _LONGEST_PATH):
        raise InputError(f'"path" must be a distance, not {path!r:.40}')
    return Clicks(left, right, chord, path)
