"""The immutable results of analysis that several modules share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cspmine.base.errors import Limit
from cspmine.board.grid import Cell

Status = Literal["ok", "contradiction", "undecided"]
Technique = Literal["count", "subset", "overlap", "enumeration", "total"]

TECHNIQUES: tuple[Technique, ...] = ("count", "subset", "overlap", "enumeration", "total")
"""Cheapest first."""


@dataclass(frozen=True)
class ForcedCells:
    """The covered cells that are the same in every layout. `undecided` holds those that `limit` left unsettled."""

    safe: frozenset[Cell]
    mined: frozenset[Cell]
    undecided: frozenset[Cell] = frozenset()
    limit: Limit | None = None


@dataclass(frozen=True)
class Conflict:
    """Clues, flags and perhaps the mine total that cannot all hold.

    When the total is to blame, `mine_range` is the fewest and most mines that the whole position allows.
    `minimal` says that the rest can hold once any member is dropped, which is so unless a limit cut the search short.
    `smallest` says that no conflict has fewer members. `repairs` is None unless `explain` looked for them all.
    """

    clues: tuple[Cell, ...]
    flags: tuple[Cell, ...]
    total: bool
    mine_range: tuple[int, int] | None
    text: str
    minimal: bool = True
    smallest: bool = False
    repairs: tuple[Repair, ...] | None = None


@dataclass(frozen=True)
class Step:
    """One deduction: `safe` and `mined` follow from `clues`, the total if `total`, the flags and the earlier steps.

    `smallest` says that it is proved that no fewer clues would do.
    """

    technique: Technique
    clues: tuple[Cell, ...]
    total: bool
    safe: tuple[Cell, ...]
    mined: tuple[Cell, ...]
    smallest: bool
    text: str


@dataclass(frozen=True)
class Repair:
    """A change to one cell that mends a conflict. The cell could show any of `symbols`, as in `Position.rows`."""

    cell: Cell
    symbols: tuple[str, ...]
    text: str
