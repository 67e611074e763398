"""Layouts that keep some standing rules. A solver says only whether one can be finished, so it cannot steer a seed."""

from typing import Self

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import InputError
from cspmine.base.randomness import RandomSource
from cspmine.base.wording import listing, plural
from cspmine.board.position import Position
from cspmine.board.variants.names import rule_words
from cspmine.board.variants.rule import LayoutRule
from cspmine.model.connected import Connected
from cspmine.model.model import Model
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.refutations import total_equation
from cspmine.solvers.solve import find_solution
from cspmine.solvers.whole_search import WholeSearch

_TRIES = 12  # of the SAT solver, before CP-SAT is asked


class RuledLayouts:
    """`blank` is the position with every cell covered."""

    def __init__(self, blank: Position, meter: Meter) -> None:
        self._blank, self._meter, self._model = blank, meter, board_problem(blank).model
        self._search = WholeSearch(
            [total_equation(self._model), *self._model.constraints], Allowance(meter, SOLVING_WORK)
        )
        self._number = {cell: number for number, cell in enumerate(self._search.names, 1)}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._search.__exit__()

    def draw(self, source: RandomSource) -> frozenset[int]:
        """Each cell in turn gets a mine with the chance of the mines left among the cells left, if the rules allow."""
        grid, left = self._blank.grid, self._model.total or 0
        self._search.allowance = Allowance(self._meter, SOLVING_WORK)
        values: dict[int, bool] = {}
        is_odd_pairing = left % 2 and any(rule.tag == "D" for rule in self._blank.rules)  # no solver sees that soon
        if is_odd_pairing or (layout := self._finished(values)) is None:
            raise InputError(self._why_none())
        for done, cell in enumerate(self._order(source)):
            values[cell] = source.below(len(grid.indices) - done) < left
            if values[cell] != (cell in layout):
                other = self._finished(values)
                layout = layout if other is None else other
                values[cell] = cell in layout
            left -= values[cell]
        return layout

    def _order(self, source: RandomSource) -> list[int]:
        """Outward from one cell. Scattered cells would leave the solver long paths to rule out."""
        grid = self._blank.grid
        order = source.shuffled(grid.indices)
        reached = [order[0]]
        seen = set(reached)
        for cell in reached:  # grows as it is read
            fresh = source.shuffled([near for near in grid.adjacency[cell] if near not in seen])
            seen.update(fresh)
            reached += fresh
        return reached + [cell for cell in order if cell not in seen]

    def _finished(self, values: dict[int, bool]) -> frozenset[int] | None:
        search, model = self._search, self._model
        assumed = [self._number[cell] if mined else -self._number[cell] for cell, mined in values.items()]
        answer = next((found for _ in range(_TRIES) if (found := search.try_briefly(assumed)) is not None), None)
        if answer is None:  # it takes adding up, at which CP-SAT is far better
            local = [each for each in model.constraints if not isinstance(each, Connected)]
            layout = find_solution(Model(model.variables, local, model.total), self._meter, values)
            if layout is None or len(local) == len(model.constraints):
                return layout
            answer = search.solve(assumed)
        return frozenset(search.true(search.solution()[: len(search.names)])) if answer else None

    def _why_none(self) -> str:
        grid, mines = self._blank.grid, self._model.total or 0
        rules = listing([rule_words(rule, "") for rule in self._blank.rules if isinstance(rule, LayoutRule)])
        return f"there is no way to lay {plural(mines, 'mine')} on a {grid.width}x{grid.height} board so that {rules}"
