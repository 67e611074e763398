"""The fewest clicks that clear a board, knowing its layout: 3BV with left clicks alone, and ZiNi with chords."""

import heapq
from collections.abc import Sequence

from cspmine.board.board import MINE, Board
from cspmine.board.position import COVERED, FLAG


class FewestClicks:
    """An opening is a group of zeros. Each takes a click, and so does each `lone` clue, which touches no zero."""

    def __init__(self, board: Board) -> None:
        self.grid = board.grid
        self.board = board
        numbers = self.numbers = board.numbers()
        self.lone = [
            index
            for index, around in enumerate(self.grid.adjacency)
            if 0 < numbers[index] < MINE and all([numbers[near] for near in around])
        ]
        self.openings = self._groups([index for index in self.grid.indices if numbers[index] == 0])
        self.bbbv = len(self.openings) + len(self.lone)
        self.islands = len(self._groups(self.lone))

    def solved(self, codes: bytes) -> int:
        """The 3BV that is done in a position: the openings that are wholly open, and the lone clues that are open."""
        adjacency, is_open = self.grid.adjacency, [code not in (COVERED, FLAG) for code in codes]
        whole = [all(is_open[near] for zero in zeros for near in (zero, *adjacency[zero])) for zeros in self.openings]
        return sum(whole) + sum(is_open[index] for index in self.lone)

    def zini(self) -> int:
        """Greedy ZiNi: chord wherever that saves most, or else click the first cell that takes a click of its own."""
        grid, numbers, adjacency = self.grid, self.numbers, self.grid.adjacency
        unit_of = {index: group[0] for group in (*self.openings, *([lone] for lone in self.lone)) for index in group}
        codes = bytearray([COVERED]) * grid.size

        def entry(index: int) -> tuple[int, int, int]:
            """Its premium negated, and its place down the columns from the left."""
            covered = [near for near in (index, *adjacency[index]) if codes[near] == COVERED]
            units = len({unit_of[near] for near in covered if near in unit_of})
            clicks = 1 + (codes[index] == COVERED) + sum([numbers[near] == MINE for near in covered])
            return clicks - units, index % grid.width, index

        best = sorted(entry(index) for index in grid.indices if numbers[index] != MINE)
        singles = iter(sorted(unit_of, key=lambda index: (index % grid.width, index)))
        clicks = 0
        while True:
            while best and best[0] != entry(best[0][-1]):
                heapq.heappop(best)
            if best and best[0][0] <= 0:
                index = best[0][-1]
                changed = [near for near in adjacency[index] if numbers[near] == MINE and codes[near] == COVERED]
                clicks += 1 + (codes[index] == COVERED) + len(changed)
                for mine in changed:
                    codes[mine] = FLAG
                changed += self.board.open(
                    numbers, codes, [at for at in (index, *adjacency[index]) if numbers[at] != MINE]
                )
            elif (single := next((index for index in singles if codes[index] == COVERED), None)) is not None:
                clicks += 1
                changed = self.board.open(numbers, codes, [single])
            else:
                return clicks
            for index in {near for at in changed for near in (at, *adjacency[at]) if numbers[near] != MINE}:
                heapq.heappush(best, entry(index))

    def _groups(self, cells: Sequence[int]) -> list[list[int]]:
        """Cells that are joined by a side or a corner."""
        adjacency, left, groups = self.grid.adjacency, set(cells), []
        for first in cells:
            if first in left:
                left.remove(first)
                group = [first]
                for index in group:
                    joined = left.intersection(adjacency[index])
                    left -= joined
                    group += joined
                groups.append(group)
        return groups
