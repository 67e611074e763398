"""Short ways from one solution of a component to another, found with PySAT."""

from collections.abc import Iterable, Sequence

from cspmine.base.budget import Allowance
from cspmine.model.components import Component
from cspmine.solvers.sat import Sat

Move = tuple[tuple[int, int], ...]
"""Boxes, in order, each with the mines that it gains. The first gain is positive: a move can be made either way."""

_MOST_FREED = 200  # boxes; a longer move would hardly ever fit another solution
_WORK_A_PROBE = 30
_WORK_A_CONSTRAINT = 6


def find_move(
    component: Component, members: list[list[int]], mines: Sequence[int], box: int, step: int, allowance: Allowance
) -> Move | None:
    """A move from the solution `mines` that takes `box` up or down by `step`, and changes no box that it need not.

    Every other box is held as it is, and only those that the solver blames are set free, so the search stays near.
    """
    allowance.spend(_WORK_A_PROBE)
    with Sat(0, allowance) as sat:
        area = _Area(sat, component, members, mines)
        area.free([box])
        sat.add_clause([area.variables[box][mines[box]] if step > 0 else -area.variables[box][mines[box] - 1]])
        while not (answer := area.solve()):
            blamed = {area.owners[abs(literal)] for literal in sat.core()} if answer is False else set()
            if not blamed or len(area.freed) > _MOST_FREED:
                return None
            area.free(sorted(blamed))
        gains = area.hold_the_unchanged()
        for other in list(gains):
            if other != box and other in gains and area.solve(area.holding(other)):
                gains = area.hold_the_unchanged()
    sign = 1 if gains[min(gains)] > 0 else -1
    return tuple([(other, sign * gains[other]) for other in sorted(gains)])


class _Area:
    """The constraints of the boxes freed so far. As in `encode_component`, mines fill a box from its first variable."""

    def __init__(self, sat: Sat, component: Component, members: list[list[int]], mines: Sequence[int]) -> None:
        self.variables: dict[int, list[int]] = {}
        self.owners: dict[int, int] = {}
        self.freed: set[int] = set()
        self._sat = sat
        self._component = component
        self._members = members
        self._mines = mines
        self._stated: set[int] = set()
        self._held: dict[int, list[int]] = {}

    def free(self, boxes: Iterable[int]) -> None:
        for box in boxes:
            for number in self._component.boxes[box].constraints:
                if number not in self._stated:
                    self._state(number)
            self.freed.add(box)
            del self._held[box]
        self._sat.prefer([literal for box in self.freed for literal in self.holding(box)])

    def holding(self, box: int) -> list[int]:
        mines = self._mines[box]
        return [variable if place < mines else -variable for place, variable in enumerate(self.variables[box])]

    def solve(self, also: Sequence[int] = ()) -> bool | None:
        return self._sat.try_briefly([*also, *[literal for literals in self._held.values() for literal in literals]])

    def hold_the_unchanged(self) -> dict[int, int]:
        """After a solve that succeeded: what each box that is still free gains."""
        solution, gains = self._sat.solution(), {}
        for box in sorted(self.freed):
            if gain := sum([solution[variable - 1] > 0 for variable in self.variables[box]]) - self._mines[box]:
                gains[box] = gain
            else:
                self._held[box] = self.holding(box)
        for literals in self._held.values():
            for literal in literals:
                self._sat.add_clause([literal])
        self._held, self.freed = {}, set(gains)
        return gains

    def _state(self, number: int) -> None:
        sat, constraint = self._sat, self._component.constraints[number]
        for box in self._members[number]:
            if box not in self.variables:
                variables = self.variables[box] = [sat.new_variable() for _ in self._component.boxes[box].variables]
                for variable in variables:
                    self.owners[variable] = box
                    if variable > variables[0]:
                        sat.add_clause([variable - 1, -variable])
                self._held[box] = self.holding(box)
        variables = [variable for box in self._members[number] for variable in self.variables[box]]
        sat.add_bounds(variables, constraint.low, constraint.high)
        sat.allowance.spend(_WORK_A_CONSTRAINT + len(variables) / 2)
        self._stated.add(number)
