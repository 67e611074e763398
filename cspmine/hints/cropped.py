"""A hint for a part of a board. It has no mine total, so it can have a safe cell but no best guess."""

from cspmine.analysis.forced import forced_cells_of
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.hints.flags import with_flag_caveat
from cspmine.hints.results import Advice
from cspmine.hints.safe_moves import safe_move


def advice_on_crop(position: Position, unseen: frozenset[Cell], meter: Meter, memo: Memo) -> Advice:
    forced = forced_cells_of(position, meter, memo)
    if forced.safe - unseen:
        return with_flag_caveat(safe_move(position, forced, meter, memo, unseen), meter, memo)
    if forced.limit:
        raise LimitError(forced.limit)
    raise InputError("no cell in this part of the board is safe, and choosing a guess needs a picture of all of it")
