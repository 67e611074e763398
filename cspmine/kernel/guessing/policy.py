"""The policy `best`, as Python calls it."""

from typing import NamedTuple

from cspmine.base.budget import Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.board.grid import Grid
from cspmine.kernel.counting.listing import MAX_CELLS, MAX_LAYOUTS
from cspmine.kernel.counting.sweep import NO_CELL
from cspmine.kernel.guessing.endgame import MAX_MEMO, memo_size
from cspmine.kernel.guessing.search import SearchState, look_ahead, solve, start_solving, survey
from cspmine.kernel.guessing.value import fitted_weights, set_weights
from cspmine.kernel.statuses import ENDGAME, LOOKAHEAD, NO_MOVE, SEALED, Reason
from cspmine.kernel.structs import Codes, Room, new
from cspmine.kernel.view import set_grid

_WORK_A_CALL = 20_000_000  # after which Python can see Ctrl-C

# Compiled code cannot see the clock, so near a deadline it is given only the work that should fit.
_WORK_A_SECOND = 100_000_000
_WORK_TO_LIST_A_LAYOUT = 100


class Limits(NamedTuple):
    """What an effort allows one move."""

    exact_layouts: int
    narrow_layouts: int  # a narrow search tries only the `breadth` safest moves after the first
    breadth: int
    search_calls: int  # for each search
    brief_calls: int  # for a try at an exact search of more than `exact_layouts`
    scored: int
    look_work: int
    rivals: int = 3  # close to the look-ahead's leader, which get playouts
    memo: int = MAX_MEMO  # a power of two
    nodes: int = Room().nodes

    @classmethod
    def of(cls, effort: int) -> "Limits":
        effort = min(effort, MAX_LAYOUTS)
        exact, narrow = min(500 * effort, MAX_LAYOUTS), min(8_000 * effort, MAX_LAYOUTS)
        look_work = 2_000_000 * min(effort, 3)  # spent in one call, so it must stay short
        return cls(exact, narrow, 2 if effort < 4 else 3, 2 * effort**2, effort // 3, 16 * effort, look_work)

    def room(self, grid: Grid) -> Room:
        listed = max(self.narrow_layouts, self.exact_layouts)
        exact = listed if self.brief_calls else self.exact_layouts
        memo = max(memo_size(exact, MAX_CELLS), memo_size(listed, self.breadth))
        return Room(grid.size, listed, min(memo, self.memo), self.nodes)


def require_squares(grid: Grid) -> None:
    """The search counts on eight neighbours, and its network was fitted to squares."""
    if not grid.is_classic:
        raise InputError("the policy best plays only on a whole rectangle of squares: use safest")


class Guesser:
    """Chooses moves on one grid. A choice depends only on the position and the limits."""

    def __init__(self, grid: Grid, limits: Limits, meter: Meter) -> None:
        require_squares(grid)
        self.limits, self.meter = limits, meter
        self.gave_up = False  # on a region within `exact_layouts`
        room = limits.room(grid)
        self.state = state = new(SearchState, room)
        self.region = state.endgame.listing.region
        for owner in (state, state.playouts):
            set_grid(owner.scene.seen, grid)
            set_weights(owner.lookahead.network, fitted_weights())
        state.endgame_layouts, state.sealed_layouts, state.asked = room.layouts, limits.exact_layouts, NO_CELL
        state.lookahead.most, state.look_work, state.playouts.rivals = limits.scored, limits.look_work, limits.rivals

    def choose(self, codes: Codes, mines: int) -> Reason | None:
        """Leave the choice in `state.cell`. None if there is no move, or the position is too wide to count."""
        reason = self.search(codes, mines)
        if reason is None:
            reason = look_ahead(self.state)
        return None if reason == NO_MOVE else reason

    def search(self, codes: Codes, mines: int) -> Reason | None:
        """Survey a position, and search a region of it. None if that leaves the choice to the look-ahead."""
        reason = survey(self.state, codes, mines)
        if reason not in (ENDGAME, SEALED):
            return None if reason == LOOKAHEAD else reason
        if self._search(MAX_CELLS, self._exact_calls()):
            return reason
        if reason == ENDGAME and self._search(self.limits.breadth, self.limits.search_calls):
            return LOOKAHEAD
        return None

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
            if self.region.layouts * _WORK_TO_LIST_A_LAYOUT > self._work_in_time():
                raise LimitError("time")
            start_solving(self.state, breadth)
        return self._finish_search(calls)

    def _finish_search(self, calls: int) -> bool:
        for _ in range(calls):
            work = self._work_in_time()
            if solve(self.state, work):
                return True
            if work < _WORK_A_CALL:
                raise LimitError("time")
        self.gave_up |= self.region.layouts <= self.limits.exact_layouts
        return False

    def _work_in_time(self) -> int:
        self.meter.check()
        return int(min(_WORK_A_CALL, self.meter.seconds_left * _WORK_A_SECOND))
