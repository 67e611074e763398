"""The model of a position's cells that single clues do not settle. Only the clues beside those become constraints."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from cspmine.base.store import Store
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position
from cspmine.model.components import Component, Split, boxed, distinct, linked_groups, split
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import UnsatisfiableError
from cspmine.model.whole_board import IS_CODE, Propagated, marked, propagated

_IS_NOT_ZERO = bytes([byte > 0 for byte in range(256)])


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
    key = grid.width, grid.torus, marks.translate(IS_CODE[COVERED]), board.start, board.needs, total
    parts = store.get(key)
    if parts is None:
        constraints = _constraints(grid, board)
        if board.is_finished:
            components = _components(constraints, store)
            parts = Split({}, components, _Interior(board, components), total)
        else:
            parts = split(Model(marked(marks, COVERED), constraints, total))
        store.keep(key, parts, len(marks) * (4 if board.is_finished else 100) + 1000 * len(constraints))
    return Reduced(marks, parts, key)


def _constraints(grid: Grid, board: Propagated) -> list[Constraint]:
    marks, _, _, start, needs, _ = board
    adjacency, find = grid.adjacency, needs.translate(_IS_NOT_ZERO).find
    constraints = []
    place = find(1)
    while place >= 0:
        clue, need = start + place, needs[place] - 1
        cells = tuple([cell for cell in adjacency[clue] if marks[cell] == COVERED])
        constraints.append(tuple.__new__(Constraint, (clue, cells, need, need)))  # twice as quick as calling the class
        place = find(1, place + 1)
    return constraints


def _components(constraints: list[Constraint], store: Store) -> list[Component]:
    """A move changes few components, so those of the last position that no changed clue touches are kept."""
    groups: list[tuple[list[Constraint], Component]] = []
    fresh = constraints
    if last := store.get("last components"):
        changed = set(constraints).symmetric_difference(last[0])
        is_untouched = {cell for constraint in changed for cell in constraint[1]}.isdisjoint
        groups = [group for group in last[1] if all([is_untouched(constraint[1]) for constraint in group[0]])]
        kept = {constraint[0] for members, _ in groups for constraint in members}
        fresh = [constraint for constraint in constraints if constraint[0] not in kept]
    if fresh:
        groups += [(members, boxed(distinct(members))) for members in linked_groups(fresh)]
        groups.sort()
    store.keep("last components", (constraints, groups), 0)  # `reduced` counts their bytes
    return [component for _, component in groups]


class _Interior(Collection[int]):
    """The covered cells that touch no clue. Most analyses need only their number, and they can be many."""

    def __init__(self, board: Propagated, components: list[Component]) -> None:
        self._marks, self._components = board.marks, components
        self._size = board.covered - sum([len(box[0]) for component in components for box in component.boxes])

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        frontier = {cell for component in self._components for box in component.boxes for cell in box.variables}
        return (cell for cell in marked(self._marks, COVERED) if cell not in frontier)

    def __contains__(self, cell: object) -> bool:
        return cell in iter(self)
