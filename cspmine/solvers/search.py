"""The search for boxes of one component that are the same in every solution.

A box is a suspect while every solution seen has it empty, or every one has it full. A solution that differs clears it.
PySAT finds such solutions far faster, so it goes first; CP-SAT then proves that the last suspects cannot be cleared.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from cspmine.base.budget import Allowance
from cspmine.model import count_sets
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet
from cspmine.solvers.sat import Sat
from cspmine.solvers.scout import Scout

if TYPE_CHECKING:
    from cspmine.solvers.cpsat import BoxSolver

Suspects = dict[int, int]
"""Boxes, each with the mines that it has held so far: none, or all it can."""

_FEW_BOXES = 40  # among more, one question about all the suspects is harder than one about each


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
        self._suspects: Suspects | None = None

    def find_suspects(self, counts: CountSet) -> Suspects | None:
        """The open boxes that are the same in every solution with one of `counts`. None if there is no solution."""
        counts &= self.every_count
        self._suspects = None
        for count in count_sets.members(counts & self.counts):
            self._narrow(self._suspects_by_count[count])
        if self._suspects is None and len(self.sizes) == len(self.component.constraints) == 1:
            _, _, low, high = self.component.constraints[0]
            if allowed := counts & count_sets.span(low, high):  # a lone constraint has a solution for the asking
                self._record([count_sets.fewest(allowed)], counts)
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

    def close(self) -> None:
        """Let go of the solver and of the caller's watch. Only a copy can go on."""
        del self._allowance
        vars(self).pop("_prover", None)

    def continued(self, allowance: Allowance) -> Search:
        """A copy that goes on from here at the cost of `allowance`."""
        search = Search(self.component, allowance)
        search.counts, search.counts_are_complete = self.counts, self.counts_are_complete
        search.forced, search.open = self.forced.copy(), self.open.copy()
        search._suspects_by_count, search._examples = self._suspects_by_count.copy(), self._examples.copy()
        return search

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
        with Sat(sum(self.sizes) + 1, self._allowance) as sat:
            scout = Scout(sat, self.component, counts)
            if self._suspects is None and (solution := scout.any_solution()):
                self._record(solution, counts)
            if self._suspects is None and not self._prove_or_record(counts):
                return
            if len(self.sizes) <= _FEW_BOXES:
                while self._suspects and (solution := scout.clear_any(self._suspects)):
                    self._record(solution, counts)
                return
            for box in list(self._suspects or ()):
                if scout.is_tired:
                    break
                if self._suspects and box in self._suspects:
                    example = self._examples[count_sets.fewest(counts & self.counts)]
                    if solution := scout.clear(box, self._suspects, example):
                        self._record(solution, counts)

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
