"""A hint for a position with no safe cell: the policy's choice, or else the best that the solver path knows."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.hints import advice_text
from cspmine.hints.dead_and_fifties import dead_cells, fifty_fifties
from cspmine.hints.estimated import measured_again
from cspmine.hints.results import Advice, Kind, Move
from cspmine.rules.classic import BoardProblem
from cspmine.rules.problems import board_problem

if TYPE_CHECKING:
    from cspmine.hints.ranking import Ranking

_KINDS: dict[str, Kind] = {
    "ENDGAME": "endgame",
    "SEALED": "sealed",
    "FIFTY_FIFTY": "fifty-fifty",
    "LOOKAHEAD": "look-ahead",
    "ONLY_DEAD": "only-dead",
    "SAFEST": "safest",
}
_RUNNERS_UP = 5
_SECONDS_TO_COMPILE = 45  # with less time than this, a hint does without the kernel rather than compile it


def best_guess(analysis: Analysis, effort: int, meter: Meter, memo: Memo, asked: Cell | None) -> Advice:
    if analysis.method == "approx":
        return measured_again(_unranked_guess(analysis, asked, advice_text.TOO_WIDE), meter, memo)
    if not analysis.position.is_classic:
        return _unranked_guess(analysis, asked, advice_text.CLASSIC_ONLY)
    if effort == 0:
        return _unranked_guess(analysis, asked, advice_text.NO_EFFORT)
    if analysis.method != "exact":
        return _unranked_guess(analysis, asked, advice_text.TOO_WIDE)
    try:
        meter.check()
        if excuse := _why_no_kernel(meter):
            return _unranked_guess(replace(analysis, limit="time"), asked, excuse)
        meter = _with_kernel_loaded(meter)
        from cspmine.hints.ranking import rank_moves

        living = None if asked in analysis.mined else asked
        ranking = rank_moves(_flagged(analysis), effort=effort, meter=meter, asked=living)
    except LimitError as error:
        return _unranked_guess(replace(analysis, limit=analysis.limit or error.limit), asked, advice_text.NO_TIME)
    if ranking is None:
        return _unranked_guess(analysis, asked, advice_text.TOO_WIDE)
    return _ranked_guess(analysis, _with_findings(ranking, analysis, meter, memo), asked)


def _why_no_kernel(meter: Meter) -> str | None:
    from cspmine.kernel import parts

    if parts.is_compiled("guesses"):
        return None
    if parts.is_compiling_in_background():
        return advice_text.COMPILING
    return advice_text.NOT_COMPILED if meter.seconds_left < _SECONDS_TO_COMPILE else None


def _with_kernel_loaded(meter: Meter) -> Meter:
    """The wait for the kernel cannot be cut short, so it is not taken from the time for the search."""
    from cspmine.kernel.parts import load_part

    budget = replace(meter.budget, time_limit=meter.seconds_left)
    load_part("guesses")
    return Meter(budget, meter.watch)


def _flagged(analysis: Analysis) -> Position:
    """Flags on the proved mines change no chance, and may narrow the position enough for the kernel."""
    return analysis.position.with_cells(dict.fromkeys(analysis.mined, "F"))


def _with_findings(ranking: Ranking, analysis: Analysis, meter: Meter, memo: Memo) -> Ranking:
    """All the dead cells and 50/50s, in place of those that the policy happened to meet."""
    fifties, dead = fifty_fifties(analysis, meter, memo), dead_cells(analysis, meter)
    return ranking._replace(dead=dead, fifty_fifties=fifties, limit=ranking.limit or meter.stop)


def _ranked_guess(analysis: Analysis, ranking: Ranking, asked: Cell | None) -> Advice:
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
    named = [safest] if chances[safest] < chances[moves[0].cell] else []  # in the reason
    for cell in [*named, *([asked] if asked else [])]:
        if cell not in [move.cell for move in shown]:
            shown = [*shown, next((move for move in moves if move.cell == cell), _unscored(cell, chances[cell], kind))]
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


def _unscored(cell: Cell, chance: Fraction | float, kind: Kind) -> Move:
    if chance < 1:
        return Move(cell, chance)
    return Move(cell, chance, 0.0, Fraction(0) if kind == "endgame" else None)


def _unranked_guess(analysis: Analysis, asked: Cell | None, excuse: str) -> Advice:
    """The policy did not run, so fall back on the best that is known of each cell's risk."""
    position, chances = analysis.position, analysis.probabilities
    cells = sorted(position.covered - analysis.mined or position.covered)
    if chances is None:
        problem = board_problem(position)
        cell = min(cells, key=lambda cell: _local_risk(problem, cell))
        return Advice(position, "rough", advice_text.rough_reason(analysis), cell, limit=analysis.limit)
    rows = chances.to_rows()
    cells.sort(key=lambda cell: rows[(at := position.grid.place(cell))[0]][at[1]] or 0.0)
    shown = dict.fromkeys([*cells[: 1 + _RUNNERS_UP], *([asked] if asked else [])])
    best, *others = (Move(cell, chances[cell]) for cell in shown)
    reason = advice_text.safest_reason(analysis, excuse)
    return Advice(position, "safest", reason, **vars(best), alternatives=tuple(others), limit=analysis.limit)


def _local_risk(problem: BoardProblem, cell: Cell) -> float:
    """The worst share of mines among the covered cells of a clue beside `cell`, or 1/2 away from all clues."""
    clues = problem.model_of(problem.adjacency[problem.number(cell)]).constraints
    return max([clue.low / len(clue.variables) for clue in clues], default=0.5)
