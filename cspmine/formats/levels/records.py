"""What a JSON record adds for another game: a graph, clues beside the board, given mines and a level's answer."""

import math
from dataclasses import replace
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.board import Level
from cspmine.board.grid import Graph, Grid, cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.board.shown import GroupClue
from cspmine.board.tilings import Point
from cspmine.board.variants.rule import VALUE
from cspmine.formats.levels.answers import checked_answer
from cspmine.formats.levels.tokens import token_position
from cspmine.formats.reading import Options
from cspmine.formats.text import quoted

KEYS = ("graph", "groups", "facts")


def variant_keys(position: Position) -> dict[str, Any]:
    grid, record = position.grid, position.game
    if grid.graph:
        record["graph"] = {"neighbours": grid.graph.adjacency, "outlines": grid.graph.outlines}
    if position.groups:
        record["groups"] = [group._asdict() for group in position.groups]
    if position.facts:
        record["facts"] = [divmod(index, grid.width) for index in sorted(position.facts)]
    return record


def variant_position(record: dict[str, Any], rows: list[Any], options: Options) -> Position:
    position = token_position(rows, options)
    grid = position.grid
    try:
        if "graph" in record:
            grid = replace(grid, graph=_graph(record["graph"], grid))
        groups = tuple(_group(grid, **group) for group in record.get("groups", ()))
        facts = frozenset(map(grid.index, record.get("facts", ())))
    except InputError:
        raise
    except (TypeError, ValueError, KeyError, OverflowError):
        raise InputError('"graph", "groups" and "facts" must be as cspmine writes them') from None
    if any(position.codes[fact] != FLAG for fact in facts):
        raise InputError('each cell of "facts" must be an F in "rows"')
    return replace(position, grid=grid, groups=groups, facts=facts)


def read_level(first: Position, rows: list[Any], options: Options) -> Level:
    whole = token_position(rows, options)
    if whole.grid != replace(first.grid, graph=None):
        raise InputError('"answer" and "rows" must have the same cells')
    mines = whole.codes.count(FLAG) if first.mines is None else first.mines
    answer = checked_answer(replace(first, codes=whole.codes, special=whole.special, mines=mines, facts=frozenset()))
    shown = [index for index in first.grid.indices if first.codes[index] not in (COVERED, FLAG) or index in first.facts]
    for index in {*shown, *first.special}:
        if first.clue_at(index) != answer.clue_at(index) or (
            index in shown and first.token(index) != answer.token(index)
        ):
            raise InputError(f'{cell_name(first.grid.cell(index))} in "rows" does not fit "answer"')
    return Level.of(answer, shown, first.special)


def _graph(record: dict[str, Any], grid: Grid) -> Graph:
    adjacency, cells = tuple(tuple(sorted(set(near))) for near in record["neighbours"]), set(grid.indices)
    outlines = tuple(tuple(map(_point, outline)) for outline in record["outlines"])
    is_sound = len(adjacency) == len(outlines) == grid.size and all(len(outlines[at]) > 2 for at in cells)
    if not is_sound or not all(type(near) is int and near in cells for each in adjacency for near in each):
        raise ValueError
    return Graph(adjacency, outlines)


def _group(grid: Grid, name: str, cells: list[Any], value: str, at: Any = None) -> GroupClue:
    indices = list(map(grid.index, cells))
    if not isinstance(name, str) or not name.isprintable() or len(name) > 100 or len(set(indices)) < len(indices):
        raise InputError(f"the group {quoted(name)} needs a short name, and no cell twice")
    if not VALUE.fullmatch(value := str(value)) or "." in value or value.startswith("-") != value.endswith("-"):
        raise InputError(f"the group {quoted(name)} shows {quoted(value)}, which is no count of mines")
    return GroupClue(name, tuple(map(grid.cell, indices)), value, at and _point(at))


def _point(pair: Any) -> Point:
    x, y = map(float, pair)
    if not math.isfinite(x * y):
        raise ValueError
    return x, y
