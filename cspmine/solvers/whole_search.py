"""One SAT solver for a whole model, total and all.

That is the only way where cells must connect. For other puzzles it is several times quicker than going component by
component, unless the total takes some adding up, and then it soon gives up.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from operator import neg
from typing import Any

from cspmine.base.budget import Allowance
from cspmine.model.components import TOTAL
from cspmine.model.connected import Connected
from cspmine.model.model import Constraint
from cspmine.model.propagation import UnsatisfiableError, Values
from cspmine.solvers.sat import Sat

_PATIENCE = 6  # slices of a search


class GaveUpError(Exception):
    pass


class WholeSearch(Sat):
    """The variables are numbered from 1 in the order of `names`."""

    def __init__(self, constraints: Sequence[Constraint], allowance: Allowance) -> None:
        self.names = list(dict.fromkeys(chain.from_iterable([each.variables for each in constraints])))
        super().__init__(len(self.names), allowance)
        number = {name: place for place, name in enumerate(self.names, 1)}.__getitem__
        for each in constraints:
            if each.label == TOTAL:
                self.add_total(list(map(number, each.variables)), each.low)
                self.least_mines = each.low
            else:
                self.add_constraint(each, list(map(number, each.variables)))
        self._may_give_up = Connected not in map(type, constraints)

    def find(self) -> list[int] | None:
        """A literal for each name, or None if there is no solution."""
        slices = 0
        while (answer := self.try_briefly()) is None:
            if (slices := slices + 1) >= _PATIENCE and self._may_give_up:
                raise GaveUpError
        return self.solution()[: len(self.names)] if answer else None

    def true(self, solution: Collection[int]) -> Iterator[Any]:
        return (self.names[literal - 1] for literal in solution if literal > 0)

    def forced(self) -> Values:
        """This uses the solver up."""
        first = self.find()
        if first is None:
            raise UnsatisfiableError
        suspects = set(first)
        while suspects:
            changes = sorted(map(neg, suspects))
            self.add_clause(changes)
            self.prefer(changes)
            if (other := self.find()) is None:
                break
            suspects.intersection_update(other)
        return {self.names[abs(literal) - 1]: literal > 0 for literal in sorted(suspects, key=abs)}
