"""What the generator hands over: boards and puzzles, each with its grade and the means to deal it again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from cspmine.analysis.results import Technique
from cspmine.board.board import Board
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import Position
from cspmine.formats.json_objects import board_record, position_record
from cspmine.generation.settings import Settings
from cspmine.reasoning.grades import Difficulty, difficulty_of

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

    def _provenance(self) -> dict[str, object]:
        settings = self.settings
        return {
            "seed": self.seed,
            "index": self.index,
            "generator": self.generator,
            "method": self.method,
            "difficulty": self.difficulty,
            "techniques": dict(self.techniques),
            "bbbv": self.bbbv,
            "asked": {"difficulty": settings.difficulty, "require": list(settings.require), "total": settings.total},
        }


@dataclass(frozen=True)
class GradedBoard(Dealt, Board):
    """A no-guess board. It is a `Board`, so games and the layout writers take it."""

    def to_dict(self) -> dict[str, Any]:
        """The board's record in a pack."""
        return board_record(self) | self._provenance()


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

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's record in a pack."""
        layout = [list(cell) for cell in sorted(self.layout)]
        return position_record(self.position) | {"layout": layout} | self._provenance()
