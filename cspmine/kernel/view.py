"""What a player knows. Code that deduces or guesses is given a view, and so cannot reach the layout.

`shown` holds the kernel's `codes`. `FLAG` is a cell known to be mined, and `NUMBERLESS` one known to be safe whose
number has not been seen. Only `COVERED` cells are still unknown.
"""

from functools import lru_cache

import numpy as np

from cspmine.base.errors import InputError
from cspmine.board.grid import Grid
from cspmine.kernel.codes import COVERED, FLAG, MOST_SIDES, NUMBERLESS
from cspmine.kernel.compiling import compiled
from cspmine.kernel.structs import CELLS, OFF_GRID, Codes, Ints, Struct, array, new


class View(Struct):
    size: int
    width: int
    sides: int  # the most neighbours that any cell has
    neighbours: Ints = array(np.uint16, CELLS, MOST_SIDES)  # in reading order, padded with OFF_GRID
    degree: Ints = array(np.int8, CELLS)

    shown: Ints = array(np.int8, CELLS)
    unknown: Ints = array(np.int8, CELLS)  # covered neighbours
    flagged: Ints = array(np.int8, CELLS)  # flagged neighbours
    covered: int
    mines_left: int
    impossible: bool  # some clue cannot be met

    clues: Ints = array(np.uint16, CELLS)  # every clue that touches a covered cell, and some that no longer do
    clue_count: int
    to_open: Ints = array(np.uint16, CELLS)  # known to be safe
    to_open_count: int
    ripe: Ints = array(np.uint16, CELLS + 1)  # clues that the count rule can finish
    ripe_count: int
    was_ripe: Ints = array(np.uint8, CELLS)
    findings: Ints = array(np.int32, CELLS)  # a round's deductions: a safe cell, or ~cell for a mine
    finding_count: int
    is_found: Ints = array(np.uint8, CELLS)


def new_view(grid: Grid) -> View:
    view = new(View)
    set_grid(view, grid)
    return view


def set_grid(view: View, grid: Grid) -> None:
    table = _neighbour_table(grid)
    degrees = (table != OFF_GRID).sum(axis=1)
    view.size, view.width, view.sides = grid.size, grid.width, degrees.max()
    view.neighbours[: grid.size] = table
    view.degree[: grid.size] = degrees
    view.shown[OFF_GRID] = NUMBERLESS


def codes_in(view: View) -> Codes:
    """The view's own codes, not a copy."""
    return view.shown[: view.size].view(np.uint8)


@lru_cache(maxsize=16)
def _neighbour_table(grid: Grid) -> Ints:
    if not grid.is_whole:
        raise InputError("the kernel takes only whole rectangles of squares, hexagons or triangles")
    return np.array([near + (OFF_GRID,) * (MOST_SIDES - len(near)) for near in grid.adjacency], np.uint16)


@compiled
def cover_all(view: View, mines: int) -> None:
    for cell in range(view.size):
        view.shown[cell] = COVERED
        view.unknown[cell] = view.degree[cell]
        view.flagged[cell] = 0
        view.was_ripe[cell] = False
    view.covered = view.size
    view.mines_left = mines
    view.impossible = False
    view.clue_count = view.to_open_count = view.ripe_count = 0


@compiled
def load(view: View, codes: Ints, mines: int) -> None:
    """Take in a position, trusting its flags."""
    cover_all(view, mines)
    for cell in range(view.size):
        if codes[cell] != COVERED:
            settle(view, cell, FLAG if codes[cell] == FLAG else NUMBERLESS)
    _show_clues(view, codes)


@compiled
def load_doubting(view: View, codes: Ints, mines: int) -> None:
    """Take in a position with its flags as covered cells, but for those that one clue proves at a glance."""
    cover_all(view, mines)
    for cell in range(view.size):
        if codes[cell] != COVERED and codes[cell] != FLAG:
            settle(view, cell, NUMBERLESS)
    for cell in range(view.size):
        if codes[cell] == FLAG:
            proved = False
            for side in range(view.degree[cell]):
                near = view.neighbours[cell, side]
                proved |= codes[near] == view.unknown[near] + view.flagged[near]  # only a clue's code is that small
            if proved:
                settle(view, cell, FLAG)
    _show_clues(view, codes)


@compiled
def _show_clues(view: View, codes: Ints) -> None:
    for cell in range(view.size):
        if codes[cell] < COVERED:
            show(view, cell, codes[cell])


@compiled
def needs(view: View, clue: int) -> int:
    """The mines among a clue's covered neighbours."""
    return int(view.shown[clue] - view.flagged[clue])


@compiled
def mark_safe(view: View, cell: int) -> None:
    """Record that a covered cell is safe, and queue it to be opened."""
    settle(view, cell, NUMBERLESS)
    view.to_open[view.to_open_count] = cell
    view.to_open_count += 1
    _review_around(view, cell)


@compiled
def mark_mined(view: View, cell: int) -> None:
    settle(view, cell, FLAG)
    _review_around(view, cell)


@compiled
def show(view: View, cell: int, number: int) -> None:
    """Put its number on a cell that is known to be safe."""
    view.shown[cell] = number
    if view.unknown[cell] > 0:
        view.clues[view.clue_count] = cell
        view.clue_count += 1
    view.ripe_count = _review(view, cell, view.ripe_count)


@compiled
def drop_finished_clues(view: View) -> None:
    kept = 0
    for place in range(view.clue_count):
        clue = view.clues[place]
        view.clues[kept] = clue
        kept += view.unknown[clue] > 0
    view.clue_count = kept


@compiled
def settle(view: View, cell: int, code: int) -> None:
    """Turn a covered cell into `FLAG` or `NUMBERLESS`, without telling the rules."""
    mined = code == FLAG
    view.shown[cell] = code
    view.covered -= 1
    view.mines_left -= mined
    for side in range(view.sides):
        near = view.neighbours[cell, side]
        view.unknown[near] -= 1
        view.flagged[near] += mined


@compiled
def unsettle(view: View, cell: int) -> None:
    """Undo `settle`."""
    mined = view.shown[cell] == FLAG
    view.shown[cell] = COVERED
    view.covered += 1
    view.mines_left += mined
    for side in range(view.sides):
        near = view.neighbours[cell, side]
        view.unknown[near] += 1
        view.flagged[near] -= mined


@compiled
def _review_around(view: View, cell: int) -> None:
    queued = view.ripe_count
    for side in range(view.sides):
        queued = _review(view, view.neighbours[cell, side], queued)
    view.ripe_count = queued


@compiled
def _review(view: View, cell: int, queued: int) -> int:
    """Queue a clue that has become ripe, and return the queue's length.

    This runs for every neighbour of every cell, so it has no branch: even a signed index would cost a test.
    """
    is_clue = view.shown[cell] < COVERED
    mines, unknown = needs(view, cell), view.unknown[cell]
    view.impossible |= is_clue & ((mines < 0) | (mines > unknown))
    ripe = is_clue & (unknown > 0) & ((mines == 0) | (mines == unknown)) & (not view.was_ripe[cell])
    view.was_ripe[cell] |= ripe
    view.ripe[np.uint64(queued)] = cell
    return int(queued + ripe)
