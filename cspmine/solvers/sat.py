"""The adapter for PySAT: native cardinality constraints, selectors, limits and Ctrl-C."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, product, starmap
from operator import neg
from typing import Self

from pysat.solvers import Minicard

from cspmine.base.budget import Allowance
from cspmine.model.clauses import clauses_of
from cspmine.model.components import Component
from cspmine.model.connected import Connected
from cspmine.model.model import Constraint
from cspmine.model.shaped import Table

_CONFLICTS_A_SLICE = 500  # PySAT cannot hear Ctrl-C, so it works in slices short enough not to matter
_MOST_SUMMED = 150
_WORK_A_CALL = 1.0  # a conflict is about as much work


class Sat:
    """An incremental solver. Variables are numbered from 1, and a negative number is a variable's negation."""

    def __init__(self, variables: int, allowance: Allowance) -> None:
        self.allowance = allowance
        self._solver = Minicard()
        self._variables = variables
        self._conflicts = 0
        self._connected: list[tuple[Connected, dict[int, int], int | None]] = []
        self._total: tuple[Sequence[int], int, int | None] | None = None
        self.least_mines = 0  # if every solution is known to have so many, cuts can be stronger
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
        size = len(literals)
        if selector is None and 0 < low <= high < size:  # as nearly all are
            self._solver.add_atmost(literals, high)
            self._solver.add_atmost(list(map(neg, literals)), size - low)
        else:
            self._add_at_most(list(literals), high, selector)
            self._add_at_most(list(map(neg, literals)), size - low, selector)

    def add_total(self, literals: Sequence[int], total: int, selector: int | None = None) -> None:
        """Like `add_bounds`. If a search then proves hard, partial sums are named, so that it can learn about them."""
        self.add_bounds(literals, total, total, selector)
        self._total = (literals, total, selector) if 0 < total < len(literals) <= _MOST_SUMMED else None

    def _name_partial_sums(self, literals: Sequence[int], total: int, selector: int | None) -> None:
        def at_least(some: Sequence[int]) -> list[int]:
            """A literal for each count from 0, up to one that is never reached or too many: Bailleux's totalizer."""
            if len(some) == 1:
                return [true, some[0], -true]
            left, right = at_least(some[: len(some) // 2]), at_least(some[len(some) // 2 :])
            sums = [
                true,
                *[self.new_variable() for _ in range(min(len(some), total + 1))],
                *[-true] * (len(some) <= total),
            ]
            for one, other in product(range(len(left) - 1), range(len(right) - 1)):
                self.add_clause([-left[one], -right[other], sums[min(one + other, len(sums) - 1)]])
                if one + other + 1 < len(sums):
                    self.add_clause([left[one + 1], right[other + 1], -sums[one + other + 1]])
            return sums

        self.add_clause([true := self.new_variable()])
        whole, unless = at_least(literals), [-selector] if selector else []
        self.add_clause([whole[total], *unless])
        self.add_clause([-whole[total + 1], *unless])

    def add_constraint(self, constraint: Constraint, literals: Sequence[int], selector: int | None = None) -> None:
        """`literals` stand for its variables, in order."""
        self.add_bounds(literals, constraint.low, constraint.high, selector)
        if isinstance(constraint, Connected):
            self._connected.append((constraint, dict(zip(constraint.variables, literals, strict=True)), selector))
        elif isinstance(constraint, Table):
            helpers, clauses = clauses_of(constraint.form, len(literals), constraint.low, constraint.high)
            names = [*literals, *[self.new_variable() for _ in range(helpers)]]
            literal, unless = [0, *names, *map(neg, reversed(names))].__getitem__, [-selector] if selector else []
            for clause in clauses:
                self._solver.add_clause([*map(literal, clause), *unless])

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
        if answer is None and self._total:
            self._name_partial_sums(*self._total)
            self._total = None
        return None if answer and self._connected and self._cut_off(assumptions) else answer

    def _cut_off(self, assumptions: Sequence[int]) -> bool:
        """Connectivity is too large to state, so it is stated only as far as a solution breaks it."""
        true, cuts = set(self.solution()), []
        for constraint, literals, selector in self._connected:
            if selector is None or selector in assumptions:
                self.allowance.spend(len(literals) / 4)
                mines = [cell for cell, literal in literals.items() if literal in true]
                for cut in constraint.cuts(mines, self.least_mines * constraint.form.value):
                    unless = [-selector] if selector else []
                    cuts.append([literals[cell] if value else -literals[cell] for cell, value in cut.items()] + unless)
        for clause in cuts:
            self._solver.add_clause(clause)
        return bool(cuts)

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


def box_variables(component: Component) -> list[range]:
    """Variables for each box, from 1 up."""
    return list(starmap(range, pairwise(accumulate(component.box_sizes, initial=1))))


def encode_component(sat: Sat, component: Component, boxes: list[range] | None = None) -> list[range]:
    """Mines fill a box from its first variable, so that each count has just one solution."""
    boxes = boxes or box_variables(component)
    members: list[list[int]] = [[] for _ in component.constraints]
    for variables, (_, numbers) in zip(boxes, component.boxes, strict=True):
        for number in numbers:
            members[number] += variables
        for variable in variables[1:]:
            sat.add_clause([variable - 1, -variable])
    for constraint, literals in zip(component.constraints, members, strict=True):
        if type(constraint) is Constraint:
            sat.add_bounds(literals, constraint[2], constraint[3])
        else:
            sat.add_constraint(constraint, [literals[place] for place in component.places(constraint)])
    return boxes


def box_mines(solution: Sequence[int], boxes: Sequence[range]) -> list[int]:
    mines = list(accumulate([literal > 0 for literal in solution], initial=0))
    return [mines[box.stop - 1] - mines[box.start - 1] for box in boxes]
