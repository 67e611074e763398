"""The two kinds of rule. Those that are built in are made just as a user's own are."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from cspmine.base.errors import InputError
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.tilings import Offset

_NUMBER = "(?:0|[1-9][0-9]{0,4})"
VALUE = re.compile(rf"-?{_NUMBER}(?:\.{_NUMBER}){{,11}}|\{{{_NUMBER}\}}|-{_NUMBER}-")

Lists = tuple[tuple[int | None, ...], ...]
"""For each argument of a rule's function, the indices of its cells, with None where there is no cell."""


@dataclass(frozen=True)
class Rule:
    name: str
    _: KW_ONLY
    words: str = ""
    tag: str = ""  # of a rule that is built in
    needs_squares: bool = False
    needs_edges: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or not isinstance(self.words, str):
            raise InputError("a rule needs a name first, and its words must be text")

    def check(self, grid: Grid) -> None:
        if self.needs_squares and not grid.has_squares:
            raise InputError(f"the rule {self} is for square cells only")
        if self.needs_edges and (grid.torus or grid.graph):
            raise InputError(
                f"the rule {self} needs a board with edges, and a {'torus' if grid.torus else 'graph'} has none"
            )

    def lists(self, grid: Grid, cells: Iterable[Any]) -> Lists:
        found = list(cells)
        lists = found if found and all(isinstance(each, list) for each in found) else [found]
        indices = tuple([tuple([None if cell is None else grid.index(cell) for cell in each]) for each in lists])
        if grid.torus and len(flat := cells_in(indices)) != len(set(flat)):
            raise InputError(f"this torus is too small for the rule {self}, which would meet a cell twice")
        return indices

    def __str__(self) -> str:
        return f"{self.tag} ({self.name})" if self.tag not in ("", self.name) else self.name

    def __reduce_ex__(self, protocol: Any) -> Any:
        from cspmine.board.variants.names import named_rule

        return (named_rule, (self.tag,)) if self.tag else super().__reduce_ex__(protocol)


@dataclass(frozen=True)
class ClueRule(Rule):
    """What a number says. `shows` gets a list with 1 for each mine among the `cells` and 0 for each other place.

    It returns a number, a tuple of them, or a set of all that the clue might show. `cells` are steps (rows down,
    columns right), or a function of the grid and the clue's cell; by default they are its neighbours, clockwise.
    Such a function may give several lists, and `shows` then has an argument for each. `words` go on from "Each number".

    >>> odd = ClueRule("parity", lambda mines: sum(mines) % 2, words="is 1 if it touches an odd number of mines")
    """

    shows: Callable[..., Any] = sum
    cells: Sequence[Offset] | Callable[[Grid, Cell], Iterable[Any]] = Grid.ring
    _: KW_ONLY
    has_colours: bool = False
    marks_mines: bool = False  # whether marking a mine is a move in its game

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_function(self.shows, "shows", self)
        if not callable(self.cells):
            object.__setattr__(self, "cells", _steps(self.cells, self))

    @property
    def counts_mines(self) -> bool:
        """Whether its number is how many of its cells are mines, whatever braces may add."""
        return self.shows is sum or self.tag == "hexcells"

    def read_by(self, grid: Grid, cell: Cell) -> Lists:
        if callable(self.cells) or grid.torus:
            return self.lists(grid, self.cells(grid, cell) if callable(self.cells) else grid.reach(cell, self.cells))
        return (tuple([at and at[0] * grid.width + at[1] for at in grid.reach(cell, self.cells)]),)

    def tokens(self, grid: Grid, cell: Cell, mines: frozenset[int]) -> list[str]:
        """All that a clue on this cell might show, if the mines are at these indices."""
        seen = ([int(index in mines) for index in each] for each in self.read_by(grid, cell))
        if not (tokens := as_tokens(self.shows(*seen))):
            raise InputError(f"the rule {self} gave an empty set, which leaves {cell_name(cell)} nothing to show")
        return sorted(tokens)


