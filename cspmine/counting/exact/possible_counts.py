"""Which mine counts a changing set of constraints allows, recounting only the components that change."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from cspmine.base.budget import Allowance
from cspmine.counting.exact.listing import PAIRS_A_CONFLICT
from cspmine.counting.exact.tally import count_component
from cspmine.counting.exact.work import Task
from cspmine.model import count_sets
from cspmine.model.components import boxed, linked_groups
from cspmine.model.connected import Connected
from cspmine.model.count_sets import CountSet
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import UnsatisfiableError, Values, propagate
from cspmine.solvers.cores import ConstraintOracle, Members
from cspmine.solvers.refutations import total_equation

_WORK_A_CONSTRAINT = 12  # to propagate and regroup it
_WORK_A_BOX = 60  # beyond the rows that the count itself pays for


class PossibleCounts:
    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self._known: dict[tuple[Any, ...], CountSet] = {}

    def counts(
        self, variables: int, constraints: Sequence[Constraint], given: Mapping[Any, bool] | None = None
    ) -> CountSet:
        """How many of that many variables can be true."""
        self.allowance.spend(_WORK_A_CONSTRAINT * (len(constraints) + 5))
        try:
            values, left = propagate(constraints, given)
        except UnsatisfiableError:
            return 0
        free = variables - len(values) - len({variable for constraint in left for variable in constraint.variables})
        counts = count_sets.span(0, free) << sum(values.values())
        for group in linked_groups(left):
            counts = count_sets.add(counts, self._of_group(tuple(group)))
        return counts

    def _of_group(self, group: tuple[Constraint, ...]) -> CountSet:
        if group not in self._known:
            component = boxed(group)
            self.allowance.spend(_WORK_A_BOX * len(component.boxes))
            task = Task(partial(count_component, component))
            counted = task.run(self.allowance, self.allowance.meter.budget.memory, foresee=True)
            self._known[group] = counted.support(counted.packed_ways)
        return self._known[group]


class TotalOracle:
    """Members are places in a model's constraints, and the total always holds.

    A SAT solver is hopeless at arguments that add up a whole board, so this counts instead.
    """

    def __init__(self, model: Model, allowance: Allowance) -> None:
        self.given: Values = {}
        self._model = model
        self._possible = PossibleCounts(allowance)

    def counts(self, members: Members) -> CountSet:
        constraints = [self._model.constraints[member] for member in sorted(members)]
        return self._possible.counts(len(self._model.variables), constraints, self.given)

    def refute(self, members: Members) -> Members | None:
        return None if count_sets.has(self.counts(members), self._model.total or 0) else members

    def also_holding(self) -> Collection[int]:
        return ()


class _Dearer(Allowance):
    """Pays for a solver's work out of an allowance for counting."""

    def __init__(self, paying: Allowance) -> None:
        self.meter, self._paying = paying.meter, paying

    def spend(self, units: float) -> None:
        self._paying.spend(units * PAIRS_A_CONFLICT)


class PuzzleTotalOracle(TotalOracle):
    """Lines and standing rules make a count slow, so the solver has a short try first. Where cells connect, it must."""

    def __init__(self, model: Model, allowance: Allowance) -> None:
        super().__init__(model, allowance)
        self._solver = ConstraintOracle(model.constraints, _Dearer(allowance), total_equation(model))
        self._must_solve, self._is_solved = Connected in map(type, model.constraints), False

    def refute(self, members: Members) -> Members | None:
        self._solver.given = self.given
        self._is_solved = self._must_solve or self._solver.answers_soon(members)
        return self._solver.refute(members) if self._is_solved else super().refute(members)

    def also_holding(self) -> Collection[int]:
        return self._solver.also_holding() if self._is_solved else ()


def total_oracle(model: Model, allowance: Allowance, is_variant: bool) -> TotalOracle:
    return (PuzzleTotalOracle if is_variant else TotalOracle)(model, allowance)
