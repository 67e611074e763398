"""Layouts that keep some standing rules. A solver says only whether one can be finished, so it cannot steer a seed."""

from itertools import count
from typing import Self

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import InputError
from cspmine.base.randomness import RandomSource
from cspmine.base.wording import listing, plural
from cspmine.board.position import Position
from cspmine.board.variants.names import rule_words
from cspmine.board.variants.rule import LayoutRule
from cspmine.generation.shortcuts import add_shortcuts
from cspmine.model.connected import Connected
from cspmine.model.model import Model
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.sat import Sat
from cspmine.solvers.solve import find_solution

_LAST_CELLS = 16  # seeds depend on this
_TRIES_BEFORE_DOUBT = 8
_SLICES = 40  # of the SAT solver's search, before CP-SAT is asked


class RuledLayouts:
    """`blank` is the position with every cell covered."""

    def __init__(self, blank: Position, meter: Meter) -> None:
        self._blank, self._meter, self._model = blank, meter, board_problem(blank).model
        self._counted = blank.grid.size + 1  # the variable that says that the total holds; each cell's is its index + 1
        self._sat = Sat(self._counted, Allowance(meter, SOLVING_WORK))
        self._sat.add_total([cell + 1 for cell in self._model.variables], self._model.total or 0, self._counted)
        for rule in self._model.constraints:
            self._sat.add_constraint(rule, [cell + 1 for cell in rule.variables])
        add_shortcuts(self._sat, blank)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sat.__exit__()

    def draw(self, source: RandomSource) -> frozenset[int]:
        """To hold the total all the way is slow, so it is held only for the last cells, unless that keeps failing."""
        self._sat.allowance = Allowance(self._meter, SOLVING_WORK)
        is_odd_pairing = (self._model.total or 0) % 2 and any(rule.tag == "D" for rule in self._blank.rules)
        for tries in () if is_odd_pairing else count():  # which no solver sees soon
            last = _LAST_CELLS + tries // 2 * len(self._model.variables) // 16
            if (layout := self._tried(source, last)) is not None:
                return layout
            if last >= len(self._model.variables) or (
                tries == _TRIES_BEFORE_DOUBT and self._finished({}, True) is None
            ):
                break
        raise InputError(self._why_none())

    def _tried(self, source: RandomSource, last: int) -> frozenset[int] | None:
        """Each cell in turn gets a mine with the chance of the mines left among the cells left, if the rules allow."""
        order, left, values = self._order(source), self._model.total or 0, dict[int, bool]()
        layout = None
        for cells_left, cell in zip(range(len(order), 0, -1), order, strict=True):
            if layout is None or cells_left == last:
                layout = self._finished(values, cells_left <= last)
            if layout is None:
                return None
            values[cell] = source.below(cells_left) < left
            if values[cell] != (cell in layout):
                other = self._finished(values, cells_left <= last)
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

    def _finished(self, values: dict[int, bool], with_total: bool) -> frozenset[int] | None:
        sat, model = self._sat, self._model
        assumed = [
            self._counted * (1 if with_total else -1),
            *(cell + 1 if values[cell] else -cell - 1 for cell in values),
        ]
        answer = next((found for _ in range(_SLICES) if (found := sat.try_briefly(assumed)) is not None), None)
        if answer is None and with_total:  # it takes adding up, at which CP-SAT is better
            local = [each for each in model.constraints if not isinstance(each, Connected)]
            layout = find_solution(Model(model.variables, local, model.total), self._meter, values)
            if layout is None or len(local) == len(model.constraints):
                return layout
        if not (sat.solve(assumed) if answer is None else answer):
            return None
        solution = sat.solution()
        return frozenset([cell for cell in model.variables if solution[cell] > 0])

    def _why_none(self) -> str:
        grid, mines = self._blank.grid, self._model.total or 0
        rules = listing([rule_words(rule, "") for rule in self._blank.rules if isinstance(rule, LayoutRule)])
        return f"there is no way to lay {plural(mines, 'mine')} on a {grid.width}x{grid.height} board so that {rules}"
