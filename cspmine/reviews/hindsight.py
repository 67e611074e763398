"""Whether a needless guess would have had to be made in the end. It needs the layout, and changes no verdict."""

from collections.abc import Collection

from cspmine.analysis.forced import decide
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.board.board import Board
from cspmine.board.minefield import Action, Minefield
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.rules.problems import board_problem


class Hindsight:
    """Plays a game's safe moves ahead of the player. What logic reached from one position, it reaches from the next."""

    def __init__(self, board: Board, meter: Meter, memo: Memo) -> None:
        self._field, self._meter, self._memo = Minefield(board), meter, memo

    def would_settle(self, position: Position, targets: Collection[int]) -> bool | None:
        """Whether making proved moves for as long as there are any settles the click. None at a limit."""
        if self._meter.is_stopped:
            return None
        field = self._field
        moves = {index: code == FLAG for index, code in enumerate(position.codes) if code != COVERED}
        while True:
            for index, mined in moves.items():
                if field.codes[index] == COVERED:
                    field.apply(Action("flag" if mined else "open", field.grid.cell(index)))
            if all(field.codes[index] != COVERED for index in targets):
                return True
            backbone = decide(board_problem(field.position), self._meter, self._memo)
            if any(backbone.values.get(index) for index in targets):
                return True
            moves = {index: mined for index, mined in backbone.values.items() if field.marks_mines or not mined}
            if not moves:
                return None if backbone.limit else False
