"""A hint, as a result."""

from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, Literal

from cspmine.analysis.flag_text import Verdicts
from cspmine.analysis.flags import verdicts_on
from cspmine.analysis.json_output import flag_keys
from cspmine.analysis.results import Step
from cspmine.base.errors import Limit
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.reasoning.json_output import step_record

Kind = Literal[
    "safe", "mine", "endgame", "sealed", "fifty-fifty", "look-ahead", "only-dead", "safest", "rough", "finished"
]


@dataclass(frozen=True)
class Move:
    """A cell to open. `mine_probability` is a `Fraction` if exact, a float if estimated, and None if unknown.

    `score` ranks the moves of one position, higher first, on a scale that may change. `win_probability` is the exact
    chance of winning with best play, in an endgame. `progress` is the chance of surviving and then having a safe move.
    `interval` holds an estimated `mine_probability` 95 times in 100.
    """

    cell: Cell
    mine_probability: Fraction | float | None
    score: float | None = None
    win_probability: Fraction | None = None
    progress: float | None = None
    interval: tuple[float, float] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "cell": _written(self.cell),
            "mine_probability": None if self.mine_probability is None else float(self.mine_probability),
            "score": self.score,
            "win_probability": None if self.win_probability is None else str(self.win_probability),
            "progress": self.progress,
            "interval": None if self.interval is None else list(self.interval),
        }


@dataclass(frozen=True)
class Advice:
    """The cell to open, which is None only if the game is finished, and the `reason` in a player's words.

    `kind` says how it was chosen; only "safe" is a promise, and "mine", whose cell is to be marked.
    `cell`, the next four and `interval` are as in `Move`.
    `tied` holds all the equally best moves where play was solved exactly. A `dead` cell can show only one number.
    `limit` says what left the search short, and `steps` prove a safe cell. `unproved_flags` were taken for covered
    cells, and `safe_if_flags` are the further cells that are safe if they are right. `caveat`, which ends the reason,
    says so in words.
    `indistinct` cells may be as safe as the move, for all that an estimate can tell.
    """

    position: Position = field(repr=False)
    kind: Kind
    reason: str
    cell: Cell | None = None
    mine_probability: Fraction | float | None = None
    score: float | None = None
    win_probability: Fraction | None = None
    progress: float | None = None
    alternatives: tuple[Move, ...] = ()
    tied: tuple[Cell, ...] = ()
    dead: frozenset[Cell] = frozenset()
    fifty_fifties: tuple[frozenset[Cell], ...] = ()
    steps: tuple[Step, ...] = ()
    limit: Limit | None = None
    unproved_flags: frozenset[Cell] = frozenset()
    caveat: str = ""
    interval: tuple[float, float] | None = None
    indistinct: frozenset[Cell] = frozenset()
    safe_if_flags: frozenset[Cell] = frozenset()

    @property
    def flags(self) -> Verdicts:
        """As in `Analysis`, if the flags were checked."""
        flags = self.unproved_flags | self.position.flags
        return verdicts_on(sorted(flags), (), flags - self.unproved_flags) if self.unproved_flags else None

    @property
    def moves(self) -> tuple[Move, ...]:
        """The advised move, then the alternatives."""
        if self.cell is None:
            return ()
        best = Move(self.cell, self.mine_probability, self.score, self.win_probability, self.progress, self.interval)
        return best, *self.alternatives

    def to_dict(self) -> dict[str, Any]:
        """The record of `cspmine hint --json`."""
        best, *others = [move.to_dict() for move in self.moves] or [dict.fromkeys(each.name for each in fields(Move))]
        return {
            "status": "undecided" if self.limit else "ok",
            "kind": self.kind,
            **best,
            "estimated": isinstance(self.mine_probability, float),
            "reason": self.reason,
            "alternatives": others,
            "tied": list(map(_written, self.tied)),
            "indistinct": list(map(_written, sorted(self.indistinct))),
            "dead": list(map(_written, sorted(self.dead))),
            "fifty_fifties": [list(map(_written, sorted(cells))) for cells in self.fifty_fifties],
            "proof": self._proof_record() if self.steps else None,
            "steps": list(map(step_record, self.steps)),
            "unproved_flags": list(map(_written, sorted(self.unproved_flags))),
            "limit": self.limit,
        } | (flag_keys(self.flags, self.safe_if_flags))

    def _proof_record(self) -> dict[str, Any]:
        """All the cells that the steps name, for a game to light up."""
        cells = {
            name: list(map(_written, sorted({cell for step in self.steps for cell in getattr(step, name)})))
            for name in ("clues", "mined", "safe")
        }
        return {**cells, "total": any(step.total for step in self.steps)}


def _written(cell: Any) -> Any:
    return list(cell) if isinstance(cell, tuple) else cell
