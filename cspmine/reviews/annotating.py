"""The passes over a replay that give each move its verdict, its reasons and its words."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Budget, Meter, Watch
from cspmine.base.errors import Limit
from cspmine.board.board import Level
from cspmine.board.grid import Cell
from cspmine.board.minefield import Effect, Minefield
from cspmine.board.position import FLAG
from cspmine.board.replay import Replay
from cspmine.reasoning.wording.passages import counted_by
from cspmine.reviews import reasons
from cspmine.reviews.hindsight import Hindsight
from cspmine.reviews.move_text import move_text
from cspmine.reviews.moves import MoveKind, ReviewedMove
from cspmine.reviews.pauses import Pause, longest_pauses
from cspmine.reviews.verdicts import FIRST, Judge, Verdict


class Annotator:
    """What matters most is done first, since that is what a time limit leaves."""

    def __init__(self, replay: Replay, budget: Budget, watch: Watch | None) -> None:
        self._replay = replay
        self._progress = Meter(budget, watch)
        self._meter, self._memo = self._progress.muted(), Memo()
        self._moves: list[ReviewedMove] = []
        self._analyses: dict[int, Analysis] = {}  # by place in the moves

    def run(self) -> tuple[tuple[ReviewedMove, ...], tuple[Pause, ...], Limit | None]:
        self._judge()
        self._explain_mistakes()
        pauses = longest_pauses(self._replay, self._moves, self._meter, self._memo)
        stopped = self._meter.stop
        if self._replay.mode != "fair":  # where every forced guess is safe, none is better
            self._rank_guesses()
        moves = tuple(replace(move, text=move_text(move)) for move in self._moves)
        limits = [limit for limit in (stopped, *(move.limit for move in moves)) if limit]
        # One that another try may get past comes first, so that the review is not taken for final.
        return moves, pauses, min(limits, key=lambda limit: limit not in ("time", "cancelled"), default=None)

    def _judge(self) -> None:
        replay, grid = self._replay, self._replay.board.grid
        judge, wrong_flags = Judge(self._meter, self._memo), _WrongFlags(replay)
        for place, (effect, field) in enumerate(zip(replay.moves, replay.walk(), strict=True)):
            self._progress.report("Judging", place / len(replay.moves))
            kind: MoveKind = (
                "mark" if effect.action.kind == "flag" else "chord" if effect.action.kind == "chord" else "open"
            )
            verdict, risk, analysis, limit = (
                judge.judge(partial(getattr, field, "position"), effect.targets, kind == "mark")
                if field.begun
                else FIRST
            )
            if verdict == "first" and effect.hit:  # so nothing kept this click safe
                risk = Fraction(replay.board.mines, grid.size)
            if replay.mode == "fair" and verdict in ("needless", "forced", "undecided"):
                risk = _fair_risk(verdict, bool(effect.hit))
            if analysis:
                self._analyses[place] = analysis
            move = ReviewedMove(
                place + 1,
                kind,
                effect.action.cell,
                tuple(map(grid.cell, effect.targets)),
                effect.action.seconds,
                verdict,
                risk,
                tuple(map(grid.cell, effect.hit)),
                wrong_flags=wrong_flags.at(effect, field),
                before_opening=0 not in field.codes and not isinstance(replay.board, Level),
                limit=limit,
                mode=replay.mode,
            )
            self._moves.append(move)

    def _explain_mistakes(self) -> None:
        meter, memo, moves = self._meter, self._memo, self._moves
        hindsight = Hindsight(self._replay.board, meter, memo)
        for place, analysis in self._analyses.items():
            self._progress.report("Explaining", place / len(moves))
            if moves[place].verdict == "mine":
                moves[place] = reasons.with_proof_of_mine(moves[place], analysis, meter, memo)
            elif moves[place].verdict == "needless":
                targets = self._replay.moves[place].targets
                # A guess that has to be made costs nothing in a fair game, so no needless one is a small mistake.
                avoidable = None if moves[place].mode == "fair" else hindsight.would_settle(analysis.position, targets)
                moves[place] = replace(reasons.with_missed_move(moves[place], analysis, meter), avoidable=avoidable)

    def _rank_guesses(self) -> None:
        """From the last, which may have lost the game. It may wait for a compile, so the clock starts after it."""
        meter, moves = self._meter, self._moves
        time_left = replace(meter.budget, time_limit=meter.seconds_left)
        places = [
            place
            for place in reversed(self._analyses)
            if moves[place].verdict == "forced" and moves[place].kind != "mark"
        ]
        for done, place in enumerate(places):
            self._progress.report("Ranking guesses", done / len(places))
            moves[place] = reasons.with_best_guess(moves[place], self._analyses[place], meter, self._memo)
            meter = meter if done else Meter(time_left, meter.watch)


def _fair_risk(verdict: Verdict, hit: bool) -> Fraction | None:
    """A needless guess is fatal. A forced one is safe, unless it is a chord whose cells cannot all be."""
    if verdict == "undecided" or (verdict == "needless" and not hit):  # the latter belies the rules
        return None
    return Fraction(hit)


class _WrongFlags:
    """Asked at each move in turn. Flags that were placed before the first could not yet be judged by the player."""

    def __init__(self, replay: Replay) -> None:
        self._grid = replay.board.grid
        flagged = {action.cell for action in replay.actions if action.kind == "flag"}
        self._indices = {cell: self._grid.index(cell) for cell in flagged - replay.board.layout}
        self._before: set[Cell] | None = None

    def at(self, effect: Effect, field: Minefield) -> tuple[Cell, ...]:
        """Those that a chord trusts, or else those that are new since the move before."""
        wrong = {cell for cell, index in self._indices.items() if field.codes[index] == FLAG}
        new = set() if self._before is None else wrong - self._before
        self._before = wrong
        is_chord = bool(wrong) and effect.action.kind == "chord"
        trusted = wrong.intersection(counted_by(field.position, effect.action.cell) if is_chord else ())
        return tuple(sorted(trusted or new))
