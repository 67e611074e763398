"""A layout, with its start cell or with what its author shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import COVERED, FLAG, NUMBERLESS, Position
from cspmine.board.shown import Clue

MINE = 255
"""Stands for a mine in `Board.numbers`."""

_CODE_OF_COUNT = bytes([count if count < COVERED or count == MINE else NUMBERLESS for count in range(256)])


@dataclass(frozen=True)
class Board:
    """Where the mines are, and where play starts. Some formats store no start cell."""

    grid: Grid
    layout: frozenset[Cell]
    start: Cell | None = None

    def __post_init__(self) -> None:
        grid = self.grid
        object.__setattr__(self, "layout", frozenset(grid.cell(grid.index(cell)) for cell in self.layout))
        if self.start is not None:
            start = grid.cell(grid.index(self.start))
            object.__setattr__(self, "start", start)
            if start in self.layout:
                raise InputError(f"the start cell {cell_name(start)} holds a mine")

    @property
    def mines(self) -> int:
        return len(self.layout)

    def numbers(self) -> bytes:
        """The code of each cell once it is open, in reading order, with `MINE` on the mines."""
        return self._counts().translate(_CODE_OF_COUNT)

    def _counts(self) -> bytes:
        grid = self.grid
        mines = set(map(grid.index, self.layout))
        if grid.graph:  # a node may count one that does not count it
            counts = bytearray([min(len(mines.intersection(near)), MINE - 1) for near in grid.adjacency])
        else:
            counts, adjacency = bytearray(grid.size), grid.adjacency
            for mine in mines:
                for neighbour in adjacency[mine]:
                    counts[neighbour] += 1
        for mine in mines:
            counts[mine] = MINE
        return bytes(counts)

    def opening(self) -> Position:
        """The position after the click on the start cell."""
        if self.start is None:
            raise InputError("this layout has no start cell: give one, as in --start r4c4")
        codes = bytearray(self.covered_codes())
        self.open(self.numbers(), codes, [self.grid.index(self.start)])
        return self.showing(codes)

    def covered_codes(self) -> bytes:
        """The codes before the first move."""
        return Position.on(self.grid, {}).codes if self.grid.holes else bytes([COVERED]) * self.grid.size

    def showing(self, codes: bytes | bytearray) -> Position:
        """What a player sees in a game on this board whose cells have these codes."""
        special = {}
        if NUMBERLESS in codes:
            counts, indices = self._counts(), self.grid.indices
            special = {at: Clue(str(counts[at])) for at in indices if codes[at] == NUMBERLESS and counts[at] >= COVERED}
        return Position(self.grid, bytes(codes), self.mines, special=special)

    def uncovered(self) -> Position:
        """Every safe cell open, and a flag on every mine."""
        codes = bytearray(self.covered_codes())
        numbers = self.numbers()
        for index in self.grid.indices:
            codes[index] = FLAG if numbers[index] == MINE else numbers[index]
        return self.showing(codes)

    def open(self, numbers: bytes, codes: bytearray, safe: Iterable[int], spared: int = -1) -> list[int]:
        """Open the `safe` indices in `codes`, flooding outward from zeros, and return every index opened.

        `numbers` are the board's own. A cell whose code is `spared` stays as it is.
        """
        adjacency, floods = self.grid.adjacency, not isinstance(self, Level)
        opened = []
        pending = list(safe)
        while pending:
            index = pending.pop()
            if COVERED <= codes[index] <= FLAG and codes[index] != spared:
                codes[index] = numbers[index]
                opened.append(index)
                if numbers[index] == 0 and floods:
                    pending.extend(adjacency[index])
        return opened


@dataclass(frozen=True)
class Level(Board):
    """A board whose author chose what it shows at `first`, and what each cell shows in the `answer`. Nothing floods."""

    first: Position = field(kw_only=True, repr=False)
    answer: Position = field(kw_only=True, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.start is not None:
            raise InputError("a level has no start cell: it begins with the cells that its author shows")

    @classmethod
    def of(cls, answer: Position, shown: Iterable[int], clued: Iterable[int] = ()) -> "Level":
        """The level that begins with these indices uncovered. A mine among them is a fact.

        The `clued` ones show their clues even while they are covered, as in Mosaic.
        """
        whole = cls(answer.grid, answer.flags, first=answer, answer=answer)
        codes = bytearray(whole.covered_codes())
        for index in shown:
            codes[index] = answer.codes[index]
        return replace(
            whole, first=whole._showing(codes, [at for at in whole._mine_indices if codes[at] == FLAG], clued)
        )

    def numbers(self) -> bytes:
        return self.answer.codes.replace(bytes([FLAG]), bytes([MINE]))

    def opening(self) -> Position:
        return self.first

    def uncovered(self) -> Position:
        return self.answer

    def showing(self, codes: bytes | bytearray) -> Position:
        """Where marking a mine is a move, the game confirms each flag that is right."""
        marked = self._mine_indices if self.answer.clue_rule.marks_mines else self.first.facts
        return self._showing(codes, [index for index in marked if codes[index] == FLAG], self.first.special)

    def _showing(self, codes: bytes | bytearray, mines: Iterable[int], clued: Iterable[int]) -> Position:
        facts, clues = frozenset(mines), self.answer.special
        special = {at: clue for at, clue in clues.items() if at in facts or codes[at] == NUMBERLESS}
        special |= {at: clue for at in clued if codes[at] >= COVERED and (clue := self.answer.clue_at(at))}
        return replace(self.answer, codes=bytes(codes), special=special, facts=facts)

    @cached_property
    def _mine_indices(self) -> list[int]:
        return list(map(self.grid.index, self.layout))
