"""The model of a position's cells that single clues do not settle. Only the clues beside those become constraints."""

from collections.abc import Collection, Hashable, Iterator
from itertools import chain, filterfalse
from operator import itemgetter
from typing import NamedTuple

from cspmine.base.store import Store
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position
from cspmine.model.components import Component, Split, boxed, distinct, linked_groups, split
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import UnsatisfiableError
from cspmine.model.whole_board import IS_CODE, Propagated, marked, propagated

_IS_NOT_ZERO = bytes([byte > 0 for byte in range(256)])
_CELLS = itemgetter(1)  # of a constraint


class Reduced(NamedTuple):
    """`marks` are the position's codes with settled cells marked, and `parts` is the model of the other cells.

    Positions with the same `key` have the same `parts`, as is often so from one move to the next.
    """

    marks: bytes
    parts: Split
    key: Hashable


def reduced(position: Position, store: Store) -> Reduced:
    """Raises `UnsatisfiableError` if single clues, or the total, already show a contradiction."""
    grid, board = position.grid, propagated(position)
    marks = board.marks
    total = None if position.mines is None else position.mines - board.mines
    if total is not None and not 0 <= total <= board.covered:
        raise UnsatisfiableError
    is_covered = marks.translate(IS_CODE[COVERED])
    key = grid.width, grid.torus, is_covered, board.start, board.needs, total
    parts = store.get(key)
    if parts is None:
        constraints = _constraints(grid, board, is_covered)
        if board.is_finished:
            components = _components(constraints, store)
            parts = Split({}, components, _Interior(board, components), total)
        else:
            parts = split(Model(marked(marks, COVERED), constraints, total))
        store.keep(key, parts, len(marks) * (4 if board.is_finished else 100) + 1000 * len(constraints))
    return Reduced(marks, parts, key)


def _constraints(grid: Grid, board: Propagated, is_covered: bytes) -> list[Constraint]:
    adjacency, start, needs = grid.adjacency, board.start, board.needs
    find, covered = needs.translate(_IS_NOT_ZERO).find, is_covered.__getitem__
    new = tuple.__new__  # twice as quick as calling the class
    constraints = []
    place = -1
    while (place := find(1, place + 1)) >= 0:
        clue, need = start + place, needs[place] - 1
        constraints.append(new(Constraint, (clue, tuple(filter(covered, adjacency[clue])), need, need)))
    return constraints


def _components(constraints: list[Constraint], store: Store) -> list[Component]:
    """A move changes few components, so those of the last position that no changed clue touches are kept."""
    groups: list[tuple[list[Constraint], Component]] = []
    fresh = constraints
    if last := store.get("last components"):
        changed = set(constraints).symmetric_difference(last[0])
        is_untouched = set(chain.from_iterable(map(_CELLS, changed))).isdisjoint
        fresh = list(changed.intersection(constraints))
        for group in last[1]:
            if all(map(is_untouched, map(_CELLS, group[0]))):
                groups.append(group)
            else:
                fresh += filterfalse(changed.__contains__, group[0])
        fresh.sort()
    if fresh:
        groups += [(members, boxed(distinct(members))) for members in linked_groups(fresh)]
        groups.sort()
    store.keep("last components", (constraints, groups), 0)  # `reduced` counts their bytes
    return [component for _, component in groups]


class _Interior(Collection[int]):
    """The covered cells that touch no clue. Most analyses need only their number, and they can be many."""

    def __init__(self, board: Propagated, components: list[Component]) -> None:
        self._marks, self._components = board.marks, components
        self._size = board.covered - sum([component.size for component in components])

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        frontier = {cell for component in self._components for box in component.boxes for cell in box.variables}
        return (cell for cell in marked(self._marks, COVERED) if cell not in frontier)

    def __contains__(self, cell: object) -> bool:
        return any(cell == inner for inner in self)
