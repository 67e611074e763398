"""What a player sees."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.base.frozen import FrozenDict
from cspmine.base.wording import listing
from cspmine.board.edges import named_edges
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.shown import Clue, GroupClue, parse_token
from cspmine.board.variants.clues import VANILLA
from cspmine.board.variants.names import Rules, as_rules, written_name
from cspmine.board.variants.rule import ClueRule, Rule, as_token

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
HOLE = "~"  # in text

Flags = Literal["check", "trust", "ignore"]
"""Whether a flag is taken as a mine only once it is proved, always, or never."""

_ALL_CODES = bytes(range(len(SYMBOLS)))
_CODES_TO_TEXT = bytes.maketrans(_ALL_CODES, SYMBOLS.encode())
_CODE_OF = {symbol: code for code, symbol in enumerate(SYMBOLS)}
_NO_CLUES: Mapping[int, Clue] = FrozenDict()


@dataclass(frozen=True, repr=False)
class Position:
    """Clues, flags and covered cells, with the mine total (flags included) if it is known.

    `codes` holds one code a cell, in reading order. A position need not be possible.
    The board may go on past the `cut` edges, so a clue there may count mines that are not shown.
    In other games, `special` holds by index each clue that is no digit on an open cell, `groups` the clues beside the
    board, and `facts` the indices of the flags that the game itself has confirmed.

    >>> position = Position.from_rows(["1?", "?F"], mines=1)
    >>> position[0, 0], sorted(position.covered), position.mines
    ('1', [(0, 1), (1, 0)], 1)
    """

    grid: Grid
    codes: bytes
    mines: int | None = None
    cut: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    special: Mapping[int, Clue] = _NO_CLUES
    groups: tuple[GroupClue, ...] = ()
    facts: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "codes", bytes(self.codes))
        if len(self.codes) != self.grid.size or self.codes.translate(None, _ALL_CODES):
            raise InputError(f"a position needs {self.grid.size} cell codes from 0 to {NUMBERLESS}")
        if self.mines is not None:
            object.__setattr__(self, "mines", whole_number(self.mines, "the mine total"))
        if self.cut != ():
            object.__setattr__(self, "cut", named_edges(self.cut))
        if self.cut and self.grid.torus:
            raise InputError("a torus has no edges, so it cannot be cut")
        if self.cut and self.mines is not None:
            raise InputError("a board that is cut takes no mine total, since some of its mines may not be shown")
        if self.special is not _NO_CLUES:
            object.__setattr__(self, "special", FrozenDict(self.special) or _NO_CLUES)
        if self.rules != () or self.special:
            object.__setattr__(self, "rules", as_rules(self.rules))
            for rule in {*self.rules, *(clue.rule or VANILLA for clue in self.special.values())}:
                rule.check(self.grid)
        if self.cut and not self.is_classic:
            raise InputError("only a board of the classic game can be cut")
        if self.grid.holes and any([self.codes[row * self.width + c] != NUMBERLESS for row, c in self.grid.holes]):
            raise InputError(f"a hole must have the code {NUMBERLESS}")

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[Iterable[Any]],
        mines: int | None = None,
        *,
        torus: bool = False,
        cut: str | Iterable[str] = (),
        tiling: str = "square",
        rules: Rules = (),
    ) -> Position:
        """The inverse of `rows`. For text as people write it, use `cspmine.parse`."""
        if isinstance(rows, str):
            raise InputError("from_rows takes a list of rows; to read one string, use cspmine.parse")
        lines: list[Any] = list(rows)
        for number, line in enumerate(lines, 1):
            if not isinstance(line, str | list | tuple):
                raise InputError(f"row {number} must be a string or a list, not {line!r:.40}")
            if len(line) != len(lines[0]):
                raise InputError(f"row {number} has {len(line)} cells, but row 1 has {len(lines[0])}")
        grid = Grid(len(lines[0]) if lines else 0, len(lines), torus, tiling)
        tokens = [token for line in lines for token in line]
        if None in tokens:
            grid = replace(grid, holes=frozenset(grid.cell(at) for at, token in enumerate(tokens) if token is None))
        codes, special = bytearray(grid.size), dict[int, Clue]()
        for index, token in enumerate(tokens):
            try:
                _put(codes, special, index, "S" if token is None else token)
            except InputError as error:
                raise InputError(f"row {index // grid.width + 1}, column {index % grid.width + 1}: {error}") from None
        return cls(grid, bytes(codes), mines, named_edges(cut), as_rules(rules), special)

    @classmethod
    def on(cls, grid: Grid, shown: Mapping[Any, Any], mines: int | None = None, *, rules: Rules = ()) -> Position:
        """The position in which these cells show these clues or symbols of `rows`, and the rest are covered."""
        codes = bytearray([NUMBERLESS]) * grid.size
        for index in grid.indices:
            codes[index] = COVERED
        return cls(grid, bytes(codes), mines, rules=as_rules(rules)).with_cells(shown)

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

        require_classic(self, "an array")
        return codes_array(self.codes, covered, flag).reshape(self.height, self.width)

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @property
    def is_classic(self) -> bool:
        return self.grid.is_classic and self.has_plain_clues

    @property
    def has_plain_clues(self) -> bool:
        """Whether the codes say everything, under the classic rule, whatever the grid."""
        return not (self.rules or self.special or self.groups)

    @property
    def game(self) -> dict[str, Any]:
        """The tiling and the rules as JSON gives them. The classic game has neither."""
        rules = {"rules": list(map(written_name, self.rules))} if self.rules else {}
        return ({} if self.grid.tiling == "square" else {"tiling": self.grid.tiling}) | rules

    @property
    def clue_rule(self) -> ClueRule:
        return self.rules[-1] if self.rules and isinstance(self.rules[-1], ClueRule) else VANILLA

    @property
    def has_colours(self) -> bool:
        """Whether some clue tells coloured cells from plain ones."""
        return any(rule and rule.has_colours for rule in (self.clue_rule, *(rule for _, rule in self.special.values())))

    @property
    def rows(self) -> list[Any]:
        """A string a row: digits for clues, `?` covered, `F` a flag, `S` open with no number.

        Where one character a cell will not do, each row is a list of tokens, with None for a hole.
        """
        tokens: Any = self.codes.translate(_CODES_TO_TEXT).decode()
        if self.special or self.grid.holes:
            tokens = [None] * self.grid.size
            for index in self.grid.indices:
                tokens[index] = self.token(index)
        return [tokens[start : start + self.width] for start in range(0, len(tokens), self.width)]

    def token(self, index: int) -> str:
        symbol = SYMBOLS[self.codes[index]]
        if index not in self.special:
            return symbol
        return f"{symbol}:" * (symbol != "S") + str(self.special[index])

    def clue_at(self, index: int) -> Clue | None:
        return Clue(str(self.codes[index])) if self.codes[index] < COVERED else self.special.get(index)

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

    def with_cells(self, changes: Mapping[Cell, Any]) -> Position:
        """A copy in which each given cell shows a new clue, or a new symbol of `rows`."""
        codes, special, indices = bytearray(self.codes), dict(self.special), list(map(self.grid.index, changes))
        for index, (cell, shown) in zip(indices, changes.items(), strict=True):
            try:
                _put(codes, special, index, shown)
            except InputError:
                raise InputError(f"{cell_name(cell)} can show a clue, '?', 'F' or 'S', not {shown!r}") from None
        return replace(self, codes=bytes(codes), special=special, facts=self.facts.difference(indices))

    def with_mines(self, mines: int | None) -> Position:
        """A copy with another mine total, or with none."""
        return replace(self, mines=mines)

    def without_flags(self) -> Position:
        """A copy in which every flagged cell is merely covered."""
        codes = bytearray(self.codes.replace(bytes([FLAG]), bytes([COVERED])))
        for fact in self.facts:
            codes[fact] = FLAG
        return replace(self, codes=bytes(codes))

    def _cells_with(self, code: int) -> frozenset[Cell]:
        cell = self.grid.cell
        return frozenset([cell(index) for index, found in enumerate(self.codes) if found == code])

    def __getitem__(self, cell: Cell | str) -> str:
        return self.token(self.grid.index(cell))

    def __str__(self) -> str:
        return "\n".join(row if isinstance(row, str) else " ".join(token or HOLE for token in row) for row in self.rows)

    def __repr__(self) -> str:
        torus = ", torus=True" if self.grid.torus else ""
        cut = f", cut={self.cut}" if self.cut else ""
        tiling = f", tiling={self.grid.tiling!r}" * (self.grid.tiling != "square")
        rules = f", rules={list(map(written_name, self.rules))}" * bool(self.rules)
        if self.grid.graph or self.groups:
            return f"<Position of {len(self.grid.indices)} cells, mines={self.mines}{rules}>"
        return f"Position.from_rows({self.rows!r}, mines={self.mines}{torus}{cut}{tiling}{rules})"

    def _repr_svg_(self) -> str:
        from cspmine.render.notebook import position_svg

        return position_svg(self)


def _put(codes: bytearray, special: dict[int, Clue], index: int, shown: Any) -> None:
    """A clue on a cell that is not open, as in Mosaic, stays whatever is made of the cell."""
    token = as_token(shown) if isinstance(shown, tuple | float) else str(shown)  # True could mean a mine
    if token not in _CODE_OF:
        token, special[index] = parse_token(token)
    elif special and index in special and (token.isdigit() or codes[index] == NUMBERLESS):
        del special[index]
    codes[index] = _CODE_OF[token]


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


def require_classic(position: Position, wanted: str) -> Position:
    if not require_position(position).is_classic:
        raise InputError(f"{wanted} is only for the classic game, on squares and with clues from 0 to 8")
    return position
