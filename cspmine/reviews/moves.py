"""One move of a review."""

from dataclasses import dataclass, field
from typing import Any, Literal

from cspmine.analysis.results import Pattern, Step
from cspmine.base.errors import Limit
from cspmine.base.percent import Chance
from cspmine.board.grid import Cell, Grid
from cspmine.board.replay import Mode
from cspmine.hints.results import Kind
from cspmine.reasoning.json_output import step_record
from cspmine.reviews.verdicts import Verdict

MoveKind = Literal["open", "chord", "mark"]

LABELS: dict[Verdict, str] = {
    "first": "First click",
    "safe": "Proved safe",
    "needless": "Needless guess",
    "forced": "Forced guess",
    "mine": "Proved mine",
    "undecided": "Not judged",
}
_LABELS_OF_MARKS: dict[Verdict, str] = {**LABELS, "safe": "Proved mark", "mine": "Wrong mark"}
_POOR_GUESS = 0.2  # of the chance of winning: well beyond the look-ahead's doubt between two sensible guesses
_HASTY_MOVES = 6
_NEAR_ZERO, _NEAR_ONE = 5e-324, 1 - 2**-53


@dataclass(frozen=True)
class ReviewedMove:
    """A click on `cell` that opened `cells`, or hit the mines among them. Moves are numbered from 1.

    `risk` is the chance that any of `cells` was a mine: a `Fraction` if exact, a float if estimated, None if unknown.
    `better` is a safe cell that was missed, or a better guess. `steps` prove that cell safe, or else the mine, and
    `pattern` is the hardest among them. `cost` is the share of the chance of winning that a forced guess gave away.
    A needless guess is `avoidable` if playing every safe move first would have settled it.
    `wrong_flags` were placed since the move before, or trusted by this chord.
    `better_kind` is the kind of hint that `better` is, and `before_opening` says that no zero was open yet.
    `mode` is the game's. In a fair game the rules decide each guess, so its `risk` is 0 or 1.
    A `mark` claims a mine, so for it the two change places: it is "safe" if the mine was proved, and risks a safe cell.
    """

    number: int
    kind: MoveKind
    cell: Cell
    cells: tuple[Cell, ...]
    seconds: float | None
    verdict: Verdict
    risk: Chance | None
    hit: tuple[Cell, ...] = ()
    better: Cell | None = None
    better_risk: Chance | None = None
    better_kind: Kind | None = None
    cost: Chance | None = None
    avoidable: bool | None = None
    pattern: Pattern | None = None
    steps: tuple[Step, ...] = field(default=(), repr=False)
    wrong_flags: tuple[Cell, ...] = ()
    before_opening: bool = False
    limit: Limit | None = None
    text: str = ""
    mode: Mode = "classic"

    @property
    def matters(self) -> bool:
        """Whether a review lists it by default."""
        return self.verdict not in ("first", "safe") or bool(self.wrong_flags or self.hit)

    @property
    def label(self) -> str:
        labels = _LABELS_OF_MARKS if self.kind == "mark" else LABELS
        return "Wrong flag" if self.verdict == "safe" and self.matters else labels[self.verdict]

    @property
    def is_mistake(self) -> bool:
        return self.verdict in ("needless", "mine") or (self.verdict == "forced" and self.risk == 1)

    @property
    def is_poor_guess(self) -> bool:
        return self.cost is not None and self.cost >= _POOR_GUESS

    @property
    def may_be_hasty(self) -> bool:
        """Fast players begin with a few clicks at random, to find an opening."""
        return self.before_opening and self.number <= _HASTY_MOVES

    @property
    def needs_only_counting(self) -> bool:
        return bool(self.steps) and all(step.technique == "count" for step in self.steps)

    def window(self, grid: Grid, margin: int) -> tuple[range, range]:
        """The rows and columns that span all that its text and steps speak of."""
        proof = [cell for step in self.steps for cell in (*step.clues, *step.safe, *step.mined)]
        cells = [self.cell, *self.cells, self.better or self.cell, *self.wrong_flags, *proof]
        rows, columns = (
            range(max(min(places) - margin, 0), min(max(places) + margin + 1, side))
            for places, side in zip(zip(*map(grid.place, cells), strict=True), (grid.height, grid.width), strict=True)
        )
        return rows, columns

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "kind": self.kind,
            "cell": list(self.cell),
            "cells": list(map(list, self.cells)),
            "seconds": self.seconds,
            "verdict": self.verdict,
            "risk": as_float(self.risk),
            "estimated": isinstance(self.risk, float),
            "hit": list(map(list, self.hit)),
            "better": self.better and list(self.better),
            "better_risk": as_float(self.better_risk),
            "better_kind": self.better_kind,
            "cost": as_float(self.cost),
            "avoidable": self.avoidable,
            "pattern": self.pattern,
            "steps": list(map(step_record, self.steps)),
            "wrong_flags": list(map(list, self.wrong_flags)),
            "before_opening": self.before_opening,
            "matters": self.matters,
            "limit": self.limit,
            "text": self.text,
        }


def as_float(chance: Chance | None) -> float | None:
    """Rounding must not pass a chance off as a certainty."""
    if chance is None or chance in (0, 1):
        return None if chance is None else float(chance)
    return min(max(float(chance), _NEAR_ZERO), _NEAR_ONE)