class Demand(NamedTuple):
    """One thing that a standing rule asks of some cells: a function to hold, a range of mines, or a `Joined`."""

    name: str
    lists: Lists
    holds: Callable[..., Any] | tuple[int, int] | Joined
    words: str = ""


class Joined(NamedTuple):
    """The mines, or else the safe cells, form one group through `links`. Those of the `rim` join outside the board."""

    mined: bool
    links: tuple[tuple[int, ...], ...]
    rim: tuple[int, ...] | None = None
    has_no_loop: bool = False


@dataclass(frozen=True)
class LayoutRule(Rule):
    """A rule that always stands. `holds` gets a list of 1 and 0 for each of the `groups`, and says if that is allowed.

    `groups` are shapes, each a list of steps that is laid wherever it fits, or a function of the grid that gives the
    cells of each group. `words` state the rule, and `noun` is what a reason calls one group.

    >>> apart = LayoutRule("apart", lambda mines: not all(mines), [[(0, 0), (1, 0)]], words="no mine is above another")
    """

    holds: Callable[..., Any]
    groups: Sequence[Sequence[Offset]] | Callable[[Grid], Iterable[Iterable[Any]]]
    _: KW_ONLY
    noun: str = "group"

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_function(self.holds, "holds", self)
        if not callable(self.groups):
            shapes = self.groups if isinstance(self.groups, Iterable) else [None]
            object.__setattr__(self, "groups", tuple(_steps(shape, self) for shape in shapes))

    def demands(self, grid: Grid, mines: int | None) -> Iterator[Demand]:
        for group in self._placed(grid):
            lists = self.lists(grid, group)
            cells = [grid.cell(index) for index in cells_in(lists)]
            if len(cells) == 2 and len(lists) == 1:
                yield Demand(f"the pair {cell_name(cells[0])} and {cell_name(cells[1])}", lists, self.holds)
            elif self.noun == "line":
                yield Demand(f"the line from {cell_name(cells[0])} to {cell_name(cells[-1])}", lists, self.holds)
            elif cells:
                yield Demand(f"the {self.noun} at {cell_name(cells[0])}", lists, self.holds)

    def _placed(self, grid: Grid) -> Iterable[Iterable[Any]]:
        if callable(self.groups):
            return self.groups(grid)
        everywhere = [divmod(index, grid.width) for index in range(grid.size)]
        return (cells for cell in everywhere for shape in self.groups if all(cells := grid.reach(cell, shape)))


def cells_in(lists: Lists) -> list[int]:
    return [index for each in lists for index in each if index is not None]


def as_tokens(shown: Any) -> frozenset[str]:
    """
    >>> sorted(as_tokens({True, (1, 3), -2}))
    ['-2', '1', '1.3']
    """
    if isinstance(shown, set | frozenset):
        return frozenset().union(*map(as_tokens, shown))
    if not VALUE.fullmatch(token := as_token(shown)):
        raise InputError(
            f"a clue cannot show {shown!r:.40}: give a number of up to five digits, a tuple of counts, or a set"
        )
    return frozenset([token])


def as_token(shown: Any) -> str:
    """True, 1.0 and NumPy's ones are all 1."""
    if hasattr(shown, "tolist"):
        shown = shown.tolist()
    if isinstance(shown, str):
        return shown
    if isinstance(shown, Sequence | Iterator) and not isinstance(shown, range):  # that could be meant as a set
        return ".".join(map(as_token, shown)) or "0"
    return str(int(shown) if isinstance(shown, int | float) and shown % 1 == 0 else shown)


def _check_function(function: object, name: str, rule: Rule) -> None:
    if not callable(function) or not isinstance(function, Hashable):
        raise InputError(f"`{name}` of the rule {rule} must be a function of a list of mines, not {function!r:.40}")


def _steps(steps: Any, rule: Rule) -> tuple[Offset, ...]:
    try:
        return tuple((down + 0, right + 0) for down, right in steps)
    except (TypeError, ValueError):
        raise InputError(f"the rule {rule} needs a list of steps such as [(0, 0), (0, 1)], not {steps!r:.40}") from None
