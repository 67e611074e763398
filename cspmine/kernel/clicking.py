"""Many games on one grid, each a click at a time: the compiled twin of a classic `Game`."""

from typing import Annotated, NamedTuple

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled, entry
from cspmine.kernel.dealing.layout import MINED, Layout, deal_layout, flood_safe_cells
from cspmine.kernel.rules import touches
from cspmine.kernel.structs import Indices, Ints
from cspmine.kernel.view import View, cover_all, mark_safe

HIDDEN = -1
"""What a covered cell shows."""

NO_CLICK = -1
HIT = -1

SAFE_CLICK, OPENING, GIVEN = range(3)
"""Where a deal may lay mines: off the first click, off its neighbours too, or just where `numbers` has them."""

_Cells = Annotated[Ints, np.int8, 2]
_Keys = Annotated[Ints, np.uint64, 2]


class Fields(NamedTuple):
    """A row a game. A game with nothing open is dealt by its next click, from its `key` and its number, `game`."""

    shown: _Cells
    numbers: _Cells
    open_count: Indices
    key: _Keys
    game: Indices


@entry
def click_each(fields: Fields, layout: Layout, view: View, dealing: int, cells: Indices, opened: Indices) -> None:
    """Click a cell of each game, and give in `opened` how many cells that opened, or `HIT`.

    The layout and the view are only room to work in.
    """
    for row in range(len(cells)):
        cell = cells[row]
        opened[row] = 0
        if cell == NO_CLICK or fields.shown[row, cell] != HIDDEN:
            continue
        if fields.open_count[row] == 0:
            _deal(fields, row, layout, view, cell, dealing)
        if fields.numbers[row, cell] >= MINED:
            opened[row] = HIT
        else:
            opened[row] = _open(fields, row, layout, view, cell)
            fields.open_count[row] += opened[row]


@compiled
def _deal(fields: Fields, row: int, layout: Layout, view: View, start: int, dealing: int) -> None:
    layout.candidate_count = 0
    for cell in range(view.size):
        layout.candidates[layout.candidate_count] = cell
        if dealing == GIVEN:
            layout.candidate_count += fields.numbers[row, cell] >= MINED
        else:
            layout.candidate_count += not (cell == start or (dealing == OPENING and touches(view, start, cell)))
    for place in range(4):
        layout.stream.key[place] = fields.key[row, place]
    deal_layout(layout, view, fields.game[row])
    for cell in range(view.size):
        fields.numbers[row, cell] = layout.numbers[cell]


@compiled
def _open(fields: Fields, row: int, layout: Layout, view: View, start: int) -> int:
    """These games have no flags, so a zero opens the same cells as it would on a covered board."""
    if fields.numbers[row, start] > 0:
        fields.shown[row, start] = fields.numbers[row, start]
        return 1
    for cell in range(view.size):
        layout.numbers[cell] = fields.numbers[row, cell]
    cover_all(view, layout.mines)
    mark_safe(view, start)
    flood_safe_cells(layout, view)
    opened = 0
    for cell in range(view.size):
        if view.shown[cell] != COVERED:
            opened += fields.shown[row, cell] == HIDDEN
            fields.shown[row, cell] = view.shown[cell]
    return opened
