"""The adapter for PySAT: native cardinality constraints, selectors, limits and Ctrl-C."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Self

from pysat.solvers import Minicard

from cspmine.base.budget import Allowance
from cspmine.model.components import Component

_CONFLICTS_A_SLICE = 500  # PySAT cannot hear Ctrl-C, so it works in slices short enough not to matter
_WORK_A_CALL = 1.0  # a conflict is about as much work


class Sat:
    """An incremental solver. Variables are numbered from 1, and a negative number is a variable's negation."""

    def __init__(self, variables: int, allowance: Allowance) -> None:
        self.allowance = allowance
        self._solver = Minicard()
        self._variables = variables
        self._conflicts = 0
        if variables:
            self._solver.add_clause([variables, -variables])  # so that every solution lists every variable

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def new_variable(self) -> int:
        self._variables += 1
        self._solver.add_clause([self._variables, -self._variables])
        return self._variables

    def add_clause(self, literals: Sequence[int]) -> None:
        self._solver.add_clause(literals)

    def add_bounds(self, literals: Sequence[int], low: int, high: int, selector: int | None = None) -> None:
        """From `low` to `high` of the literals are true, always or only when `selector` is."""
        self._add_at_most(list(literals), high, selector)
        self._add_at_most([-literal for literal in literals], len(literals) - low, selector)

    def prefer(self, literals: Iterable[int]) -> None:
        self._solver.set_phases(list(literals))

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """Whether there is a solution. A limit raises `LimitError`, so it is never taken for a proof."""
        while (answer := self.try_briefly(assumptions)) is None:
            pass
        return answer

    def try_briefly(self, assumptions: Sequence[int] = ()) -> bool | None:
        """Like `solve`, but None if the answer does not come soon."""
        self._solver.conf_budget(_CONFLICTS_A_SLICE)
        # With `expect_interrupt`, PySAT leaves Python's SIGINT handler alone.
        answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        before, self._conflicts = self._conflicts, self._solver.accum_stats()["conflicts"]
        self.allowance.spend(_WORK_A_CALL + self._variables / 100 + self._conflicts - before)
        return answer

    def all_solutions(self, most: int) -> list[list[int]] | None:
        """Every solution, or None if there are more than `most`. This uses the solver up."""
        solver = self._solver
        solutions: list[list[int]] = []
        while len(solutions) <= most and solver.solve_limited(expect_interrupt=True):
            solutions.append(solver.get_model())
            solver.add_clause([-literal for literal in solutions[-1]])
        self.allowance.spend(self._variables + len(solutions) * (_WORK_A_CALL + self._variables / 50))
        return solutions if len(solutions) <= most else None

    def solution(self) -> list[int]:
        """After a solve that succeeded: each variable, or its negation, in order."""
        return self._solver.get_model() or []

    def core(self) -> list[int]:
        """After a solve that failed: assumptions that are enough to make it fail."""
        return self._solver.get_core() or []

    def _add_at_most(self, literals: list[int], bound: int, selector: int | None) -> None:
        if bound < 0:
            self._solver.add_clause([] if selector is None else [-selector])
        elif bound < len(literals) and selector is None:
            self._solver.add_atmost(literals, bound)
        elif bound < len(literals):
            # MiniCard has no selectors, but counts a literal as often as it is listed.
            self._solver.add_atmost(literals + [selector] * (len(literals) - bound), len(literals))


def encode_boxes(sat: Sat, sizes: Sequence[int]) -> list[range]:
    """Variables for each box, from 1 up. Mines fill a box from its first, so each count has just one solution."""
    ends = list(accumulate(sizes, initial=1))
    boxes = [range(start, end) for start, end in pairwise(ends)]
    for box in boxes:
        for variable in box[1:]:
            sat.add_clause([variable - 1, -variable])
    return boxes


def encode_component(sat: Sat, component: Component) -> list[range]:
    boxes = encode_boxes(sat, [len(box.variables) for box in component.boxes])
    for constraint, members in zip(component.constraints, component.boxes_of_constraints(), strict=True):
        sat.add_bounds([variable for box in members for variable in boxes[box]], constraint.low, constraint.high)
    return boxes


def box_mines(solution: Sequence[int], boxes: Sequence[range]) -> list[int]:
    mines = list(accumulate([literal > 0 for literal in solution], initial=0))
    return [mines[box.stop - 1] - mines[box.start - 1] for box in boxes]
