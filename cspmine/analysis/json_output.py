"""An analysis as the JSON object that `check` prints."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING

from cspmine.analysis.long_numbers import digits, fraction_text
from cspmine.analysis.results import Conflict
from cspmine.board.grid import Cell
from cspmine.board.position import Position

if TYPE_CHECKING:
    from cspmine.analysis.analyze import Analysis

Record = dict[str, object]


def analysis_record(analysis: Analysis, fractions: bool) -> Record:
    position, chances = analysis.position, analysis.probabilities
    record: Record = {
        "status": analysis.status,
        "width": position.width,
        "height": position.height,
        "mines": position.mines,
        "safe": sorted(analysis.safe),
        "mined": sorted(analysis.mined),
        "undecided": sorted(analysis.undecided),
        "layouts": None if analysis.layouts is None else digits(analysis.layouts),
        "method": analysis.method,
        "probabilities": None if chances is None else chances.to_rows(),
        "conflict": conflict_record(analysis.conflict),
        "limit": analysis.limit,
    }
    if chances is not None and analysis.method == "approx":
        record["intervals"] = _grid(position, chances, chances.interval)
    if fractions:
        text = cache(fraction_text)
        record["fractions"] = None if chances is None else _grid(position, chances, lambda cell: text(chances[cell]))
    if analysis.contents is not None:
        record["contents"] = _grid(position, analysis.contents, analysis.contents.__getitem__)
    if analysis.flags is not None:
        record["flags"] = {
            verdict: [cell for cell, found in analysis.flags.items() if found == verdict]
            for verdict in ("proved", "unproved", "wrong")
        }
    return record


def conflict_record(conflict: Conflict | None) -> Record | None:
    return None if conflict is None else asdict(conflict)


def _grid(position: Position, cells: Iterable[Cell], value: Callable[[Cell], object]) -> list[list[object]]:
    rows: list[list[object]] = [[None] * position.width for _ in range(position.height)]
    for row, column in cells:
        rows[row][column] = value((row, column))
    return rows
