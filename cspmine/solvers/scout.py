"""Quick tries at solutions of a component with PySAT. A try that fails proves nothing."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count, islice

from cspmine.model import count_sets
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet
from cspmine.solvers.sat import Sat, box_mines, encode_component

_HARD_PROBES = 3  # after these, the rest is left to CP-SAT
_WIDE_BOXES = 200  # over more than these, a SAT solver cannot hit a mine count
_SPARE_BOXES = 60
_SPARE_AREAS = 12
_STRIDE = 7919  # a prime, so that its multiples visit all the constraints in a scattered order


class Scout:
    """Looks for solutions, as the mines in each box, whose mine count lies within the span of `counts`.

    `sat` has a variable for each cell, and one more.
    """

    def __init__(self, sat: Sat, component: Component, counts: CountSet) -> None:
        self._sat = sat
        self._component = component
        self._boxes = encode_component(sat, component)
        self._span = range(count_sets.fewest(counts), count_sets.most(counts) + 1)
        size = self._boxes[-1][-1]
        self._in_span = size + 1
        if len(self._span) <= size:
            sat.add_bounds(range(1, size + 1), self._span[0], self._span[-1], self._in_span)
        self._mends = len(self._boxes) > _WIDE_BOXES and len(self._span) <= size
        self._strides = count(step=_STRIDE)
        self._hard_probes = 0

    @property
    def is_tired(self) -> bool:
        return self._hard_probes >= _HARD_PROBES

    def any_solution(self) -> list[int] | None:
        return self._try([self._in_span])

    def clear(self, box: int, suspects: Mapping[int, int], example: Sequence[int]) -> list[int] | None:
        """A solution in which `box` is not as `suspects` has it. `example` is a known solution within the span."""
        change = self._opposite(box, suspects[box])
        if self._mends:
            self._sat.prefer(self._literals(example, set()))
            solution = self._try([-self._in_span, change])
            return solution and self._mended(solution, change)
        if solution := self._try([self._in_span, change], tiring=True):
            self._sat.prefer([self._opposite(*suspect) for suspect in suspects.items()])
        return solution

    def clear_any(self, suspects: Mapping[int, int]) -> list[int] | None:
        """A solution unlike `suspects` in some box. Each later call must ask about only some of the same suspects."""
        changes = [self._opposite(*suspect) for suspect in suspects.items()]
        self._sat.add_clause(changes)
        self._sat.prefer(changes)
        return self._try([self._in_span])

    @cached_property
    def _members(self) -> list[list[int]]:
        return self._component.boxes_of_constraints()

    def _mended(self, solution: list[int], change: int) -> list[int] | None:
        """Make up the mine count in one small area after another, holding all the rest still."""
        for stride in islice(self._strides, _SPARE_AREAS):
            if sum(solution) in self._span:
                return solution
            area = set(islice(self._component.boxes_outward(stride % len(self._members), self._members), _SPARE_BOXES))
            held = [change, *self._literals(solution, area)]
            if mended := self._try([self._in_span, *held]):
                return mended
            sign = 1 if sum(solution) < self._span[0] else -1
            self._sat.prefer([sign * variable for box in area for variable in self._boxes[box]])
            leaning = self._try([-self._in_span, *held]) or solution
            solution = max(solution, leaning, key=lambda found: sign * sum(found))
        return None

    def _try(self, assumptions: list[int], tiring: bool = False) -> list[int] | None:
        answer = self._sat.try_briefly(assumptions)
        self._hard_probes += tiring and answer is None
        return box_mines(self._sat.solution(), self._boxes) if answer else None

    def _opposite(self, box: int, mines: int) -> int:
        return -self._boxes[box][-1] if mines else self._boxes[box][0]

    def _literals(self, solution: Sequence[int], freed: set[int]) -> list[int]:
        return [
            variable if variable - variables.start < mines else -variable
            for number, (variables, mines) in enumerate(zip(self._boxes, solution, strict=True))
            if number not in freed
            for variable in variables
        ]
