"""The play loop. It runs until a game ends or it needs something from Python, and can then be resumed."""

import numpy as np

from cspmine.kernel.compiling import entry
from cspmine.kernel.counting.counter import Counter, count, mark_forced, safest_cell
from cspmine.kernel.dealing.layout import MINED, Layout, deal_layout, flood_safe_cells, open_safe_cells
from cspmine.kernel.rules import apply_subset
from cspmine.kernel.statuses import COUNTED, LOST, NEEDS_GUESS, NEEDS_SOLVER, PAUSED, STUCK, WON, Status
from cspmine.kernel.structs import CELLS, Indices, Ints, Struct, array
from cspmine.kernel.view import View, cover_all, mark_mined, mark_safe

NO_LOGIC, COUNT, SUBSET, FULL = range(4)
"""The logic that a game may use."""

STOP, GUESS_SAFEST, ASK = range(3)
"""What to do when it stalls."""

RESULT = np.dtype([("outcome", np.uint8), ("guesses", np.int32), ("found", np.int32)])

_WORK_A_CALL = 2_000_000


class Play(Struct):
    logic: int
    use_total: bool
    when_stalled: int
    guesses: int
    guessed: Ints = array(np.uint16, CELLS)  # the cells, in order
    found: int  # mines known when the logic first stalled
    lost: bool


@entry
def start_game(game: Play, layout: Layout, view: View, index: int) -> None:
    deal_layout(layout, view, index)
    cover_all(view, layout.mines)
    mark_safe(view, layout.start)
    game.guesses, game.found, game.lost = 0, 0, False


@entry
def play_on(game: Play, layout: Layout, view: View, counter: Counter) -> Status:
    """Play until there is an outcome, or a reason to stop."""
    pause = counter.sweep.work + _WORK_A_CALL
    while not game.lost:
        if game.logic == NO_LOGIC:
            flood_safe_cells(layout, view)
        else:
            open_safe_cells(layout, view)
        if game.guesses == 0:
            game.found = layout.mines - (view.mines_left if view.covered > view.mines_left else 0)
        if view.covered == view.mines_left:
            return WON
        if counter.sweep.work > pause:
            return PAUSED
        counter.sweep.work += view.clue_count
        if game.logic >= SUBSET and apply_subset(view):
            continue
        if game.logic == FULL:
            if count(counter, view, game.use_total) != COUNTED:
                return NEEDS_SOLVER
            if mark_forced(counter, view):
                continue
            if game.guesses == 0:
                game.found = layout.mines - view.mines_left
        if game.when_stalled != GUESS_SAFEST:
            return STUCK if game.when_stalled == STOP else NEEDS_GUESS
        if not (game.logic == FULL and game.use_total) and count(counter, view, True) != COUNTED:
            return NEEDS_GUESS
        guess(game, layout, view, safest_cell(counter, view))
    return LOST


@entry
def guess(game: Play, layout: Layout, view: View, cell: int) -> None:
    game.guessed[game.guesses] = cell
    game.guesses += 1
    if layout.numbers[cell] >= MINED:
        game.lost = True
    else:
        mark_safe(view, cell)


@entry
def learn(game: Play, layout: Layout, view: View, safe: Indices, mined: Indices) -> None:
    """Take in cells that the solver path has proved."""
    for cell in safe:
        mark_safe(view, cell)
    for cell in mined:
        mark_mined(view, cell)
    if game.guesses == 0:
        game.found = layout.mines - view.mines_left
