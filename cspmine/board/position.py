"""What a player sees."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.board.edges import named_edges
from cspmine.board.grid import Cell, Grid

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import TypeVar

    from cspmine.model.model import Model

    Subject = TypeVar("Subject", bound="Position | Model", default="Position")
else:
    from typing import TypeVar

    Subject = TypeVar("Subject")  # what is analysed; it can have no default before Python 3.13

# Codes 0 to 8 are clues.
COVERED = 9
FLAG = 10
NUMBERLESS = 11  # open and free of a mine, but showing no number

SYMBOLS = "012345678?FS"
"""The character for each code in `Position.rows`."""

Flags = Literal["check", "trust", "ignore"]
"""Whether a flag is taken as a mine only once it is proved, always, or never."""

_CODES_TO_TEXT = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())


@dataclass(frozen=True, repr=False)
class Position:
    """Clues, flags and covered cells, with the mine total (flags included) if it is known.

    `codes` holds one code a cell, in reading order. A position need not be possible.
    The board may go on past the `cut` edges, so a clue there may count mines that are not shown.

    >>> position = Position.from_rows(["1?", "?F"], mines=1)
    >>> position[0, 0], sorted(position.covered), position.mines
    ('1', [(0, 1), (1, 0)], 1)
    """

    grid: Grid
    codes: bytes
    mines: int | None = None
    cut: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "codes", bytes(self.codes))
        if len(self.codes) != self.grid.size or max(self.codes) > NUMBERLESS:
            raise InputError(f"a position needs {self.grid.size} cell codes from 0 to {NUMBERLESS}")
        if self.mines is not None:
            object.__setattr__(self, "mines", whole_number(self.mines, "the mine total"))
        if self.cut != ():
            object.__setattr__(self, "cut", named_edges(self.cut))
        if self.cut and self.grid.torus:
            raise InputError("a torus has no edges, so it cannot be cut")
        if self.cut and self.mines is not None:
            raise InputError("a board that is cut takes no mine total, since some of its mines may not be shown")

    @classmethod
    def from_rows(
        cls, rows: Iterable[str], mines: int | None = None, *, torus: bool = False, cut: str | Iterable[str] = ()
    ) -> Position:
        """The inverse of `rows`. For text as people write it, use `cspmine.parse`."""
        if isinstance(rows, str):
            raise InputError("from_rows takes a list of rows; to read one string, use cspmine.parse")
        lines = list(rows)
        grid = Grid(len(lines[0]) if lines else 0, len(lines), torus)
        for number, line in enumerate(lines, 1):
            if len(line) != grid.width:
                raise InputError(f"row {number} has {len(line)} cells, but row 1 has {grid.width}")
            for column, symbol in enumerate(line, 1):
                if symbol not in SYMBOLS:
                    raise InputError(f"row {number}, column {column}: unknown symbol {symbol!r}")
        return cls(grid, bytes(map(SYMBOLS.index, "".join(lines))), mines, named_edges(cut))

    @classmethod
    def from_array(
        cls,
        array: Any,
        mines: int | None = None,
        *,
        torus: bool = False,
        covered: int | None = None,
        flag: int | None = None,
    ) -> Position:
        """A position from a matrix of whole numbers, indexed [row][column].

        Unless `covered` or `flag` names the values, -1 is covered, or else 10 is covered and 11 a flag.
        """
        from cspmine.board.arrays import array_codes  # NumPy is slow to import

        codes = array_codes(array, covered=covered, flag=flag)
        return cls(Grid(codes.shape[1], codes.shape[0], torus), codes.tobytes(), mines)

    def to_numpy(self, *, covered: int | None = None, flag: int | None = None) -> NDArray[np.int8]:
        """The inverse of `from_array`: -1 is covered, but in a position with flags 10 is covered and 11 a flag.

        To have the same values in every position, name the flag's: with `flag=-2`, -1 is always covered.

        >>> Position.from_rows(["1?", "?F"]).to_numpy(flag=-2).tolist()
        [[1, -1], [-1, -2]]
        """
        from cspmine.board.arrays import codes_array

        return codes_array(self.codes, covered, flag).reshape(self.height, self.width)

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @property
    def rows(self) -> list[str]:
        """A string a row: digits for clues, `?` covered, `F` a flag, `S` open with no number."""
        text = self.codes.translate(_CODES_TO_TEXT).decode()
        return [text[start : start + self.width] for start in range(0, len(text), self.width)]

    @property
    def covered(self) -> frozenset[Cell]:
        """The covered cells that carry no flag."""
        return self._cells_with(COVERED)

    @property
    def flags(self) -> frozenset[Cell]:
        return self._cells_with(FLAG)

    @property
    def clues(self) -> dict[Cell, int]:
        return {self.grid.cell(index): code for index, code in enumerate(self.codes) if code < COVERED}

    def with_cells(self, changes: Mapping[Cell, int | str]) -> Position:
        """A copy in which each given cell shows a new clue, or a new symbol of `rows`."""
        codes = bytearray(self.codes)
        for cell, shown in changes.items():
            if len(str(shown)) != 1 or str(shown) not in SYMBOLS:
                raise InputError(f"a cell shows 0 to 8, '?', 'F' or 'S', not {shown!r}")
            codes[self.grid.index(cell)] = SYMBOLS.index(str(shown))
        return replace(self, codes=bytes(codes))

    def with_mines(self, mines: int | None) -> Position:
        """A copy with another mine total, or with none."""
        return replace(self, mines=mines)

    def without_flags(self) -> Position:
        """A copy in which every flagged cell is merely covered."""
        return replace(self, codes=self.codes.replace(bytes([FLAG]), bytes([COVERED])))

    def _cells_with(self, code: int) -> frozenset[Cell]:
        width = self.width
        return frozenset([divmod(index, width) for index, found in enumerate(self.codes) if found == code])

    def __getitem__(self, cell: Cell | str) -> str:
        return SYMBOLS[self.codes[self.grid.index(cell)]]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        torus = ", torus=True" if self.grid.torus else ""
        cut = f", cut={self.cut}" if self.cut else ""
        return f"Position.from_rows({self.rows!r}, mines={self.mines}{torus}{cut})"

    def _repr_svg_(self) -> str:
        from cspmine.render.notebook import position_svg

        return position_svg(self)


def require_position(position: object) -> Position:
    """Refuse the text, array or board that a script may pass by mistake."""
    if not isinstance(position, Position):
        raise InputError(
            f"expected a Position, not {type(position).__name__}: "
            "make one with cspmine.parse, cspmine.read, Position.from_array or Board.opening"
        )
    return position


def require_whole(position: Position, wanted: str) -> Position:
    if require_position(position).cut:
        raise InputError(f"{wanted} needs the whole board, and this one is cut at the {listing(position.cut)}")
    return position
