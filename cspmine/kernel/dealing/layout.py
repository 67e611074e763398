"""The hidden side of a game: the compiled twin of `board.dealing`, and the one way a number reaches a view."""

import numpy as np

from cspmine.base.randomness import Seed
from cspmine.board.dealing import Deal
from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.dealing.randomness import Stream, set_key, shuffle_front, start_stream
from cspmine.kernel.rules import apply_count
from cspmine.kernel.structs import CELLS, Ints, Struct, array, new
from cspmine.kernel.view import View, mark_safe, show

MINED = 16
"""Added to a mined cell's count of neighbouring mines."""


class Layout(Struct):
    stream: Stream
    mines: int
    start: int
    candidates: Ints = array(np.uint16, CELLS)  # the cells that may hold a mine
    candidate_count: int
    pool: Ints = array(np.uint16, CELLS)  # the candidates as dealt, mines first
    numbers: Ints = array(np.int8, CELLS)


def new_layout(deal: Deal, seed: Seed) -> Layout:
    layout = new(Layout)
    set_key(layout.stream, seed, deal.purpose)
    layout.mines = deal.mines
    layout.start = deal.grid.index(deal.start)
    candidates = deal.candidates()
    layout.candidates[: len(candidates)] = candidates
    layout.candidate_count = len(candidates)
    return layout


@compiled
def deal_layout(layout: Layout, view: View, index: int) -> None:
    """Lay the mines of `Deal.board(seed, index)`. The view only lends its grid."""
    start_stream(layout.stream, index)
    lay_mines(layout, view)


@compiled
def lay_mines(layout: Layout, view: View) -> None:
    """Lay the mines afresh, with the stream's next draws."""
    for place in range(layout.candidate_count):
        layout.pool[place] = layout.candidates[place]
    shuffle_front(layout.stream, layout.pool, layout.candidate_count, layout.mines)
    for cell in range(view.size):
        layout.numbers[cell] = 0
    for place in range(layout.mines):
        add_mine(layout, view, layout.pool[place])


@compiled
def add_mine(layout: Layout, view: View, cell: int) -> None:
    layout.numbers[cell] += MINED
    for side in range(view.sides):
        layout.numbers[view.neighbours[cell, side]] += 1


@compiled
def remove_mine(layout: Layout, view: View, cell: int) -> None:
    layout.numbers[cell] -= MINED
    for side in range(view.sides):
        layout.numbers[view.neighbours[cell, side]] -= 1


@compiled
def open_safe_cells(layout: Layout, view: View) -> None:
    """Open the cells known to be safe and apply the count rule, which also floods from zeros, until neither helps."""
    apply_count(view)
    while view.to_open_count > 0:
        while view.to_open_count > 0:
            _open_next(layout, view)
        apply_count(view)


@compiled
def flood_safe_cells(layout: Layout, view: View) -> None:
    """Open the cells known to be safe as clicks would: zeros flood, and nothing is deduced."""
    while view.to_open_count > 0:
        cell = _open_next(layout, view)
        for side in range(view.sides if view.shown[cell] == 0 else 0):
            if view.shown[view.neighbours[cell, side]] == COVERED:
                mark_safe(view, view.neighbours[cell, side])


@compiled
def _open_next(layout: Layout, view: View) -> int:
    view.to_open_count -= 1
    cell = view.to_open[view.to_open_count]
    if layout.numbers[cell] >= MINED:
        raise AssertionError("a cell that was proved safe holds a mine")
    show(view, cell, layout.numbers[cell])
    return int(cell)
