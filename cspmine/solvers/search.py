"""The search for boxes of one component that are the same in every solution.

A box is a suspect while every solution seen has it empty, or every one has it full. A solution that differs clears it.
PySAT finds such solutions far faster, so it goes first; CP-SAT then proves that the last suspects cannot be cleared.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from cspmine.board.budget import Allowance
from cspmine.model import count_sets
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet
from cspmine.solvers.sat import Sat, box_mines, encode_component

if TYPE_CHECKING:
    from cspmine.solvers.cpsat import BoxSolver

Suspects = dict[int, int]
"""Boxes, each with the mines that it has held so far: none, or all it can."""

_HARD_PROBES = 3  # after these, scouting leaves the rest to CP-SAT
_FREED_BOXES = (50, 150)


class Search:
    """What the solutions seen of a component show. `open` holds the boxes neither proved forced nor cleared."""

    def __init__(self, component: Component, allowance: Allowance) -> None:
        self.component = component
        self.sizes = [len(box.variables) for box in component.boxes]
        self.every_count = count_sets.span(0, sum(self.sizes))
        self.counts: CountSet = 0  # the mine counts seen
        self.counts_are_complete = False
        self.forced: Suspects = {}
        self.open = set(range(len(self.sizes)))
        self._allowance = allowance
        self._suspects_by_count: dict[int, Suspects] = {}
        self._examples: dict[int, list[int]] = {}  # a solution for each mine count
        self._members = component.boxes_of_constraints()
        self._suspects: Suspects | None = None

    def find_suspects(self, counts: CountSet) -> Suspects | None:
        """The open boxes that are the same in every solution with one of `counts`. None if there is no solution."""
        counts &= self.every_count
        self._suspects = None
        for count in count_sets.members(counts & self.counts):
            self._narrow(self._suspects_by_count[count])
        if counts and self._suspects != {}:
            self._scout(counts)
        while self._suspects and self._prove_or_record(counts):
            pass
        return self._suspects

    def complete_counts(self) -> None:
        """Find every mine count that the component can hold."""
        while not self.counts_are_complete:
            solution = self._prover.solve(self.every_count & ~self.counts)
            if solution is None:
                self.counts_are_complete = True
            else:
                self._record(solution, 0)

    def convict(self, suspects: Suspects) -> None:
        self.forced |= suspects
        self.open -= suspects.keys()

    @cached_property
    def _prover(self) -> BoxSolver:
        from cspmine.solvers.cpsat import BoxSolver  # slow to import, and often there is nothing to prove

        return BoxSolver(self.component, self._allowance)

    def _prove_or_record(self, counts: CountSet) -> bool:
        """Ask CP-SAT for a solution that clears a suspect. False is a proof that there is none."""
        solution = self._prover.solve(None if counts == self.every_count else counts, self._suspects)
        if solution is not None:
            self._record(solution, counts)
        return solution is not None

    def _scout(self, counts: CountSet) -> None:
        with Sat(sum(self.sizes), self._allowance) as sat:
            boxes = encode_component(sat, self.component)
            sat.add_bounds(range(1, boxes[-1].stop), count_sets.fewest(counts), count_sets.most(counts))

            def opposite(box: int, mines: int) -> int:
                return -boxes[box][-1] if mines else boxes[box][0]

            if self._suspects is None and sat.try_briefly():
                self._record(box_mines(sat.solution(), boxes), counts)
            if self._suspects is None and not self._prove_or_record(counts):
                return
            hard = 0
            for box, mines in list((self._suspects or {}).items()):
                for held in self._holds(box, counts, boxes):
                    if not self._suspects or box not in self._suspects or hard == _HARD_PROBES:
                        break
                    answer = sat.try_briefly([*held, opposite(box, mines)])
                    hard += answer is None and not held
                    if answer:
                        self._record(box_mines(sat.solution(), boxes), counts)
                        sat.prefer([opposite(*suspect) for suspect in self._suspects.items()])

    def _holds(self, box: int, counts: CountSet, boxes: list[range]) -> Iterator[list[int]]:
        """Ever fewer literals to hold still while a box changes. A SAT solver cannot hit a count over a wide area."""
        if counts != self.every_count and box in (self._suspects or ()):
            example = self._examples[count_sets.fewest(counts & self.counts)]
            for reach in _FREED_BOXES:
                if 2 * reach < len(boxes):
                    outward = self.component.boxes_outward(self.component.boxes[box].constraints[0], self._members)
                    freed = set(islice(outward, reach))
                    yield [
                        variable if variable - variables.start < mines else -variable
                        for number, (variables, mines) in enumerate(zip(boxes, example, strict=True))
                        if number not in freed
                        for variable in variables
                    ]
        yield []

    def _record(self, solution: list[int], counts: CountSet) -> None:
        count = sum(solution)
        self.counts |= 1 << count
        self._examples[count] = solution
        before = self._suspects_by_count.get(count)
        if before is None:
            before = {box: mines for box, mines in enumerate(solution) if mines in (0, self.sizes[box])}
        self._suspects_by_count[count] = {box: mines for box, mines in before.items() if solution[box] == mines}
        if count_sets.has(counts, count):
            self._narrow(self._suspects_by_count[count])

    def _narrow(self, others: Suspects) -> None:
        if self._suspects is None:
            self._suspects = {box: mines for box, mines in others.items() if box in self.open}
        else:
            self._suspects = {box: mines for box, mines in self._suspects.items() if others.get(box) == mines}
