"""What each covered cell could turn out to hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from cspmine.analysis.exact_count import probabilities
from cspmine.analysis.forced import decide
from cspmine.analysis.memo import Memo
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Position, require_position, unopened_index
from cspmine.counting.contents import Neighbourhoods
from cspmine.model.components import split
from cspmine.model.indexed import indexed_model
from cspmine.solvers.backbone import Backbone

Content = Literal["mine"] | int


@dataclass(frozen=True, repr=False)
class Contents(Mapping[Cell, tuple[Content, ...]]):
    """Maps each covered or flagged cell to what it holds in some whole layout: `"mine"`, then numbers in order."""

    position: Position
    _by_cell: dict[Cell, tuple[Content, ...]] = field(hash=False)

    def __getitem__(self, cell: Cell | str) -> tuple[Content, ...]:
        return self._by_cell[self.position.grid.cell(unopened_index(self.position, cell))]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._by_cell)

    def __len__(self) -> int:
        return len(self._by_cell)

    def __repr__(self) -> str:
        return f"<Contents of {len(self)} cells of a {self.position.width}x{self.position.height} board>"

    def chances(self, cell: Cell | str, *, budget: Budget = DEFAULT_BUDGET) -> dict[Content, Fraction]:
        """The exact chance of each of one cell's contents. It needs the mine total, and counts once for each."""
        whole = probabilities(self.position, budget=budget)
        chances: dict[Content, Fraction] = {}
        for content in self[cell]:
            if content == "mine":
                chances[content] = Fraction(whole[cell])
            else:
                opened = self.position.with_cells({self.position.grid.cell(self.position.grid.index(cell)): content})
                chances[content] = Fraction(probabilities(opened, budget=budget).layouts or 0, whole.layouts)
        return chances


def contents(position: Position, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Contents:
    """For every covered cell, exactly which of a mine and the numbers 0 to 8 it holds in some whole layout.

    Raises `LimitError` on a frontier too wide to count, and `ContradictionError` if no layout fits.

    >>> found = contents(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> found[1, 3], found.chances((1, 3))
    (('mine', 3), {'mine': Fraction(1, 2), 3: Fraction(1, 2)})
    """
    return contents_of(position, Meter(budget, watch), Memo())


def contents_of(position: Position, meter: Meter, memo: Memo) -> Contents:
    key = "contents", require_position(position), meter.budget.work, meter.budget.memory
    found: Contents | None = None if meter.is_stopped else memo.get(key)
    if found is None:
        found = contents_given(position, decide(position, meter, memo), meter)
        memo.keep(key, found, 250 * position.grid.size)
    return found


def contents_given(position: Position, backbone: Backbone, meter: Meter) -> Contents:
    if backbone.limit:
        raise LimitError(backbone.limit)
    neighbourhoods = Neighbourhoods(split(indexed_model(position), backbone.values), meter)
    codes, adjacency = position.codes, position.grid.adjacency
    by_cell: dict[Cell, tuple[Content, ...]] = {}
    for index, code in enumerate(codes):
        if code == FLAG or backbone.values.get(index):
            by_cell[position.grid.cell(index)] = ("mine",)
        elif code == COVERED:
            flags = sum([codes[near] == FLAG for near in adjacency[index]])
            sums = neighbourhoods.sums(index, [near for near in adjacency[index] if codes[near] == COVERED])
            mine: tuple[Content, ...] = () if index in backbone.values else ("mine",)
            by_cell[position.grid.cell(index)] = (*mine, *[flags + mines for mines in sums])
    return Contents(position, by_cell)
