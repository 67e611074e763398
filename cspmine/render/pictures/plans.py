"""Where the cells of any grid go in a picture, worked out from their outlines."""

import math
from collections.abc import Iterator

from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.board.tilings import Point, centre_of
from cspmine.board.variants.clues import is_coloured
from cspmine.render.pictures import glyphs
from cspmine.render.pictures.drawing import Line, Polygon, Shape, Text
from cspmine.render.pictures.glyphs import Square

Window = tuple[range, range]

_LONGEST = 400  # cells across; a file may put its cells anywhere


class Plan:
    """`width` and `height` are in cells. `first` gives the plan's corner, and the side of a cell."""

    def __init__(self, position: Position, window: Window | None = None) -> None:
        self.position, grid = position, position.grid
        self.rows, self.columns = window or grid.extent
        places = ((row, column) for row in self.rows for column in self.columns if (row, column) not in grid.holes)
        self.indices = [row * grid.width + column for row, column in places]
        self._is_rectangle = grid.is_classic and not position.groups
        if self._is_rectangle:
            self._left, self._top, self._scale = float(self.columns.start), float(self.rows.start), 1.0
            self.width, self.height = float(len(self.columns)), float(len(self.rows))
            return
        self._groups = [(group.value, group.cells, group.at) for group in position.groups if group.at and not window]
        corners = [corner for index in self.indices for corner in grid.outline(index)]
        corners += [(x + step, y + step) for _, _, (x, y) in self._groups for step in (-0.5, 0.5)]
        across, down = zip(*corners, strict=True)
        self._left, self._top = min(across), min(down)
        self._scale = min(1.0, _LONGEST / (1 + max(max(across) - self._left, max(down) - self._top)))
        self.width, self.height = (max(across) - self._left) * self._scale, (max(down) - self._top) * self._scale

    def cells(self, first: Square) -> Iterator[tuple[int, Square]]:
        grid = self.position.grid
        for index in self.indices:
            if grid.has_squares:
                yield index, Square(*self.at(first, divmod(index, grid.width)[::-1]), first.side * self._scale)
            else:
                outline = tuple([self.at(first, corner) for corner in grid.outline(index)])
                (x, y), side = centre_of(outline), first.side * self._scale * 0.9
                yield index, Square(x - side / 2, y - side / 2, side, outline)

    def lines(self, first: Square, colour: str, weight: float = 1) -> Iterator[Shape]:
        """The cells' borders, and the corners that mark the coloured ones."""
        position = self.position
        if position.has_colours:
            for index, square in self.cells(first):
                if is_coloured(position.grid.cell(index)):
                    yield Polygon((square.at(1, 0.68), square.at(1, 1), square.at(0.68, 1)), "#7a7f88")
        if self._is_rectangle:
            across, down = len(self.columns), len(self.rows)
            yield from (Line((first.at(0, row), first.at(across, row)), colour, weight) for row in range(down + 1))
            yield from (Line((first.at(at, 0), first.at(at, down)), colour, weight) for at in range(across + 1))
            return
        for index in self.indices:
            outline = [self.at(first, corner) for corner in position.grid.outline(index)]
            yield Line((*outline, outline[0]), colour, weight)
        for value, cells, at in self._groups:
            x, y = self.at(first, at)
            yield from glyphs.token(Square(x - first.side * 0.4, y - first.side * 0.4, first.side * 0.8), value)
            if cells:  # a stroke shows which way the line runs
                near = min((self._centre(first, cell) for cell in cells), key=lambda point: math.dist(point, (x, y)))
                far = first.side / max(math.dist(near, (x, y)), 1e-9)
                ends = [(x + (near[0] - x) * far * share, y + (near[1] - y) * far * share) for share in (0.34, 0.52)]
                yield Line(tuple(ends), glyphs.INK, 1.5 * weight)

    def labels(self, first: Square, size: float, colour: str, step: int = 1) -> Iterator[Shape]:
        """The numbers of the rows and columns, or where the cells lie in none, their names."""
        grid = self.position.grid
        places = (
            [divmod(index, grid.width) for index in self.indices]
            if grid.graph
            else [*((row, self.columns[0]) for row in self.rows), *((self.rows[0], column) for column in self.columns)]
        )
        centres = {place: self.at(first, centre_of(grid.outline(place[0] * grid.width + place[1]))) for place in places}
        rows = {row: y for (row, _), (_, y) in reversed(centres.items())}
        columns = {column: x for (_, column), (x, _) in reversed(centres.items())}
        is_askew = any(math.dist((columns[c], rows[r]), at) > first.side / 3 for (r, c), at in centres.items())
        if grid.graph and (grid.graph.names or is_askew):
            for index, square in self.cells(first):
                yield Text(
                    *square.at(0.5, 0.16),
                    cell_name(grid.cell(index)).removeprefix("node "),
                    square.side * 0.2,
                    colour,
                    "middle",
                )
            return
        for row in [row for row in rows if (row + 1) % step == 0]:
            yield Text(first.x - size / 2, rows[row] + size * 0.35, str(row + 1), size, colour, "end")
        for column in [column for column in columns if (column + 1) % step == 0]:
            yield Text(columns[column], first.y - size / 2, str(column + 1), size, colour, "middle")

    def _centre(self, first: Square, cell: Cell) -> Point:
        return self.at(first, centre_of(self.position.grid.outline(self.position.grid.index(cell))))

    def at(self, first: Square, point: Point) -> Point:
        return first.at((point[0] - self._left) * self._scale, (point[1] - self._top) * self._scale)
