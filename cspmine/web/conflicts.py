"""The answers about an impossible position: one conflict at once, and then all of them with their repairs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from cspmine.analysis.results import Conflict, Repair
from cspmine.base.budget import Budget, Meter, Watch
from cspmine.base.errors import LimitError
from cspmine.board.grid import Grid
from cspmine.board.position import Position
from cspmine.reasoning.repairs import flag_repairs
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.steps import groups_cited

_VERDICT = {"kind": "conflict", "headline": "This position is impossible.", "detail": "No layout of mines fits it."}


def conflict_answers(question: Question, first: Conflict, budget: Budget, watch: Watch) -> Iterator[Event]:
    """`mends` are the repairs that mend the whole board. Each conflict keeps only the others."""
    position = question.position
    yield _answer(position, [first], [], final=False)
    explanation = ANALYZER.explain(position, flags=question.flags, budget=budget, watch=watch)
    position, conflicts = explanation.position, explanation.conflicts or (first,)
    mends = list((conflicts[0].repairs or ())[: conflicts[0].whole_repairs])
    if position.mines is not None and position.has_plain_clues and question.optional("left", int) is not None:
        # While the counter is fixed, a new flag raises the total.
        mends = [repair for repair in mends if repair.symbols != ("F",)]
        with suppress(LimitError):
            mends[:0] = flag_repairs(position.with_mines(position.mines + 1), conflicts, Meter(budget, watch))
    yield _answer(position, conflicts, mends, final=True)


def _answer(position: Position, conflicts: Sequence[Conflict], mends: Sequence[Repair], final: bool) -> Event:
    grid = position.grid
    records = [
        {
            "text": conflict.text,
            "cells": [*map(grid.index, conflict.clues + conflict.flags), *groups_cited(position, conflict.rules)],
            "total": conflict.total,
            "minimal": conflict.minimal,
            "repairs": conflict.repairs and _repairs(grid, conflict.repairs[conflict.whole_repairs :]),
        }
        for conflict in conflicts
    ]
    return {"type": "answer", "final": final, "verdict": _VERDICT, "conflicts": records, "mends": _repairs(grid, mends)}


def _repairs(grid: Grid, repairs: Sequence[Repair]) -> list[dict[str, object]]:
    return [{"cell": grid.index(repair.cell), "symbols": repair.symbols, "text": repair.text} for repair in repairs]
