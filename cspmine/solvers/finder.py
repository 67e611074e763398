"""Quick tries at solutions of a component with PySAT. A try that fails proves nothing."""

from collections.abc import Collection
from functools import cached_property
from itertools import count, islice
from operator import neg

from cspmine.model import count_sets
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet
from cspmine.solvers.sat import Sat, encode_component

Solution = list[int]
"""For each cell in the order of the boxes, its number from 1: negative if it is safe."""

_HARD_PROBES = 3  # after these, the rest is left to CP-SAT
_WIDE_BOXES = 60  # over more than these, a SAT solver is slow to hit a mine count
_SPARE_BOXES = 60
_SPARE_AREAS = 12
_STRIDE = 7919  # a prime, so that its multiples visit all the constraints in a scattered order


def mines_in(solution: Solution) -> int:
    return sum(map((0).__lt__, solution))


class SolutionFinder:
    """Looks for solutions whose mine count lies within the span of `counts`.

    `sat` has a variable for each cell of `boxes`, and one more.
    """

    def __init__(self, sat: Sat, component: Component, boxes: list[range], counts: CountSet) -> None:
        self._sat = sat
        self._component = component
        self._boxes = encode_component(sat, component, boxes)
        self._span = range(count_sets.fewest(counts), counts.bit_length())
        self._in_span = boxes[-1].stop
        is_bound = len(self._span) < self._in_span
        if is_bound:
            sat.add_bounds(range(1, self._in_span), self._span[0], self._span[-1], self._in_span)
        self._mends = is_bound and len(boxes) > _WIDE_BOXES
        self._strides = count(step=_STRIDE)
        self._hard_probes = 0

    @property
    def is_tired(self) -> bool:
        return self._hard_probes >= _HARD_PROBES

    def any_solution(self) -> Solution | None:
        return self._try([self._in_span])

    def clear(self, suspect: int, suspects: Collection[int], example: Solution) -> Solution | None:
        """A solution without the literal `suspect`. `example` is a known solution within the span."""
        if self._mends:
            self._sat.prefer(example)
            solution = self._try([-self._in_span, -suspect])
            return solution and self._mended(solution, -suspect)
        if solution := self._try([self._in_span, -suspect], tiring=True):
            self._sat.prefer(map(neg, suspects))
        return solution

    def clear_any(self, suspects: Collection[int]) -> Solution | None:
        """A solution without one of these literals. Each later call must ask about only some of the same ones."""
        changes = sorted(map(neg, suspects))
        self._sat.add_clause(changes)
        self._sat.prefer(changes)
        return self._try([self._in_span])

    @cached_property
    def _members(self) -> list[list[int]]:
        return self._component.boxes_of_constraints()

    def _mended(self, solution: Solution, change: int) -> Solution | None:
        """Make up the mine count in one small area after another, holding all the rest still."""
        for stride in islice(self._strides, _SPARE_AREAS):
            if (mines := mines_in(solution)) in self._span:
                return solution
            area = islice(self._component.boxes_outward(stride % len(self._members), self._members), _SPARE_BOXES)
            freed = {cell for box in area for cell in self._boxes[box]}
            held = [change, *[literal for literal in solution if abs(literal) not in freed]]
            if mended := self._try([self._in_span, *held]):
                return mended
            sign = 1 if mines < self._span[0] else -1
            self._sat.prefer([sign * cell for cell in freed])
            leaning = self._try([-self._in_span, *held]) or solution
            solution = leaning if sign * (mines_in(leaning) - mines) > 0 else solution
        return None

    def _try(self, assumptions: list[int], tiring: bool = False) -> Solution | None:
        answer = self._sat.try_briefly(assumptions)
        self._hard_probes += tiring and answer is None
        return self._sat.solution()[: self._in_span - 1] if answer else None
