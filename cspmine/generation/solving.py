"""Playing a board or a puzzle by logic alone, on the solver path."""

from collections.abc import Iterator
from dataclasses import replace

from cspmine.board.board import MINE, open_cells
from cspmine.board.position import COVERED, NUMBERLESS, Position
from cspmine.reasoning.deduction.knowledge import Deduction
from cspmine.reasoning.deduction.rounds import Deducer


class Solve:
    """Stands between the layout and the deducer, which learns a number only by proving its cell safe.

    `numbers` are a board's. A puzzle has none, and is solved only once its mines are proved too.
    """

    def __init__(self, first: Position, numbers: bytes | None, deducer: Deducer) -> None:
        self._first, self._numbers, self._deducer = first, numbers, deducer
        self._codes = bytearray(first.codes)
        self._safe_left = first.codes.count(COVERED) - (numbers or b"").count(MINE)

    @property
    def position(self) -> Position:
        return replace(self._first, codes=bytes(self._codes))

    @property
    def is_finished(self) -> bool:
        return self._deducer.is_finished if self._numbers is None else not self._safe_left

    def rounds(self) -> Iterator[list[Deduction]]:
        """Each round until logic ends. It is played when the next is asked for."""
        while not self.is_finished and (deductions := self._deducer.next_round()):
            yield deductions
            values = {cell: mined for deduction in deductions for cell, mined in deduction.values.items()}
            safe = [cell for cell, mined in values.items() if not mined]
            self._deducer.learn(values)
            if (numbers := self._numbers) is None:
                for cell in safe:
                    self._codes[cell] = NUMBERLESS
            elif any(mined != (numbers[cell] == MINE) for cell, mined in values.items()):
                raise RuntimeError("the layout belies a deduction")
            else:
                opened = open_cells(self._first.grid, numbers, self._codes, safe)
                self._safe_left -= len(opened)
                self._deducer.see({cell: numbers[cell] for cell in opened})
