"""The policy `best` on one position: its choice and the rivals, or the best so far at a time limit. It loads Numba."""

from dataclasses import replace
from typing import NamedTuple

from cspmine.base.budget import Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import COVERED, Position
from cspmine.kernel.codes import codes_of
from cspmine.kernel.guessing.guesses import UNKNOWN, Guess
from cspmine.kernel.guessing.policy import Guesser, Limits
from cspmine.kernel.guessing.search import SearchState, look_ahead, survey
from cspmine.kernel.statuses import ENDGAME, FIFTY_FIFTY, LOOKAHEAD, NO_MOVE, SAFE, SEALED, Reason

_RANKED = 6
_EXACT = (ENDGAME, SEALED)
_SMALL_BOARD = 100  # cells
_USUAL_NODES = 1 << 18
_GROWTH = 64  # how much wider the clues that a look-ahead supposes may make a frontier
_MOST_CALLS = 10**9
_SECONDS_TO_LOOK_AHEAD = 0.02  # kept back from a search, in case it does not finish
_LOOK_WORK_A_SECOND = 40_000_000


class RankedMove(NamedTuple):
    """`score` ranks the moves of one position. `wins` are the layouts won with perfect play, where that is known."""

    cell: Cell
    score: float | None
    wins: int | None
    progress: float | None  # the chance to survive and then have a safe move
    relief: float = 0.0  # the part of its risk that a 50/50 would bring anyway


class Ranking(NamedTuple):
    """The moves that were scored, the best first. `layouts` and `region` are those that were solved exactly."""

    reason: Reason
    moves: tuple[RankedMove, ...]
    layouts: int | None = None
    region: frozenset[Cell] = frozenset()
    dead: frozenset[Cell] = frozenset()  # only those that the policy met; a hint reports `dead_and_fifties`
    fifty_fifties: tuple[frozenset[Cell], ...] = ()  # likewise
    limit: Limit | None = None  # what stopped a search that the effort should have finished
    by_progress: bool = False  # the scores are the chances of progress


def rank_moves(position: Position, *, effort: int, meter: Meter, asked: Cell | None = None) -> Ranking | None:
    """The policy's choice and its rivals, with the cell `asked` among them if it can be scored on the same scale.

    None if no layout fits, no cell can be safe, or the position is too wide.
    """
    assert position.mines is not None
    left = meter.seconds_left
    search_time = replace(meter.budget, time_limit=max(left / 2, left - _SECONDS_TO_LOOK_AHEAD))
    guesser = _guesser_for(position, effort, Meter(search_time, meter.watch))
    guesser.state.wanted = _RANKED
    if asked is not None:
        guesser.state.asked = position.grid.index(asked)
    reason: Reason | None = None
    try:
        reason = guesser.search(codes_of(position), position.mines)
        if reason in _EXACT:
            guesser.solve_every_move()
        limit: Limit | None = "budget" if guesser.gave_up else None
    except LimitError as error:
        if error.limit != "time":
            raise
        limit = "time"
    if reason is None:
        reason, hurried = _look_ahead_in_time(guesser.state, meter)
        limit = "time" if hurried else limit
    if reason == NO_MOVE:
        return None
    ranking = _ranking(position.grid, guesser.state, reason)._replace(limit=limit)
    return _first_click(ranking) if position.codes.count(COVERED) == position.grid.size else ranking


def _first_click(ranking: Ranking) -> Ranking:
    """The network was never fitted to a blank board, where every cell is as safe and only an opening helps."""
    if ranking.reason != LOOKAHEAD or ranking.moves[0].progress is None:
        return ranking
    moves = sorted(ranking.moves, key=lambda move: (-round(move.progress or 0.0, 9), move.cell))
    if not moves[0].progress:
        return ranking
    return ranking._replace(moves=tuple(move._replace(score=move.progress) for move in moves), by_progress=True)


def _guesser_for(position: Position, effort: int, meter: Meter) -> Guesser:
    """A hint runs within someone's game, so it reserves the room for a wide frontier only if it has one."""
    assert position.mines is not None
    limits = _limits(position.grid, effort, meter.budget.work)
    guesser = Guesser(position.grid, limits._replace(nodes=_USUAL_NODES), meter)
    counted = survey(guesser.state, codes_of(position), position.mines) != NO_MOVE
    if counted and guesser.state.scene.counter.sweep.node_count * _GROWTH < _USUAL_NODES:
        return guesser
    return Guesser(position.grid, limits, meter)


def _limits(grid: Grid, effort: int, work: float) -> Limits:
    limits = Limits.of(effort)
    calls, brief_calls = (int(min(calls * work, _MOST_CALLS)) for calls in (limits.search_calls, limits.brief_calls))
    memo = 1 << 19 if grid.size <= _SMALL_BOARD else 1 << 20  # 17 or 34 MB
    return limits._replace(search_calls=max(calls, 1), brief_calls=brief_calls, memo=memo)


def _look_ahead_in_time(state: SearchState, meter: Meter) -> tuple[Reason, bool]:
    """Look ahead with no more work than there is time for, and say whether that cut it short."""
    meter.check()
    sweeps = state.scene.counter.sweep, state.playouts.scene.counter.sweep
    usual, before = state.look_work, sum(sweep.work for sweep in sweeps)
    state.look_work = int(min(usual, meter.seconds_left * _LOOK_WORK_A_SECOND))
    reason = look_ahead(state)
    return reason, state.look_work < usual and sum(sweep.work for sweep in sweeps) - before > state.look_work


def _ranking(grid: Grid, state: SearchState, reason: Reason) -> Ranking:
    if reason == SAFE:
        return Ranking(reason, (RankedMove(grid.cell(int(state.cell)), None, None, None),))
    exact, chosen = reason in _EXACT, state.cell
    guesses = list(state.guesses.listed[: state.guesses.length])
    scored = [guess for guess in guesses if guess.score != UNKNOWN or guess.cell == chosen]
    scored.sort(key=lambda guess: (guess.cell != chosen, guess.dead and not exact, -guess.score, guess.cell))
    cells = frozenset(grid.cell(int(guess.cell)) for guess in guesses)
    even = reason == FIFTY_FIFTY and state.lookahead.fifties.unavoidable
    return Ranking(
        reason,
        tuple(_move(grid, state, guess, exact) for guess in scored),
        int(state.endgame.listing.region.layouts) if exact else None,
        cells if exact else frozenset(),
        frozenset(grid.cell(int(guess.cell)) for guess in guesses if guess.dead),
        (cells,) if even else (),
    )


def _move(grid: Grid, state: SearchState, guess: Guess, exact: bool) -> RankedMove:
    score, progress = (None if number == UNKNOWN else float(number) for number in (guess.score, guess.progress))
    fifties, cell = state.lookahead.fifties, int(guess.cell)
    relief = float(min(fifties.half[cell] + fifties.wall[cell], state.scene.counter.mined[cell]))
    wins = int(guess.wins) if exact and guess.wins != UNKNOWN else None
    return RankedMove(grid.cell(cell), score, wins, progress, relief)
