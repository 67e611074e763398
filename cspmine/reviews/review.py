"""A whole game, judged."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from cspmine.analysis.analyze import Analysis, analyze
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Step
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit
from cspmine.base.frozen import FrozenDict
from cspmine.base.percent import Chance
from cspmine.board.board import Level
from cspmine.board.minefield import Result
from cspmine.board.position import Position
from cspmine.board.replay import Replay
from cspmine.reviews import reasons, summary
from cspmine.reviews.annotating import Annotator
from cspmine.reviews.moves import ReviewedMove, as_float
from cspmine.reviews.pauses import Pause
from cspmine.reviews.statistics import statistics_of


@dataclass(frozen=True)
class Review:
    """The `moves` of a `replay`, each with its verdict. `limit` says what left any part of it missing."""

    replay: Replay = field(repr=False)
    moves: tuple[ReviewedMove, ...] = field(repr=False)
    statistics: Mapping[str, int | float | None] = field(repr=False)
    pauses: tuple[Pause, ...] = ()
    limit: Limit | None = None

    @property
    def result(self) -> Result:
        return self.replay.result

    @property
    def bbbv(self) -> int:
        return int(self.statistics["bbbv"] or 0)

    @property
    def turning_move(self) -> int | None:
        """The number of the move that lost the game, or else of the worst mistake."""
        if self.result == "lost":
            return len(self.moves)
        mistakes = [move for move in self.moves if move.is_mistake]
        return max(mistakes, key=lambda move: move.risk or 0).number if mistakes else None

    @property
    def cause(self) -> Literal["luck", "mistake"] | None:
        """Why the game was lost, if it was and that is known."""
        if self.result != "lost" or self.moves[-1].verdict == "undecided":
            return None
        return "mistake" if self.moves[-1].is_mistake else "luck"

    @property
    def survival(self) -> Chance | None:
        """The chance of surviving every guess that was taken, or None if the risk of one is unknown."""
        risks = [move.risk for move in self.moves if move.verdict in ("needless", "forced", "undecided")]
        known = [1 - risk for risk in risks if risk is not None]
        return math.prod(known, start=Fraction(1)) if len(known) == len(risks) else None

    @property
    def headline(self) -> str:
        return summary.headline(self)

    @property
    def summary(self) -> tuple[str, ...]:
        """The sentences that follow the headline."""
        return tuple(summary.summary_lines(self))

    @property
    def notes(self) -> tuple[str, ...]:
        """What to bear in mind about this recording."""
        usual = summary.LEVEL_NOTE if isinstance(self.replay.board, Level) and self.survival != 1 else None
        return (*filter(None, [summary.MODE_NOTES.get(self.replay.mode, usual)]), *self.replay.notes)

    def position(self, move: int | None = None) -> Position:
        """What the player saw at a move, flags included, or else at the end."""
        return self.replay.position(move)

    def analysis(self, move: int, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Analysis:
        """The forced cells and chances at a move, with the player's flags judged and not trusted.

        A fair game leaves nothing to chance, so it has no `probabilities`.
        """
        analysis = analyze(self.position(move), flags="ignore", budget=budget, watch=watch)
        return replace(analysis, probabilities=None) if self.replay.mode == "fair" else analysis

    def proof(self, move: int, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> tuple[Step, ...]:
        """A move's `steps`. For a safe move, which has none stored, the steps to the hardest of its cells."""
        position = self.position(move)
        if move > len(self.moves):
            return ()
        found = self.moves[move - 1]
        if found.verdict != "safe":
            return found.steps
        chains = reasons.proofs(position, found.cells, Meter(budget, watch), Memo())
        return max(chains, key=reasons.difficulty, default=())

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine review --json` prints."""
        game = self.replay.to_dict()
        return {
            "status": "undecided" if self.limit else "ok",
            "limit": self.limit,
            "result": self.result,
            **{
                key: game[key]
                for key in ("width", "height", "mines", "torus", "layout", "mode", "seconds", "undone", "undone_fatal")
                if key in game
            },
            **self.position().game,
            "bbbv": self.statistics["bbbv"],
            "headline": self.headline,
            "cause": self.cause,
            "turning_move": self.turning_move,
            "survival": as_float(self.survival),
            "summary": list(self.summary),
            "notes": list(self.notes),
            "statistics": dict(self.statistics),
            "pauses": [pause._asdict() for pause in self.pauses],
            "moves": [move.to_dict() for move in self.moves],
        }


def review(replay: Replay, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Review:
    """Judge each move on what the player could see, with their flags ignored. A limit raises nothing.

    The time limit is for the whole game. Only a forced guess needs the compiled kernel.

    >>> from cspmine import Game, parse_board
    >>> game = Game(parse_board("5x3:0,0,m6cbe"))
    >>> game.reveal("r1c4")
    False
    >>> move = review(game.replay).moves[-1]
    >>> move.verdict, move.risk, move.better, move.pattern
    ('needless', Fraction(1, 2), (2, 3), '1-1')
    """
    if not isinstance(replay, Replay):
        raise InputError(
            f"expected a Replay, not {type(replay).__name__}: get one from cspmine.read_replay or Game.replay"
        )
    moves, pauses, limit = Annotator(replay, budget, watch).run()
    return Review(replay, moves, FrozenDict(statistics_of(replay)), pauses, limit)
