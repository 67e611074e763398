"""The cells of a board and who neighbours whom."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any

from cspmine.base.arguments import true_or_false, whole_number
from cspmine.base.errors import InputError
from cspmine.base.wording import listing, shortened
from cspmine.board.tilings import TILINGS, WHOLE_TILINGS, Offset, Point

if TYPE_CHECKING:
    import networkx as nx

Cell = tuple[int, int]
"""Zero-based (row, column)."""

MAX_SIDE = 250


def cell_name(cell: Cell) -> str:
    """The one-based name that people read.

    >>> cell_name((2, 4))
    'r3c5'
    """
    match cell:
        case (row, column) if hasattr(row, "__index__") and hasattr(column, "__index__"):
            return f"r{row + 1}c{column + 1}"
    return f"node {cell}"


def cell_list(cells: Iterable[Cell]) -> str:
    return shortened(list(map(cell_name, sorted(cells))), "other cell")


def parse_cell(text: str) -> Cell:
    """The cell that a one-based name such as `r3c5` stands for."""
    match = re.fullmatch(r"r0*([1-9][0-9]{0,5})c0*([1-9][0-9]{0,5})", text.strip().lower())
    if match is None:
        raise InputError(f"{text!r} is not a cell: write row and column from 1, as in r3c5")
    return int(match[1]) - 1, int(match[2]) - 1


@dataclass(frozen=True)
class Graph:
    """The neighbours and the outline of each index, where no tiling gives them. With `names`, cells go by those."""

    adjacency: tuple[tuple[int, ...], ...]
    outlines: tuple[tuple[Point, ...], ...]
    names: tuple[Any, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.adjacency)

    @cached_property
    def indices(self) -> dict[Any, int]:
        return {name: index for index, name in enumerate(self.names)}


@dataclass(frozen=True)
class Grid:
    """Cells in rows and columns, but for the `holes`. On a torus the edges wrap.

    A cell's index is its place in reading order, counting the holes.
    """

    width: int
    height: int
    torus: bool = False
    tiling: str = "square"
    holes: frozenset[Cell] = frozenset()
    graph: Graph | None = field(default=None, repr=False)

    def __init_subclass__(cls) -> None:
        if cls.neighbours is not Grid.neighbours or cls.adjacency is not Grid.adjacency:
            raise InputError(f"{cls.__name__} changes which cells are neighbours: use Grid.from_graph, or a ClueRule")

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", whole_number(self.width, "the width", 1))
        object.__setattr__(self, "height", whole_number(self.height, "the height", 1))
        object.__setattr__(self, "torus", true_or_false(self.torus, "torus"))
        if not isinstance(self.tiling, str) or self.tiling not in TILINGS:
            raise InputError(f"the tiling must be {listing(WHOLE_TILINGS, 'or')}, not {self.tiling!r:.40}")
        if max(self.width, self.height) > MAX_SIDE:
            raise InputError(f"the board is {self.width}x{self.height}; the limit is {MAX_SIDE} cells a side")
        if self.torus:
            self._check_torus()
        if self.holes != frozenset() or not isinstance(self.holes, frozenset):
            object.__setattr__(self, "holes", frozenset(self.holes))
            if not self.holes.issubset(product(range(self.height), range(self.width))):
                raise InputError("each hole must be the (row, column) of a place on the board")
            if len(self.holes) == self.size:
                raise InputError("the board has no cell")

    def _check_torus(self) -> None:
        """The pattern must meet itself, and no cell may touch another twice."""
        tiling = TILINGS[self.tiling]
        for axis, (side, lines) in enumerate([(self.height, "rows"), (self.width, "columns")]):
            least = 1 + 2 * max(abs(step[axis]) for step in tiling.touching(0, 0))
            least += least % tiling.period[axis]
            if side < least and self.tiling == "square":
                raise InputError(f"a torus needs at least {least} cells a side, not {self.width}x{self.height}")
            if side < least or side % tiling.period[axis]:
                even = ", and an even number of them" * (tiling.period[axis] == 2)
                raise InputError(f"a torus of {tiling.cells} needs at least {least} {lines}{even}, not {side}")

    @classmethod
    def from_graph(cls, graph: nx.Graph[Any]) -> Grid:
        """A cell for each node of a networkx graph, known by the node. A clue counts the nodes that it leads to."""
        try:
            names = sorted(graph.nodes)
        except (AttributeError, TypeError):
            raise InputError("from_graph takes a networkx graph whose nodes can be sorted") from None
        width = math.isqrt(max(len(names) - 1, 0)) + 1
        places = [divmod(index, width) for index in range(-(-len(names) // width) * width)]
        indices = {name: index for index, name in enumerate(names)}
        adjacency = [tuple(sorted(indices[near] for near in graph[name] if near != name)) for name in names]
        outlines = tuple(TILINGS["square"].outline(*place) for place in places)
        whole = Graph((*adjacency, *[()] * (len(places) - len(names))), outlines, tuple(names))
        return cls(width, len(places) // width, holes=frozenset(places[len(names) :]), graph=whole)

    def __repr__(self) -> str:
        tiling = f", tiling={self.tiling!r}" * (self.tiling != "square")
        holes = f", holes={sorted(self.holes)}" * bool(self.holes)
        plain = f"Grid(width={self.width}, height={self.height}, torus={self.torus}{tiling}{holes})"
        return f"<Grid of a graph with {len(self.cells)} nodes>" if self.graph else plain

    @property
    def size(self) -> int:
        """The number of cells and holes."""
        return self.width * self.height

    @property
    def centre(self) -> Cell:
        return self.height // 2, self.width // 2

    @property
    def has_squares(self) -> bool:
        return self.tiling == "square" and self.graph is None

    @property
    def is_whole(self) -> bool:
        """Whether it is a rectangle of one tiling, with no cell missing."""
        return self.tiling in WHOLE_TILINGS and self.graph is None and not self.holes

    @property
    def is_classic(self) -> bool:
        return self.tiling == "square" and self.graph is None and not self.holes

    @property
    def adjacency(self) -> tuple[tuple[int, ...], ...]:
        """For each index, the indices of its neighbours in reading order."""
        return self.graph.adjacency if self.graph else _adjacency(self)

    @cached_property
    def indices(self) -> Sequence[int]:
        """Those that are no holes."""
        everything, width, holes = range(self.size), self.width, self.holes
        return [index for index in everything if divmod(index, width) not in holes] if holes else everything

    @property
    def extent(self) -> tuple[range, range]:
        """The rows and the columns, less those round the outside that have only holes."""
        columns = [index % self.width for index in self.indices] if self.holes else [0, self.width - 1]
        rows = range(self.indices[0] // self.width, self.indices[-1] // self.width + 1)
        return rows, range(min(columns), max(columns) + 1)

    @property
    def cells(self) -> list[Cell]:
        return list(map(self.cell, self.indices))

    def index(self, cell: Cell | str) -> int:
        """The index of a (row, column) pair or a name such as `r3c5`, refusing cells off the grid."""
        if self.graph and self.graph.names:
            try:
                return self.graph.indices[cell]
            except (KeyError, TypeError):
                raise InputError(f"{cell!r:.40} is not a node of the graph") from None
        pair = parse_cell(cell) if isinstance(cell, str) else cell
        try:
            row, column = map(operator.index, pair)
        except (TypeError, ValueError):
            raise InputError(f"{cell!r} is not a cell: give (row, column) from 0, or a name such as r3c5") from None
        if not (0 <= row < self.height and 0 <= column < self.width):
            name = cell_name((row, column)) if min(row, column) >= 0 else repr(cell)
            raise InputError(f"{name} is off the board, whose last cell is {cell_name(self.cell(self.size - 1))}")
        if self.holes and (row, column) in self.holes:
            raise InputError(f"there is no cell at {cell_name((row, column))}")
        return row * self.width + column

    def cell(self, index: int) -> Cell:
        if self.graph and index < len(self.graph.names):
            name: Cell = self.graph.names[index]
            return name
        return divmod(index, self.width)

    def place(self, cell: Cell) -> Cell:
        """The row and the column, even of a cell that goes by a name."""
        return divmod(self.index(cell), self.width)

    def outline(self, index: int) -> tuple[Point, ...]:
        return self.graph.outlines[index] if self.graph else TILINGS[self.tiling].outline(*divmod(index, self.width))

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.cell(index) for index in self.adjacency[self.index(cell)]]

    def sides(self, cell: Cell) -> list[Cell]:
        """The neighbours that share a side with a cell. In a graph, all do."""
        if self.graph:
            return self.neighbours(cell)
        return list(filter(None, self.reach(cell, TILINGS[self.tiling].touching(*cell, corners=2))))

    def ring(self, cell: Cell) -> Sequence[Cell | None]:
        """The places around a cell, clockwise, with None where there is no cell."""
        return self.neighbours(cell) if self.graph else self.reach(cell, TILINGS[self.tiling].ring(*cell))

    def reach(self, cell: Cell, steps: Iterable[Offset]) -> list[Cell | None]:
        """The cells so many rows down and columns to the right, with None where there is none."""
        if self.graph:
            raise InputError("a graph has no rows and columns to step along")
        (row, column), height, width, holes = cell, self.height, self.width, self.holes
        places = [(row + down, column + right) for down, right in steps]
        if self.torus:
            places = [(r % height, c % width) for r, c in places]
        return [at if 0 <= at[0] < height and 0 <= at[1] < width and at not in holes else None for at in places]


@lru_cache(maxsize=16)
def _adjacency(grid: Grid) -> tuple[tuple[int, ...], ...]:
    width, height, tiling = grid.width, grid.height, TILINGS[grid.tiling]
    rows, columns = tiling.period
    pattern = [[tiling.touching(row, column) for column in range(columns)] for row in range(rows)]

    def near(row: int, column: int) -> tuple[int, ...]:
        steps = pattern[row % rows][column % columns]
        if grid.torus or grid.holes:
            found = () if (row, column) in grid.holes else filter(None, grid.reach((row, column), steps))
            return tuple(sorted([r * width + c for r, c in found]))
        return tuple(
            [
                r * width + c
                for down, right in steps
                if 0 <= (r := row + down) < height and 0 <= (c := column + right) < width
            ]
        )

    return tuple([near(row, column) for row in range(height) for column in range(width)])
