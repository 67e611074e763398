"""How far a player's flags are believed. Every analysis of a user's position begins here."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast, get_args, overload

from cspmine.analysis.memo import Memo
from cspmine.analysis.solving import backbone_of
from cspmine.analysis.thin import keep_thin_count, thin_count
from cspmine.base.budget import Meter
from cspmine.base.errors import InputError
from cspmine.base.frozen import FrozenDict
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Flags, Position
from cspmine.counting.shares import Ratio, certainty, shares_by_cell
from cspmine.model.marks import SETTLED_MINE
from cspmine.model.model import Model
from cspmine.model.problem import FlagCheck, FlagVerdict, Problem
from cspmine.model.propagation import UnsatisfiableError
from cspmine.rules.classic import BoardProblem
from cspmine.rules.problems import as_problem

QuickProof = Callable[[Problem, list[int], Meter, Memo], bool]
"""Whether these cells are soon seen to be mines. It may raise `UnsatisfiableError`."""


@overload
def problem_of(
    subject: Position, flags: Flags, meter: Meter, memo: Memo, facts: Iterable[Cell] = ()
) -> BoardProblem: ...
@overload
def problem_of(
    subject: Position | Model, flags: Flags, meter: Meter, memo: Memo, *, quick_proof: QuickProof | None = None
) -> Problem: ...
def problem_of(
    subject: Position | Model,
    flags: Flags,
    meter: Meter,
    memo: Memo,
    facts: Iterable[Cell] = (),
    quick_proof: QuickProof | None = None,
) -> Problem:
    """The problem to analyse. Under `check` it keeps only the flags that are proved, unless they conflict.

    `facts` are the cells whose flags stand for mines that were given.
    """
    if flags not in get_args(Flags):
        raise InputError(f"flags must be 'check', 'trust' or 'ignore', not {flags!r}")
    problem = as_problem(subject)
    if flags == "trust" or not isinstance(problem, BoardProblem) or FLAG not in problem.codes:
        return problem
    given = problem.stated.facts.union(map(problem.number, facts))
    placed = [flag for flag in problem.flags if flag not in given] if given else problem.flags
    if not placed:
        return problem
    bare = problem.lifting(placed)
    if flags == "ignore":
        bare.flag_check = FlagCheck(ignored=frozenset(problem.named(placed)))
        return bare
    with suppress(UnsatisfiableError):  # the flags are not to blame, and the analysis will find what is
        if problem.is_variant or not (quick_proof or partial(_soon_proved, problem))(bare, placed, meter, memo):
            return _checked(problem, bare, placed, meter, memo)
    return problem


def verdicts_on(flags: Iterable[Any], safe: Collection[Any], mined: Collection[Any]) -> FrozenDict[Any, FlagVerdict]:
    return FrozenDict({flag: "proved" if flag in mined else "wrong" if flag in safe else "unproved" for flag in flags})


def _checked(problem: BoardProblem, bare: Problem, placed: list[int], meter: Meter, memo: Memo) -> Problem:
    without = backbone_of(bare, meter, memo, by="count")
    unproved = [flag for flag in placed if not without.values.get(flag)]
    if not unproved:
        return problem
    safe, mined = (frozenset(bare.named(without.holding(value))) for value in (False, True))
    verdicts = verdicts_on(problem.named(placed), safe, mined)
    try:
        if "wrong" in verdicts.values():
            raise UnsatisfiableError
        trusting = backbone_of(problem, meter, memo, by="count")
    except UnsatisfiableError:
        problem.flag_check = FlagCheck(verdicts)
        return problem
    believed = problem.lifting(unproved)
    further = frozenset(problem.named(trusting.holding(False))) - safe
    believed.flag_check = FlagCheck(verdicts, further, without.limit or trusting.limit)
    return believed


def _soon_proved(problem: BoardProblem, bare: Problem, flags: list[int], meter: Meter, memo: Memo) -> bool:
    """Single clues prove most flags, and a quick count the rest. Proved flags rule out nothing, so it serves twice."""
    marks, parts, _ = rest = bare.reduced(memo)
    doubtful = [flag for flag in flags if marks[flag] != SETTLED_MINE]
    if not doubtful:
        problem.reduce_as(rest, flags)
        return True
    if not (shares := thin_count(bare, meter, memo)):
        return False
    by_cell = shares_by_cell(parts, shares.boxes)
    if not all([marks[flag] == COVERED and certainty(by_cell.get(flag, shares.interior)) for flag in doubtful]):
        return False
    boxes = [[by_cell[cells[0]] for cells, _ in each.boxes] for each in problem.reduced(memo).parts.components]
    keep_thin_count(problem, shares._replace(boxes=cast("list[list[Ratio]]", boxes)), meter, memo)
    return True
