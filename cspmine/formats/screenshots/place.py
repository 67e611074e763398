"""Where a board lies in a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from cspmine.board.edges import EDGES
from cspmine.formats.screenshots.networks import SIDE, Floats
from cspmine.formats.screenshots.screenshot import Box


@dataclass(frozen=True)
class Place:
    """A rectangle of cells. Its corner and the sides of a cell are in pixels, and are seldom whole numbers."""

    left: float
    top: float
    cell_width: float
    cell_height: float
    columns: int
    rows: int

    @property
    def box(self) -> Box:
        right, bottom = self.left + self.columns * self.cell_width, self.top + self.rows * self.cell_height
        return self.left, self.top, right, bottom

    def part(self, row: int, column: int, rows: int, columns: int) -> Place:
        """Another rectangle on the same lattice, which may reach outside this one."""
        left, top = self.left + column * self.cell_width, self.top + row * self.cell_height
        return replace(self, left=left, top=top, columns=columns, rows=rows)

    def grown(self, *edges: str, by: int = 1) -> Place:
        left, top, right, bottom = (by * (edge in edges) for edge in EDGES)
        return self.part(-top, -left, self.rows + top + bottom, self.columns + left + right)

    def beyond(self, edge: str) -> Place:
        """The line of cells just outside an edge."""
        rows, columns = self.rows, self.columns
        parts = (0, -1, rows, 1), (-1, 0, 1, columns), (0, columns, rows, 1), (rows, 0, 1, columns)
        return self.part(*parts[EDGES.index(edge)])

    def scaled(self, factor: float) -> Place:
        lengths = (self.left, self.top, self.cell_width, self.cell_height)
        left, top, width, height = (length * factor for length in lengths)
        return Place(left, top, width, height, self.columns, self.rows)

    def margins(self, size: tuple[int, int]) -> dict[str, float]:
        """How many cells would fit between each edge and the border of a picture."""
        left, top, right, bottom = self.box
        width, height = self.cell_width, self.cell_height
        room = left / width, top / height, (size[0] - right) / width, (size[1] - bottom) / height
        return dict(zip(EDGES, room, strict=True))

    def resampled(self, picture: Image.Image, across: int, down: int) -> Floats:
        """The rectangle, with so many pixels to a cell. What lies outside the picture is black."""
        left, top, right, bottom = self.box
        x, y = int(np.floor(left)), int(np.floor(top))
        piece = picture.crop((x, y, int(right) + 1, int(bottom) + 1))
        size, box = (self.columns * across, self.rows * down), (left - x, top - y, right - x, bottom - y)
        return np.asarray(piece.resize(size, Image.Resampling.BILINEAR, box), np.float32)

    def cells(self, picture: Image.Image, rim: int = 0) -> Floats:
        """The RGB cells in reading order, as the network takes them. With a `rim` to drop, their middles are larger."""
        side, kept = SIDE + 2 * rim, slice(rim, rim + SIDE)
        pixels = self.resampled(picture, side, side).reshape(self.rows, side, self.columns, side, 3)
        return pixels[:, kept, :, kept].swapaxes(1, 2).reshape(-1, SIDE, SIDE, 3)


def line_at(edge: str) -> tuple[slice | int, slice | int]:
    """The index of the outermost row or column of an array."""
    end = 0 if edge in EDGES[:2] else -1
    return (slice(None), end) if edge in ("left", "right") else (end, slice(None))
