"""The immutable results of analysis that several modules share."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from cspmine.base.errors import Limit
from cspmine.board.grid import Cell
from cspmine.model.problem import Citation, FlagVerdict

Status = Literal["ok", "contradiction", "undecided"]
Technique = Literal["count", "subset", "overlap", "enumeration", "total"]

TECHNIQUES: tuple[Technique, ...] = ("count", "subset", "overlap", "enumeration", "total")
"""Cheapest first."""

Pattern = Literal[
    "1-1", "1-2", "1-2-1", "1-2-2-1", "hole", "triangle", "1-3-1 corner", "2-2-2 corner", "chain", "mine counting"
]

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
"""In the order in which players learn them."""


@dataclass(frozen=True)
class ForcedCells:
    """The covered cells that are the same in every layout. `undecided` holds those that `limit` left unsettled.

    `flags` and `safe_if_flags` are as in `Analysis`.
    """

    safe: frozenset[Cell]
    mined: frozenset[Cell]
    undecided: frozenset[Cell] = frozenset()
    limit: Limit | None = None
    flags: Mapping[Cell, FlagVerdict] | None = None
    safe_if_flags: frozenset[Cell] = frozenset()


@dataclass(frozen=True)
class Sum:
    """A weighted sum of equations: of `clues`, each given as (row, column, weight), and of the mine `total`."""

    clues: tuple[tuple[Any, ...], ...]
    total: int


@dataclass(frozen=True)
class Cases:
    """A proof in two cases: that `cell` is `mined`, and that it is `safe`. Each ends in sums that cannot hold."""

    cell: Cell
    mined: Sum | Cases
    safe: Sum | Cases


@dataclass(frozen=True)
class Conflict:
    """Clues, flags and perhaps the mine total that cannot all hold.

    When the total is to blame, `mine_range` is the fewest and most mines that the whole position allows.
    `minimal` says that the rest can hold once any member is dropped, which is so unless a limit cut the search short.
    `smallest` says that no conflict has fewer members. `repairs` is None unless `explain` looked for them all.
    One of `sum` and `cases` is the proof, unless a `limit` cut the work on this conflict short.
    The first `whole_repairs` of them mend the whole position, and the rest leave other conflicts standing.
    """

    clues: tuple[Cell, ...]
    flags: tuple[Cell, ...]
    total: bool
    mine_range: tuple[int, int] | None
    text: str
    minimal: bool = True
    smallest: bool = False
    repairs: tuple[Repair, ...] | None = None
    sum: Sum | None = None
    cases: Cases | None = None
    whole_repairs: int = 0
    limit: Limit | None = None
    rules: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Step:
    """One deduction: `safe` and `mined` follow from `clues`, the total if `total`, the flags and the earlier steps.

    `smallest` says that it is proved that no fewer clues would do. One of `sum` and `cases` is the proof.
    A `pattern` may take several steps in a row: each after the first `continues` it. `groups` are the cells that the
    words call A, B and so on. `text` stands alone; `caption` says the same beside a picture, with fewer coordinates.
    In a variant it may use `rules` too, and has a sum or cases only if all that it uses are plain counts.
    """

    technique: Technique
    clues: tuple[Cell, ...]
    total: bool
    safe: tuple[Cell, ...]
    mined: tuple[Cell, ...]
    smallest: bool
    text: str
    pattern: Pattern | None = None
    sum: Sum | None = None
    cases: Cases | None = None
    continues: bool = False
    groups: tuple[tuple[Cell, ...], ...] = ()
    caption: str = ""
    rules: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Repair:
    """A change to one cell that mends a conflict. The cell could show any of `symbols`, as in `Position.rows`."""

    cell: Cell
    symbols: tuple[str, ...]
    text: str
