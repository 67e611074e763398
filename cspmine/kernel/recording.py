"""Games with each position written down. For the policy `safest`, the count that chooses a move labels it too."""

from typing import Annotated, NamedTuple

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled, entry
from cspmine.kernel.counting.batch import CodeRows, LabelRows, Masks, write_labels
from cspmine.kernel.counting.counter import Counter, count, safest_cell
from cspmine.kernel.dealing.layout import MINED, Layout, flood_safe_cells
from cspmine.kernel.game import FULL, Play, guess, play_on, start_game
from cspmine.kernel.rules import apply_count
from cspmine.kernel.statuses import COUNTED, LOST, NEEDS_GUESS, NEEDS_SOLVER, PAUSED, WON, Status
from cspmine.kernel.structs import Indices, Ints, Struct
from cspmine.kernel.view import View, mark_mined, mark_safe

_WORK_A_CALL = 2_000_000

_Numbers = Annotated[Ints, np.int32, 1]


class Recorder(Struct):
    every_round: bool  # or else only the positions with no safe cell
    asks: bool  # Python for each guess, or else takes the safest cell
    index: int  # of the game in play, or else of the next
    stop: int  # the first game not to play
    playing: bool
    move: int
    row: int


class Rows(NamedTuple):
    """A row a position, which has no flags. `guess` is the cell that the policy chose, or -1 if logic went on."""

    codes: CodeRows
    layout: Masks
    labels: LabelRows
    game: Indices
    move: _Numbers
    guess: _Numbers


@entry
def record_games(recorder: Recorder, game: Play, layout: Layout, view: View, counter: Counter, rows: Rows) -> Status:
    """Play until the games or the rows run out, or for a while.

    At `NEEDS_SOLVER` the next row has only its codes, and at `NEEDS_GUESS` it lacks only its move.
    """
    pause = counter.sweep.work + _WORK_A_CALL
    while recorder.index < recorder.stop and recorder.row < len(rows.game) and counter.sweep.work < pause:
        if not recorder.playing:
            start_game(game, layout, view, recorder.index)
            recorder.playing, recorder.move = True, 0
        if recorder.every_round:
            status = _play_round(game, layout, view, counter)
        else:
            status = play_on(game, layout, view, counter)
            if status == NEEDS_GUESS and game.logic != FULL and count(counter, view, True) != COUNTED:
                status = NEEDS_SOLVER
        counter.sweep.work += view.size
        if status in (WON, LOST):
            recorder.playing = False
            recorder.index += 1
        elif status != PAUSED:
            for cell in range(view.size):
                rows.codes[recorder.row, cell] = min(view.shown[cell], COVERED)
            if status == NEEDS_SOLVER:
                return NEEDS_SOLVER
            write_labels(counter, view, rows.codes, rows.labels, recorder.row)
            if take_in_labels(recorder, game, view, rows):
                finish_row(recorder, game, layout, view, rows, -1)
            elif recorder.asks:
                return NEEDS_GUESS
            else:
                finish_row(recorder, game, layout, view, rows, safest_cell(counter, view))
    return PAUSED


@entry
def take_in_labels(recorder: Recorder, game: Play, view: View, rows: Rows) -> bool:
    """Tell a player with full logic what the next row's labels prove. True if it then has a cell to open."""
    row, labels = recorder.row, rows.labels
    for cell in range(view.size if game.logic == FULL else 0):
        if view.shown[cell] == COVERED and labels.safe[row, cell]:
            mark_safe(view, cell)
        elif view.shown[cell] == COVERED and labels.mined[row, cell]:
            mark_mined(view, cell)
    return view.to_open_count > 0


@entry
def finish_row(recorder: Recorder, game: Play, layout: Layout, view: View, rows: Rows, choice: int) -> None:
    """Write the rest of the row, and open the policy's choice, unless that is -1."""
    row = recorder.row
    for cell in range(view.size):
        rows.layout[row, cell] = layout.numbers[cell] >= MINED
    rows.game[row], rows.move[row], rows.guess[row] = recorder.index, recorder.move, choice
    if choice >= 0:
        guess(game, layout, view, choice)
    recorder.move += 1
    recorder.row += 1


@compiled
def _play_round(game: Play, layout: Layout, view: View, counter: Counter) -> Status:
    """Open what the last round chose, and count the position that this leaves."""
    if game.lost:
        return LOST
    flood_safe_cells(layout, view)
    if view.covered == view.mines_left:
        return WON
    apply_count(view)
    return NEEDS_GUESS if count(counter, view, True) == COUNTED else NEEDS_SOLVER
