"""What the user says of a picture, and what was read in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import product
from numbers import Real
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import Position
from cspmine.formats.text import quoted

EDGES = ("left", "top", "right", "bottom")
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


def named_edges(names: str | Iterable[str] | None) -> tuple[str, ...] | None:
    """The edges in a list such as `"top,right"`, `"all"` or `"none"`."""
    if names is None:
        return None
    words = {word.strip().lower() for word in (names.split(",") if isinstance(names, str) else names)} - {"none"}
    for word in sorted(words - {*EDGES, "all"}):
        raise InputError(f"{quoted(word)} is not an edge: give all, none, or some of {', '.join(EDGES)}")
    return tuple(edge for edge in EDGES if edge in words or "all" in words)


def some_names(cells: Collection[Cell]) -> str:
    more = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    return ", ".join(map(cell_name, sorted(cells)[:_MOST_NAMED])) + more


@dataclass(frozen=True)
class Screenshot:
    """A position as it was read from a picture.

    `doubtful` cells are `S` if they are surely open, and otherwise covered. Past each `cut` edge, the position has a
    line of covered cells, which stand for whatever lies there. `box` is the place of the position in the picture,
    those lines included: left, top, right and bottom, in pixels. `content` is the picture's file.
    """

    position: Position
    box: Box
    doubtful: frozenset[Cell] = frozenset()
    cut: tuple[str, ...] = ()
    lost: bool = False
    notes: tuple[str, ...] = ()
    content: bytes = field(default=b"", repr=False)

    @property
    def text(self) -> str:
        """The grid under its size and total, to be corrected and read again."""
        position = self.position
        total = [] if position.mines is None else [f"Mines: {position.mines}"]
        return "\n".join([f"{position.width}x{position.height}", *total, *position.rows, ""])

    @property
    def unseen(self) -> frozenset[Cell]:
        """The cells past the cut edges, which are not in the picture and may not exist."""
        left, top, right, bottom = (edge in self.cut for edge in EDGES)
        rows, columns = range(top, self.position.height - bottom), range(left, self.position.width - right)
        return self.position.covered.difference(product(rows, columns))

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
