"""What the generator hands over: boards and puzzles, each with its grade and the means to deal it again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, cast

from cspmine.analysis.results import Technique
from cspmine.base.budget import UNTIMED, Meter
from cspmine.base.errors import LimitError
from cspmine.board.board import Board, Level
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import Position
from cspmine.formats.json_objects import board_record, position_record
from cspmine.generation.settings import Settings
from cspmine.reasoning.grades import Difficulty, difficulty_of

if TYPE_CHECKING:
    from cspmine.generation.rating import Effort

Method = Literal["uniform", "repair", "cover"]


@dataclass(frozen=True, kw_only=True)
class Dealt:
    """What boards and puzzles share. `techniques` counts the rounds of each technique in the solve."""

    settings: Settings = field(repr=False, compare=False)
    index: int
    method: Method
    techniques: Mapping[Technique, int]
    bbbv: int

    @property
    def seed(self) -> str:
        return self.settings.seed

    @property
    def generator(self) -> int:
        return self.settings.generator

    @property
    def difficulty(self) -> Difficulty:
        return difficulty_of(self.techniques)

    @property
    def rating(self) -> float | None:
        """How much work the solve is, as `verify` rates it. It is worked out on first use."""
        return (effort := self.effort()) and effort.rating

    @property
    def hardest_step(self) -> int | None:
        """The most clues that one step of the solve must combine."""
        return (effort := self.effort()) and effort.hardest_step

    def effort(self, meter: Meter | None = None) -> Effort | None:
        """None if the budget ends the search. It is not part of dealing, since it takes many times as long."""
        from cspmine.generation.rating import rate  # the solver path is slow to import

        assert isinstance(self, GradedBoard | Puzzle)
        if "_effort" not in vars(self):
            try:
                inner = (meter or Meter(UNTIMED)).muted()
                vars(self)["_effort"] = rate(*beginning(self, self.settings.total), self.techniques, inner)
            except LimitError:
                vars(self)["_effort"] = None
        return cast("Effort | None", vars(self)["_effort"])

    def _provenance(self, rated: bool) -> dict[str, object]:
        settings = self.settings
        asked = {"difficulty": settings.difficulty, "require": list(settings.require), "total": settings.total}
        asked |= {} if settings.need_rules else {"need_rules": False}
        return {
            "seed": self.seed,
            "index": self.index,
            "generator": self.generator,
            "method": self.method,
            "difficulty": self.difficulty,
            "techniques": dict(self.techniques),
            "bbbv": self.bbbv,
            "rating": self.rating if rated else None,
            "hardest_step": self.hardest_step if rated else None,
            "asked": asked if settings.max_clues is None else asked | {"max_clues": settings.max_clues},
        }


@dataclass(frozen=True)
class GradedBoard(Dealt, Board):
    """A no-guess board. It is a `Board`, so games and the layout writers take it."""

    def to_dict(self, *, rated: bool = True) -> dict[str, Any]:
        """The board's record in a pack."""
        return board_record(self) | self._provenance(rated)


@dataclass(frozen=True)
class GradedLevel(GradedBoard, Level):
    """A no-guess level under some rules."""


@dataclass(frozen=True)
class Puzzle(Dealt):
    """A position that only `layout` fits. The position has no mine total if the total was forbidden."""

    position: Position
    layout: frozenset[Cell]

    @property
    def grid(self) -> Grid:
        return self.position.grid

    @property
    def mines(self) -> int:
        return len(self.layout)

    def to_dict(self, *, rated: bool = True) -> dict[str, Any]:
        """The puzzle's record in a pack."""
        layout = [list(cell) for cell in sorted(self.layout)]
        return position_record(self.position) | {"layout": layout} | self._provenance(rated)


def beginning(subject: Board | Puzzle | Position, total: bool) -> tuple[Position, Board | None]:
    """What a solver sees first, and the board if its cells hide more."""
    if isinstance(subject, Board):
        first, board = subject.opening(), subject
    else:
        first, board = subject.position if isinstance(subject, Puzzle) else subject, None
    return first if total else first.with_mines(None), board
