"""The model of the cells that `whole_board` does not settle. Only the clues beside those become constraints."""

from collections.abc import Collection, Hashable, Iterator
from operator import itemgetter
from typing import NamedTuple

from cspmine.base.store import Store
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position
from cspmine.model.components import Component, Split, boxed, distinct, linked_groups, split
from cspmine.model.marks import IS_CODE, Reduced, marked
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import UnsatisfiableError
from cspmine.rules.whole_board import Propagated, propagated

_CLUE, _CELLS = itemgetter(0), itemgetter(1)  # of a constraint


class _Group(NamedTuple):
    constraints: list[Constraint]
    places: set[int]  # of its clues and its cells
    component: Component
    size: int


def reduced(position: Position, store: Store) -> Reduced:
    """Raises `UnsatisfiableError` if single clues, or the total, already show a contradiction."""
    grid, board = position.grid, propagated(position)
    total = None if position.mines is None else position.mines - board.mines
    if total is not None and not 0 <= total <= board.covered:
        raise UnsatisfiableError
    rows = grid.width, grid.height, grid.torus, board.start, board.counter.size
    if board.is_finished:
        groups = _groups(grid, board, rows, store)
        parts = Split({}, [group.component for group in groups], _Interior(board, groups), total)
    else:
        parts = split(Model(marked(board.marks, COVERED), _constraints(grid, board, None)[0], total))
    return Reduced(board.marks, parts, (rows, board.unknown, board.needs, total))


def _groups(grid: Grid, board: Propagated, rows: Hashable, store: Store) -> list[_Group]:
    """A move changes few components, so those of the last position that no changed clue touches are kept."""
    last = store.get("last groups")
    before, earlier = last[1:] if last and last[0] == rows else (None, ())
    fresh, changed = _constraints(grid, board, before)
    touched = changed.union(*map(_CELLS, fresh)) if earlier else changed
    groups = []
    for group in earlier:
        if touched.isdisjoint(group.places):
            groups.append(group)
        else:
            fresh += [constraint for constraint in group.constraints if constraint.label not in changed]
    if fresh:
        for members in linked_groups(sorted(fresh)):
            component = boxed(distinct(members))
            places = set(map(_CLUE, members)).union(*map(_CELLS, members))
            groups.append(_Group(members, places, component, len(places) - len(members)))
        groups.sort()  # by first clue, as if all were fresh
    store.keep("last groups", (rows, board, groups), 0)  # there is only ever one
    return groups


def _constraints(grid: Grid, board: Propagated, before: Propagated | None) -> tuple[list[Constraint], set[int]]:
    """The constraints that are new since `before`, and the clues whose constraints are new or gone."""
    adjacency, is_covered = grid.adjacency, board.marks.translate(IS_CODE[COVERED]).__getitem__
    needs = dict(board.clues_changed(before))
    new = tuple.__new__  # twice as quick as calling the class
    constraints = [
        new(Constraint, (clue, tuple(filter(is_covered, adjacency[clue])), need - 1, need - 1))
        for clue, need in needs.items()
        if need
    ]
    return constraints, set(needs)


class _Interior(Collection[int]):
    """The covered cells that touch no clue. Most analyses need only their number, and they can be many."""

    def __init__(self, board: Propagated, groups: list[_Group]) -> None:
        self._marks, self._groups = board.marks, groups
        self._size = board.covered - sum([group.size for group in groups])

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        frontier = set[int]().union(*[group.places for group in self._groups])
        return (cell for cell in marked(self._marks, COVERED) if cell not in frontier)

    def __contains__(self, cell: object) -> bool:
        return any(cell == inner for inner in self)
