"""An analysis as the JSON object that `check` prints."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from cspmine.analysis.flag_text import Verdicts, flags_judged
from cspmine.analysis.long_numbers import digits, fraction_text
from cspmine.analysis.results import Conflict
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG
from cspmine.model.problem import FlagVerdict, ModelProblem, Problem
from cspmine.rules.problems import as_problem

if TYPE_CHECKING:
    from cspmine.analysis.analyze import Analysis

Record = dict[str, object]


def analysis_record(analysis: Analysis[Any], fractions: bool) -> Record:
    problem, chances = as_problem(analysis.position), analysis.probabilities
    record: Record = {
        "status": analysis.status,
        **problem.to_dict(),
        "safe": in_order(problem, analysis.safe),
        "mined": in_order(problem, analysis.mined),
        "undecided": in_order(problem, analysis.undecided),
        "layouts": None if analysis.layouts is None else digits(analysis.layouts),
        "method": analysis.method,
        "probabilities": None if chances is None else chances.to_rows(),
        "conflict": conflict_record(analysis.conflict),
        "limit": analysis.limit,
    }
    if chances is not None and analysis.method == "approx":
        record["intervals"] = _grid(problem, chances.interval)
    if fractions:
        text = cache(fraction_text)
        record["fractions"] = None if chances is None else _grid(problem, lambda cell: text(chances[cell]))
    if analysis.contents is not None:
        record["contents"] = _grid(problem, analysis.contents.__getitem__)
    return record | flag_keys(analysis.flags, analysis.safe_if_flags)


def flag_keys(verdicts: Verdicts, safe_if_flags: Collection[Cell]) -> Record:
    if verdicts is None:
        return {}
    flags = {verdict: flags_judged(verdicts, verdict) for verdict in get_args(FlagVerdict)}
    return {"flags": flags, "safe_if_flags": sorted(safe_if_flags)}


def in_order(problem: Problem, cells: Collection[Any]) -> list[Any]:
    """A model's names need not compare."""
    return list(filter(cells.__contains__, problem.cells)) if isinstance(problem, ModelProblem) else sorted(cells)


def conflict_record(conflict: Conflict | None) -> Record | None:
    if conflict is None:
        return None
    return {key: value for key, value in asdict(conflict).items() if key != "rules" or value}


def _grid(problem: Problem, value: Callable[[Any], object]) -> list[list[object]]:
    cells = zip(problem.cells, problem.codes, strict=False)
    values = [value(cell) if code in (COVERED, FLAG) else None for cell, code in cells]
    return [values[start : start + problem.width] for start in range(0, len(values), problem.width or 1)]
