"""The search for boxes of one component that are the same in every solution.

A box is a suspect while every solution seen has it empty, or every one has it full. A solution that differs clears it.
PySAT finds such solutions far faster, so it goes first; CP-SAT then proves that the last suspects cannot be cleared.

A solution is a literal for each cell. Mines fill a box from its first cell, so one literal says that a box is empty and
one that it is full, and the suspects are those of such literals that all the solutions share.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cspmine.base.budget import Allowance
from cspmine.model import count_sets
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet
from cspmine.solvers.finder import Solution, SolutionFinder, mines_in
from cspmine.solvers.sat import Sat, box_variables

if TYPE_CHECKING:
    from cspmine.solvers.cpsat import BoxSolver

Suspects = dict[int, int]
"""Boxes, each with the mines that it has held so far: none, or all it can."""

_FEW_BOXES = 40  # among more, one question about all the suspects is harder than one about each


class BackboneSearch:
    """What the solutions seen of a component show. `open` holds the boxes neither proved forced nor cleared."""

    def __init__(self, component: Component, allowance: Allowance) -> None:
        self.component = component
        self._boxes = box_variables(component)
        self.every_count = count_sets.span(0, self._boxes[-1][-1])
        self._is_lone = len(self._boxes) == len(component.constraints) == 1  # so it is a range
        if self._is_lone:  # a lone constraint states its counts, and has a solution for each
            self.every_count &= count_sets.span(*component.constraints[0][2:])
        self.counts: CountSet = 0  # the mine counts seen
        self.counts_are_complete = False
        self.forced: Suspects = {}
        self.open = set(range(len(self._boxes)))
        self._allowance = allowance
        self._box_of = {-cells[0]: box for box, cells in enumerate(self._boxes)}
        self._box_of |= {cells[-1]: box for box, cells in enumerate(self._boxes)}
        self._shared_by_count: dict[int, set[int]] = {}
        self._examples: dict[int, Solution] = {}  # one for each mine count
        self._suspects: set[int] | None = None
        self._prover: BoxSolver | None = None

    def find_suspects(self, counts: CountSet) -> Suspects | None:
        """The open boxes that are the same in every solution with one of `counts`. None if there is no solution."""
        counts &= self.every_count
        self._suspects = None
        for count in count_sets.members(counts & self.counts):
            self._narrow(self._shared_by_count[count])
        if self._suspects is None and self._is_lone and counts:
            self._record(self._filled([count_sets.fewest(counts)]), counts)
        if counts and (self._suspects or self._suspects is None):
            self._try_quickly(counts)
        while self._suspects and self._prove_or_record(counts):
            pass
        return None if self._suspects is None else self._by_box(self._suspects)

    def complete_counts(self) -> None:
        """Find every mine count that the component can hold."""
        while not self.counts_are_complete:
            if (unseen := self.every_count & ~self.counts) and (solution := self._solve(unseen, {})):
                self._record(solution, 0)
            else:
                self.counts_are_complete = True

    def convict(self, suspects: Suspects) -> None:
        self.forced |= suspects
        self.open -= suspects.keys()

    def close(self) -> None:
        """Let go of the solver and of the caller's watch. Only a copy can go on."""
        del self._allowance, self._prover

    def continued(self, allowance: Allowance) -> BackboneSearch:
        """A copy that goes on from here at the cost of `allowance`."""
        search = copy.copy(self)
        search._allowance, search._prover = allowance, None
        search.forced, search.open = self.forced.copy(), self.open.copy()
        search._shared_by_count, search._examples = self._shared_by_count.copy(), self._examples.copy()
        return search

    def _solve(self, counts: CountSet | None, unlike: Suspects) -> Solution | None:
        if self._prover is None:
            from cspmine.solvers.cpsat import BoxSolver  # slow to import, and often there is nothing to prove

            self._prover = BoxSolver(self.component, self._allowance)
        mines = self._prover.solve(counts, unlike)
        return None if mines is None else self._filled(mines)

    def _prove_or_record(self, counts: CountSet) -> bool:
        """Ask CP-SAT for a solution that clears a suspect. False is a proof that there is none."""
        solution = self._solve(None if counts == self.every_count else counts, self._by_box(self._suspects or ()))
        if solution is not None:
            self._record(solution, counts)
        return solution is not None

    def _try_quickly(self, counts: CountSet) -> None:
        with Sat(self._boxes[-1].stop, self._allowance) as sat:
            finder = SolutionFinder(sat, self.component, self._boxes, counts)
            if self._suspects is None and (solution := finder.any_solution()):
                self._record(solution, counts)
            if self._suspects is None and not self._prove_or_record(counts):
                return
            if len(self._boxes) <= _FEW_BOXES:
                while self._suspects and (solution := finder.clear_any(self._suspects)):
                    self._record(solution, counts)
                    if not count_sets.has(counts, mines_in(solution)):  # it cleared nothing, and would come again
                        break
                return
            for suspect in sorted(self._suspects or (), key=abs):
                if finder.is_tired:
                    break
                if self._suspects and suspect in self._suspects:
                    example = self._examples[count_sets.fewest(counts & self.counts)]
                    if solution := finder.clear(suspect, self._suspects, example):
                        self._record(solution, counts)

    def _record(self, solution: Solution, counts: CountSet) -> None:
        count = mines_in(solution)
        self.counts |= 1 << count
        self._examples[count] = solution
        before = self._shared_by_count.get(count)
        shared = self._box_of.keys() & solution if before is None else before.intersection(solution)
        self._shared_by_count[count] = shared
        if counts >> count & 1:
            self._narrow(shared)

    def _narrow(self, shared: set[int]) -> None:
        if self._suspects is not None:
            self._suspects = self._suspects & shared
        elif len(self.open) == len(self._boxes):
            self._suspects = shared
        else:
            self._suspects = {literal for literal in shared if self._box_of[literal] in self.open}

    def _by_box(self, literals: Iterable[int]) -> Suspects:
        boxes = sorted([(self._box_of[literal], literal > 0) for literal in literals])
        return {box: len(self._boxes[box]) * is_full for box, is_full in boxes}

    def _filled(self, mines: list[int]) -> Solution:
        return [
            cell if cell - cells.start < held else -cell
            for cells, held in zip(self._boxes, mines, strict=True)
            for cell in cells
        ]
