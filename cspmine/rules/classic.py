"""The classic rule, that a clue counts the mines on the cells that touch it, and a position as a problem under it."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from cspmine.base.errors import InputError, NoSuchCellError
from cspmine.base.store import Store
from cspmine.base.wording import listing
from cspmine.board.edges import surroundings
from cspmine.board.grid import Cell, cell_list, cell_name
from cspmine.board.position import COVERED, FLAG, Position, require_position
from cspmine.model.marks import IS_CODE, Reduced
from cspmine.model.model import Constraint, Model
from cspmine.model.problem import Problem
from cspmine.rules.whole_board import first_single_clue
from cspmine.rules.whole_board_parts import reduced


class BoardProblem(Problem):
    """A cell and its clue are both known by the cell's index. The places past a cut edge are helpers."""

    stated: Position
    _reduced: Reduced | None = None
    states = {True: ("is a mine", "are mines"), False: ("is safe", "are safe")}  # noqa: RUF012

    def __init__(self, position: Position) -> None:
        self.stated = self.key = require_position(position)
        if not position.has_plain_clues:
            raise InputError("this is only for the classic rule, with clues from 0 to 8")
        self.grid, self.width, self.has_chances = position.grid, position.grid.width, position.mines is not None
        self.cells, self._beyond, self.adjacency = surroundings(position.grid, position.cut)
        self.codes = position.codes + bytes([COVERED]) * len(self._beyond)

    def counted(self, cell: int) -> tuple[int, tuple[int, ...]]:
        """What a number on this cell counts: so many flags, and these covered cells."""
        near, (is_flag, is_covered) = self.adjacency[cell], self._tests
        return sum(map(is_flag, near)) if is_flag else 0, tuple(filter(is_covered, near))

    @cached_property
    def _tests(self) -> tuple[Callable[[int], int] | None, Callable[[int], int]]:
        flags, covered = (self.codes.translate(IS_CODE[code]) for code in (FLAG, COVERED))
        return flags.__getitem__ if FLAG in self.codes else None, covered.__getitem__

    def constraints(self, shown: Iterable[tuple[int, int]]) -> Iterator[Constraint]:
        """What these cells say by showing these numbers. A clue that has nothing left to say is left out."""
        for clue, number in shown:
            flags, covered = self.counted(clue)
            if covered or number != flags:
                yield Constraint(clue, covered, number - flags, number - flags)

    def clues_on(self, cells: Iterable[int]) -> Iterator[Constraint]:
        codes = self.codes
        return self.constraints([(cell, codes[cell]) for cell in cells if codes[cell] < COVERED])

    def revealed(self, answer: Position, cells: Iterable[int]) -> Iterator[Constraint]:
        """What these cells come to say, once they show what they do in the `answer`."""
        return self.constraints([(cell, answer.codes[cell]) for cell in cells if answer.codes[cell] < COVERED])

    def model_of(self, cells: Iterable[int]) -> Model:
        """The model of just the clues among these cells, without the total."""
        clues = list(self.clues_on(sorted(cells)))
        return Model(sorted({cell for clue in clues for cell in clue.variables}), clues)

    def like(self, position: Position) -> BoardProblem:
        return BoardProblem(position)

    @cached_property
    def model(self) -> Model:
        codes, mines = self.codes, self.stated.mines
        clues = self.constraints([(cell, code) for cell, code in enumerate(codes) if code < COVERED])
        covered = [cell for cell, code in enumerate(codes) if code == COVERED]
        return Model(covered, clues, None if mines is None else mines - codes.count(FLAG))

    @property
    def members(self) -> Model:
        bare = self.like(self.stated.without_flags()).model
        flags = [Constraint.exactly(1, [flag], flag) for flag in self.flags if flag not in self.stated.facts]
        return Model(bare.variables, [*bare.constraints, *flags], bare.total)

    def reduced(self, store: Store) -> Reduced:
        if self._reduced is None:
            self._reduced = reduced(self.stated, store) if self._is_on_squares else super().reduced(store)
        return self._reduced

    def reduce_as(self, unflagged: Reduced, flags: Iterable[int]) -> None:
        """Single clues have settled these flags without being told of them, so what is left is the same."""
        marks = bytearray(unflagged.marks)
        for flag in flags:
            marks[flag] = FLAG
        self._reduced = unflagged._replace(marks=bytes(marks))

    def first_single_clue(self) -> int | None:
        """The first that opens a cell by itself, or else that shows a mine, if it can be found at a glance."""
        return first_single_clue(self.stated) if self._is_on_squares else None

    @property
    def _is_on_squares(self) -> bool:
        return self.grid.has_squares and not self._beyond and self.stated.has_plain_clues

    def lifting(self, flags: Collection[int]) -> BoardProblem:
        """The same, with these flags taken for covered cells."""
        codes = bytearray(self.stated.codes)
        for flag in flags:
            codes[flag] = COVERED
        return self.like(replace(self.stated, codes=bytes(codes), facts=self.stated.facts.difference(flags)))

    def supposing(self, values: Mapping[int, bool]) -> BoardProblem:
        return self.like(self.stated.with_cells({self.name(n): "F" if mined else "S" for n, mined in values.items()}))

    def number(self, cell: Any) -> int:
        return self.grid.index(cell)

    def unopened(self, cell: Any) -> int:
        try:
            number = self.grid.index(cell)
        except InputError as error:
            raise NoSuchCellError(str(error)) from None
        if self.codes[number] not in (COVERED, FLAG):
            raise NoSuchCellError(f"{cell_name(self.cells[number])} is open already")
        return number

    def name(self, number: int) -> Cell:
        return self.cells[number] if number < len(self.cells) else self._beyond[number - len(self.cells)]

    label = name  # type: ignore[assignment]

    def cite(self, clue: int) -> tuple[Any, ...]:
        return (self.name(clue),) if self.grid.graph and self.grid.graph.names else self.name(clue)

    def is_flag(self, member: int) -> bool:
        return self.codes[member] == FLAG

    def distance(self, one: int, other: int) -> float:
        beyond = max(one, other) >= len(self.cells)
        return math.dist(*[self.name(each) if beyond else divmod(each, self.width) for each in (one, other)])

    def cell_words(self, numbers: Collection[int]) -> str:
        cells = self.named(numbers)
        if len(cells) == len(numbers):
            return cell_list(cells)
        unseen = "a place past the edge" if len(numbers) - len(cells) == 1 else "the places past the edge"
        return listing([words for words in (cell_list(cells), unseen) if words], "with" if len(cells) > 1 else "and")

    def clue_words(self, clue: int) -> str:
        return f"the {self.codes[clue]} at {cell_name(self.cells[clue])}"

    def around(self, clue: int) -> Sequence[int]:
        """The cells that a clue is about."""
        return self.adjacency[clue]

    def shown(self, clue: int) -> str:
        """What a clue on a cell shows."""
        return str(self.codes[clue])

    def counts_plainly(self, clue: int) -> int | None:
        """The mines among its cells, if that is all that a clue says."""
        return self.codes[clue]

    def rule_words(self, clue: int, name: str) -> str:
        """What a reader must know of its rule to follow the clue of that `name`."""
        return ""

    def to_dict(self) -> dict[str, Any]:
        position = self.stated
        cut = {"cut": list(position.cut)} if position.cut else {}
        return {"width": position.width, "height": position.height, "mines": position.mines, **cut, **position.game}
