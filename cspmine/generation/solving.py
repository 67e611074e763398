"""Playing a board or a puzzle by logic alone, on the solver path."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from cspmine.analysis.results import Technique
from cspmine.base.budget import Meter
from cspmine.board.board import MINE, Board, Level
from cspmine.board.position import COVERED, FLAG, NUMBERLESS, Position
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.knowledge import Deduction
from cspmine.reasoning.deduction.rounds import Deducer
from cspmine.rules.problems import board_problem


class Solve:
    """Stands between the layout and the deducer, which learns a number only by proving what its cell holds.

    A puzzle has no `board`. Like a level, it is solved only once its mines are proved too.
    """

    def __init__(self, first: Position, board: Board | None, deducer: Deducer) -> None:
        self._first, self._board, self._deducer = first, board, deducer
        self._codes = bytearray(first.codes)
        if board:
            self._numbers, self._answer = board.numbers(), board.uncovered()
            self._problem = board_problem(first, self._answer)
            self._safe_left = first.codes.count(COVERED) - board.mines

    @property
    def position(self) -> Position:
        if self._board:
            return self._board.showing(self._codes).with_mines(self._first.mines)
        return replace(self._first, codes=bytes(self._codes))

    @property
    def is_finished(self) -> bool:
        return self._deducer.is_finished if not self._board or isinstance(self._board, Level) else not self._safe_left

    def rounds(self, hardest: Technique = "total") -> Iterator[list[Deduction]]:
        """Each round until logic ends. It is played when the next is asked for."""
        while not self.is_finished and (deductions := self._deducer.next_round(hardest)):
            yield deductions
            self.play({cell: mined for deduction in deductions for cell, mined in deduction.values.items()})

    def play(self, values: Values) -> None:
        safe = [cell for cell, mined in values.items() if not mined]
        self._deducer.learn(values)
        if self._board is None:
            for cell in safe:
                self._codes[cell] = NUMBERLESS
            return
        if any(mined != (self._numbers[cell] == MINE) for cell, mined in values.items()):
            raise RuntimeError("the layout belies a deduction")
        opened = self._board.open(self._numbers, self._codes, safe)
        self._safe_left -= len(opened)
        self._deducer.learn(dict.fromkeys(opened, False))
        marked = [cell for cell in values if values[cell]] if self._answer.clue_rule.marks_mines else []
        for cell in marked:
            self._codes[cell] = FLAG
        self._deducer.see(self._problem.revealed(self._answer, opened + marked))


def is_solved(first: Position, board: Board | None, meter: Meter) -> bool:
    solve = Solve(first, board, Deducer(first, meter))
    deque(solve.rounds(), 0)
    return solve.is_finished
