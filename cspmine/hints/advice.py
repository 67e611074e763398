"""What to play next. The solver path proves what is certain, the kernel's policy ranks the guesses."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from cspmine.analysis.analyze import Analysis, analysis_of, apply_flags
from cspmine.analysis.forced import forced_cells, forced_cells_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells, Step
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import COVERED, FLAG, Flags, Position, require_position
from cspmine.hints import advice_text
from cspmine.hints.dead_and_fifties import dead_cells, fifty_fifties
from cspmine.reasoning.explain import first_moves

if TYPE_CHECKING:
    from cspmine.kernel.guessing.policy import Ranking

Kind = Literal["safe", "endgame", "sealed", "fifty-fifty", "look-ahead", "only-dead", "safest", "rough", "finished"]

_KINDS: dict[str, Kind] = {
    "ENDGAME": "endgame",
    "SEALED": "sealed",
    "FIFTY_FIFTY": "fifty-fifty",
    "LOOKAHEAD": "look-ahead",
    "ONLY_DEAD": "only-dead",
    "SAFEST": "safest",
}
_RUNNERS_UP = 5


@dataclass(frozen=True)
class Move:
    """A cell to open. `mine_probability` is a `Fraction` if exact, a float if estimated, and None if unknown.

    `score` ranks the moves of one position, higher first, on a scale that may change. `win_probability` is the exact
    chance of winning with best play, in an endgame. `progress` is the chance of surviving and then having a safe move.
    """

    cell: Cell
    mine_probability: Fraction | float | None
    score: float | None = None
    win_probability: Fraction | None = None
    progress: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "cell": list(self.cell),
            "mine_probability": None if self.mine_probability is None else float(self.mine_probability),
            "score": self.score,
            "win_probability": None if self.win_probability is None else str(self.win_probability),
            "progress": self.progress,
        }


@dataclass(frozen=True)
class Advice:
    """The cell to open, which is None only if the game is finished, and the `reason` in a player's words.

    `kind` says how it was chosen; only "safe" is a promise. `cell` and the next four fields are those of a `Move`.
    `tied` holds all the equally best moves where play was solved exactly. A `dead` cell can show only one number.
    `limit` says what left the search short, and `steps` prove a safe cell.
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

    @property
    def moves(self) -> tuple[Move, ...]:
        """The advised move, then the alternatives."""
        if self.cell is None:
            return ()
        return Move(
            self.cell, self.mine_probability, self.score, self.win_probability, self.progress
        ), *self.alternatives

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
            "tied": list(map(list, self.tied)),
            "dead": list(map(list, sorted(self.dead))),
            "fifty_fifties": [list(map(list, sorted(cells))) for cells in self.fifty_fifties],
        }


