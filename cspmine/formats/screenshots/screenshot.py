"""What the user says of a picture, and what was read in it."""

import re
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.edges import EDGES
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import Position

_MOST_NAMED = 12

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Framing:
    """The edges at which the board is cut, its place in pixels, and its size. None leaves each to be found."""

    cut: tuple[str, ...] | None = None
    box: Box | None = None
    size: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if self.box is not None:
            box = self.box
            if not (
                len(box) == 4 and all(isinstance(edge, Real) for edge in box) and box[0] < box[2] and box[1] < box[3]
            ):
                raise InputError("the board's box is its left, top, right and bottom in pixels, as in 12,55,492,311")
        if self.size is not None:
            if len(self.size) != 2:
                raise InputError("the board's size is its columns and rows, as in 30x16")
            Grid(*self.size)


def some_names(cells: Collection[Cell]) -> str:
    more = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    return ", ".join(map(cell_name, sorted(cells)[:_MOST_NAMED])) + more


@dataclass(frozen=True)
class Screenshot:
    """A position as it was read from a picture.

    `doubtful` cells are `S` if they are surely open, and otherwise covered. `box` is the place of the position in the
    picture: left, top, right and bottom, in pixels. `content` is the picture's file.
    """

    position: Position
    box: Box
    doubtful: frozenset[Cell] = frozenset()
    _: KW_ONLY
    lost: bool = False
    notes: tuple[str, ...] = ()
    content: bytes = field(default=b"", repr=False)

    @property
    def cut(self) -> tuple[str, ...]:
        return self.position.cut

    @property
    def text(self) -> str:
        """The grid under its size and its total or cut edges, to be corrected and read again."""
        position = self.position
        total = [] if position.mines is None else [f"Mines: {position.mines}"]
        cut = [f"Cut: {', '.join(self.cut)}"] if self.cut else []
        return "\n".join([f"{position.width}x{position.height}", *total, *cut, *position.rows, ""])

    def __setstate__(self, state: dict[str, Any]) -> None:
        cut = state.pop("cut", ())
        self.__dict__.update(state | _unpadded(state, cut) if cut else state)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints under `screenshot`."""
        return {
            "rows": self.position.rows,
            "mines": self.position.mines,
            "box": [round(edge, 1) for edge in self.box],
            "doubtful": [list(cell) for cell in sorted(self.doubtful)],
            "cut": list(self.cut),
            "lost": self.lost,
            "notes": list(self.notes),
        }


def _unpadded(state: dict[str, Any], cut: tuple[str, ...]) -> dict[str, Any]:
    """An older pickle has a line of covered cells past each cut edge, which counts in its box and its cells' names."""
    left, top, right, bottom = (edge in cut for edge in EDGES)
    padded, (x0, y0, x1, y1) = state["position"], state["box"]
    width, height = (x1 - x0) / padded.width, (y1 - y0) / padded.height
    rows = [row[left : padded.width - right] for row in padded.rows[top : padded.height - bottom]]
    notes = (re.sub(", and the covered cells of [^;]*", "", note) for note in state["notes"])
    return {
        "position": Position.from_rows(rows, cut=cut),
        "box": (x0 + left * width, y0 + top * height, x1 - right * width, y1 - bottom * height),
        "doubtful": frozenset((row - top, column - left) for row, column in state["doubtful"]),
        "notes": tuple(
            re.sub(r"r(\d+)c(\d+)", lambda name: f"r{int(name[1]) - top}c{int(name[2]) - left}", note) for note in notes
        ),
    }
