"""The policy `best`, as Python calls it: one cell for a game, or the whole ranking for a hint."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from cspmine.base.budget import Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import COVERED, Position
from cspmine.kernel.counting.listing import MAX_CELLS, MAX_LAYOUTS
from cspmine.kernel.guessing import search
from cspmine.kernel.guessing.guesses import UNKNOWN, Guess
from cspmine.kernel.guessing.search import SearchState, look_ahead, solve, start_solving, survey
from cspmine.kernel.guessing.value import fitted_weights, set_weights
from cspmine.kernel.structs import Ints, new
from cspmine.kernel.view import codes_of, set_grid

HINT_EFFORT = 10

_WORK_A_CALL = 20_000_000  # about a tenth of a second, after which Python can see Ctrl-C
_RANKED = 6


class Reason(IntEnum):
    SAFE = search.SAFE
    ENDGAME = search.ENDGAME  # solved exactly
    SEALED = search.SEALED  # a region that nothing else bears on, solved exactly
    FIFTY_FIFTY = search.FIFTY_FIFTY  # half of one that is unavoidable, or else safe
    LOOKAHEAD = search.LOOKAHEAD  # the best score, from the next position's value or from a narrow search
    ONLY_DEAD = search.ONLY_DEAD
    SAFEST = search.SAFEST  # looking ahead cost too much


_EXACT = (Reason.ENDGAME, Reason.SEALED)


class Limits(NamedTuple):
    """What an effort allows one move."""

    exact_layouts: int
    narrow_layouts: int  # a narrow search tries only the `breadth` safest moves after the first
    breadth: int
    search_calls: int  # for each search
    brief_calls: int  # for a try at an exact search of more than `exact_layouts`
    scored: int
    look_work: int
    rivals: int = 3  # close to the look-ahead's leader, whose lines are followed

    @classmethod
    def of(cls, effort: int) -> "Limits":
        effort = min(effort, MAX_LAYOUTS)
        exact, narrow = min(500 * effort, MAX_LAYOUTS), min(8_000 * effort, MAX_LAYOUTS)
        look_work = 2_000_000 * min(effort, 3)  # spent in one call, so it must stay short
        return cls(exact, narrow, 2 if effort < 4 else 3, 2 * effort**2, effort // 3, 16 * effort, look_work)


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
    dead: frozenset[Cell] = frozenset()  # among the cells that were looked into
    fifty_fifties: tuple[frozenset[Cell], ...] = ()
    limit: Limit | None = None  # what stopped a search that the effort should have finished


class Guesser:
    """Chooses moves on one grid. A choice depends only on the position and the limits."""

    def __init__(self, grid: Grid, limits: Limits, meter: Meter) -> None:
        self.limits, self.meter = limits, meter
        self.gave_up = False  # on a region within `exact_layouts`
        self.state = state = new(SearchState)
        self.region = state.endgame.listing.region
        for owner in (state, state.lines):
            set_grid(owner.scene.seen, grid)
            set_weights(owner.lookahead.network, fitted_weights())
        state.endgame_layouts = max(limits.narrow_layouts, limits.exact_layouts)
        state.sealed_layouts = limits.exact_layouts
        state.lookahead.most, state.look_work, state.lines.rivals = limits.scored, limits.look_work, limits.rivals

    def choose(self, codes: Ints, mines: int) -> Reason | None:
        """Leave the choice in `state.cell`. None if there is no move, or the position is too wide to count."""
        code = survey(self.state, codes, mines)
        if code in (search.ENDGAME, search.SEALED):
            if self._search(MAX_CELLS, self._exact_calls()):
                return Reason(code)
            if code == search.ENDGAME and self._search(self.limits.breadth, self.limits.search_calls):
                return Reason.LOOKAHEAD
            code = search.LOOKAHEAD
        if code == search.LOOKAHEAD:
            code = look_ahead(self.state)
        return None if code == search.NO_MOVE else Reason(code)

    def solve_every_move(self) -> None:
        """After an exact search, find the wins of the moves that it could dismiss, as far as the work allows."""
        guesses = self.state.guesses
        for guess in guesses.listed[: guesses.length]:
            guess.tried = False
        self.state.wanted = MAX_CELLS
        self._finish_search(self._exact_calls())

    def _exact_calls(self) -> int:
        limits = self.limits
        return limits.search_calls if self.region.layouts <= limits.exact_layouts else limits.brief_calls

    def _search(self, breadth: int, calls: int) -> bool:
        if calls > 0:
            start_solving(self.state, breadth)
        return self._finish_search(calls)

    def _finish_search(self, calls: int) -> bool:
        for _ in range(calls):
            self.meter.check()
            if solve(self.state, _WORK_A_CALL):
                return True
        self.gave_up |= self.region.layouts <= self.limits.exact_layouts
        return False


def compile_policy() -> None:
    """Run every compiled step once."""
    guesser = Guesser(Grid(2, 1), Limits.of(1), Meter())
    survey(guesser.state, np.full(2, COVERED, np.int8), 1)
    start_solving(guesser.state, 1)
    solve(guesser.state, 0)
    look_ahead(guesser.state)


def rank_moves(position: Position, *, effort: int, meter: Meter) -> Ranking | None:
    """The policy's choice and its rivals. None if no layout fits, no cell can be safe, or the position is too wide."""
    assert position.mines is not None
    limits = Limits.of(effort)
    calls, brief_calls = (int(calls * meter.budget.work) for calls in (limits.search_calls, limits.brief_calls))
    limits = limits._replace(search_calls=max(calls, 1), brief_calls=brief_calls)
    guesser = Guesser(position.grid, limits, meter)
    guesser.state.wanted = _RANKED
    reason: Reason | None = None
    try:
        reason = guesser.choose(codes_of(position), position.mines)
        if reason in _EXACT:
            guesser.solve_every_move()
        limit: Limit | None = "budget" if guesser.gave_up else None
    except LimitError as error:
        if error.limit != "time":
            raise
        # Keep what was solved, or else look ahead, which is quick.
        reason, limit = Reason(look_ahead(guesser.state)) if reason is None else reason, "time"
    return None if reason is None else _ranking(position.grid, guesser.state, reason)._replace(limit=limit)


def _ranking(grid: Grid, state: SearchState, reason: Reason) -> Ranking:
    if reason == Reason.SAFE:
        return Ranking(reason, (RankedMove(grid.cell(int(state.cell)), None, None, None),))
    exact, chosen = reason in _EXACT, state.cell
    guesses = list(state.guesses.listed[: state.guesses.length])
    scored = [guess for guess in guesses if guess.score != UNKNOWN or guess.cell == chosen]
    scored.sort(key=lambda guess: (guess.cell != chosen, guess.dead and not exact, -guess.score, guess.cell))
    cells = frozenset(grid.cell(int(guess.cell)) for guess in guesses)
    even = reason == Reason.FIFTY_FIFTY and state.lookahead.fifties.unavoidable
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
    return RankedMove(grid.cell(cell), score, int(guess.wins) if exact else None, progress, relief)