def advise(
    position: Position, *, flags: Flags = "trust", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> Advice:
    """A safe cell with its proof, or else the guess most likely to win. The position needs its mine total.

    There is always a move, even at a limit, unless the game is finished. Raises `ContradictionError` if no layout fits.

    >>> advice = advise(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> advice.kind, advice.cell
    ('safe', (2, 3))
    """
    return advice_on(position, Meter(budget, watch), Memo(), flags=flags)


def advice_on(position: Position, meter: Meter, memo: Memo, *, flags: Flags) -> Advice:
    position = _with_total(apply_flags(position, flags))
    forced = forced_cells_of(position, meter, memo)
    if forced.safe:  # which needs no count, so a wide frontier elsewhere cannot delay it
        return _safe_move(position, forced, meter)
    analysis = analysis_of(position, meter, memo)
    if analysis.conflict:
        raise ContradictionError(analysis.conflict)
    if analysis.safe:
        return _safe_move(position, analysis, meter)
    if _is_finished(position):
        return Advice(position, "finished", advice_text.FINISHED, limit=analysis.limit)
    analysis = replace(analysis, mined=analysis.mined | forced.mined)
    try:
        ranking = _ranking(analysis, meter)
    except LimitError as error:
        return _unranked_guess(replace(analysis, limit=analysis.limit or error.limit))
    return _unranked_guess(analysis) if ranking is None else _ranked_guess(analysis, ranking, meter)


def safe_move_exists(position: Position, budget: Budget, watch: Watch) -> tuple[bool | None, str, Limit | None]:
    """The answer, or None with the limit that stopped the search, and a sentence that gives away nothing more."""
    forced = forced_cells(_with_total(position), budget=budget, watch=watch)
    if forced.safe:
        return True, "There is a safe move.", None
    if forced.undecided:
        return None, "No safe move was found, but the search did not finish.", forced.limit
    return False, advice_text.FINISHED if _is_finished(position) else "There is no safe move: you must guess.", None


def _with_total(position: Position) -> Position:
    if require_position(position).mines is None:
        raise InputError("a hint needs the mine total: give it with --mines or --mines-left, or mines= in Python")
    return position


def _is_finished(position: Position) -> bool:
    """Whether the cells that are not open are just as many as the mines."""
    return position.codes.count(COVERED) + position.codes.count(FLAG) == position.mines


def _safe_move(position: Position, proved: ForcedCells | Analysis, meter: Meter) -> Advice:
    """The safe cell that is easiest to prove. If a limit stops the search for a proof, it is safe all the same."""
    steps: list[Step] = []
    for step in first_moves(position, proved.safe, proved.mined, meter):
        steps.append(step)
        if step.safe:
            cell, reason, limit = min(step.safe), " ".join(step.text for step in steps), None
            break
    else:
        cell, steps, limit = min(proved.safe), [], _limit_reached(meter)
        reason = f"No layout that fits has a mine at {cell_name(cell)}; the search for a short proof did not finish."
    others = tuple(Move(other, Fraction(0)) for other in sorted(proved.safe - {cell}))
    return Advice(position, "safe", reason, cell, Fraction(0), alternatives=others, steps=tuple(steps), limit=limit)


def _limit_reached(meter: Meter) -> Limit:
    return "cancelled" if meter.watch.cancelled else "budget" if meter.seconds_left else "time"


def _ranking(analysis: Analysis, meter: Meter) -> Ranking | None:
    from cspmine.kernel.guessing.policy import (  # Numba is slow to import, and a safe move needs none
        HINT_EFFORT,
        rank_moves,
    )

    if analysis.method != "exact":
        return None
    return rank_moves(_flagged(analysis), effort=HINT_EFFORT, meter=meter)


def _flagged(analysis: Analysis) -> Position:
    """Flags on the proved mines change no chance, and may narrow the position enough for the kernel."""
    return analysis.position.with_cells(dict.fromkeys(analysis.mined, "F"))


def _largest(groups: set[frozenset[Cell]]) -> tuple[frozenset[Cell], ...]:
    return tuple(sorted((group for group in groups if not any(group < other for other in groups)), key=min))


def _ranked_guess(analysis: Analysis, ranking: Ranking, meter: Meter) -> Advice:
    two_ways = [ranking.region] if ranking.layouts == 2 else []
    fifties = {*ranking.fifty_fifties, *two_ways, *fifty_fifties(_flagged(analysis))}
    ranking = ranking._replace(
        dead=ranking.dead | dead_cells(analysis.position, meter), fifty_fifties=_largest(fifties)
    )
    chances = analysis.probabilities
    assert chances is not None
    kind = _KINDS[ranking.reason.name]
    most, moves = ranking.moves[0].wins, []
    for move in ranking.moves:
        if most is not None and move.wins is None:  # the search did not reach it
            continue
        wins = Fraction(move.wins, ranking.layouts) if move.wins is not None and ranking.layouts else None
        score = move.score if wins is None else float(wins)
        moves.append(Move(move.cell, chances[move.cell], score, wins if kind == "endgame" else None, move.progress))
    safest = advice_text.safest_cell(ranking, chances)
    shown = moves if most is not None else moves[: 1 + _RUNNERS_UP]
    if chances[safest] < chances[moves[0].cell] and safest not in [move.cell for move in shown]:  # the reason names it
        shown = [*shown, next((move for move in moves if move.cell == safest), Move(safest, chances[safest]))]
    return Advice(
        analysis.position,
        kind,
        advice_text.guess_reason(ranking, chances, safest),
        **vars(moves[0]),
        alternatives=tuple(shown[1:]),
        tied=tuple(sorted(move.cell for move in ranking.moves if most is not None and move.wins == most)),
        dead=ranking.dead,
        fifty_fifties=ranking.fifty_fifties,
        limit=ranking.limit,
    )


def _unranked_guess(analysis: Analysis) -> Advice:
    """The policy could not run, so fall back on the best that is known of each cell's risk."""
    position, chances = analysis.position, analysis.probabilities
    cells = sorted(position.covered - analysis.mined or position.covered)
    if chances is None:
        cell = min(cells, key=lambda cell: _local_risk(position, cell))
        return Advice(position, "rough", advice_text.rough_reason(analysis), cell, limit=analysis.limit)
    rows = chances.to_rows()
    cells.sort(key=lambda cell: rows[cell[0]][cell[1]] or 0.0)
    best, *others = (Move(cell, chances[cell]) for cell in cells[: 1 + _RUNNERS_UP])
    reason = advice_text.safest_reason(analysis)
    return Advice(position, "safest", reason, **vars(best), alternatives=tuple(others), limit=analysis.limit)


def _local_risk(position: Position, cell: Cell) -> float:
    """The worst share of mines among the covered cells of a clue beside `cell`, or 1/2 away from all clues."""
    codes, adjacency = position.codes, position.grid.adjacency
    shares = []
    for clue in adjacency[position.grid.index(cell)]:
        if codes[clue] < COVERED:
            around = [codes[index] for index in adjacency[clue]]
            shares.append((codes[clue] - around.count(FLAG)) / around.count(COVERED))
    return max(shares, default=0.5)
