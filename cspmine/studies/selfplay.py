"""Seeded games played by the kernel, with the solver path deciding the positions that are too wide for it."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, UNTIMED, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit, LimitError
from cspmine.base.randomness import Seed
from cspmine.board.dealing import Deal
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.kernel import game as loop
from cspmine.kernel.codes import position_of
from cspmine.kernel.counting.counter import TIE, Counter
from cspmine.kernel.dealing.layout import Layout, new_layout
from cspmine.kernel.guessing.policy import Guesser, Limits
from cspmine.kernel.parts import load_part
from cspmine.kernel.statuses import LOST, NEEDS_GUESS, NEEDS_SOLVER, PAUSED, STUCK, UNDECIDED, WON, Status
from cspmine.kernel.structs import Room, new
from cspmine.kernel.view import codes_in, new_view
from cspmine.studies.board_packs import BoardPack
from cspmine.studies.named_policy import NamedPolicy

__all__ = ["LOST", "STUCK", "UNDECIDED", "WON", "Logic", "Player", "Policy", "play_games", "solver_move", "stalls"]

Policy = str | Callable[[Position], Cell | str | SupportsIndex]
"""One of "none", "safest", "best" and "MODULE:FUNCTION", or a function."""

Logic = Literal["none", "count", "subset", "full"]

BEST_VERSION = 1  # raise it whenever `best` plays differently, so that a saved study does not mix the two

LOG_WORD = np.dtype("<u2")

_LOGICS = {"none": loop.NO_LOGIC, "count": loop.COUNT, "subset": loop.SUBSET, "full": loop.FULL}


@dataclass(frozen=True)
class Player:
    """Opens what `logic` proves safe, and asks `policy` when that stalls. Each such move counts as a guess.

    `total` lets full logic use the mine total; a policy always may. `effort` is that of the policy `best`.
    A function is given the position, with flags on the mines that the logic has found, and returns a covered cell,
    or its index in reading order.
    """

    policy: Policy = "safest"
    logic: Logic = "full"
    total: bool = True
    effort: int = 1

    def __post_init__(self) -> None:
        if isinstance(self.policy, str) and ":" in self.policy:
            object.__setattr__(self, "policy", NamedPolicy(self.policy))
        if not callable(self.policy) and self.policy not in ("none", "safest", "best"):
            raise InputError(
                f"the policy is 'none', 'safest', 'best' or a function, such as 'agent:choose', not {self.policy!r}"
            )
        if self.logic not in tuple(_LOGICS):
            raise InputError(f"the logic is 'none', 'count', 'subset' or 'full', not {self.logic!r}")
        object.__setattr__(self, "effort", whole_number(self.effort, "the effort", 1))

    def compile(self) -> None:
        """Compile what this player needs, so that worker processes find it on disk."""
        load_part("games")
        if self.policy == "best":
            load_part("guesses")


def play_games(
    deal: Deal | BoardPack,
    seed: Seed,
    indices: range,
    player: Player,
    *,
    budget: Budget = UNTIMED,
    watch: Watch | None = None,
    log: list[int] | None = None,
) -> NDArray[Any]:
    """Play the boards `deal.board(seed, index)`, and return a record for each.

    Its fields are `outcome`, `guesses`, and `found`: the mines known before the first guess, or all in a game won
    without one. The outcome is `STUCK` where the policy `none` stopped, and `UNDECIDED` where `budget` ran out.
    Each game adds to `log` its outcome, its number of guesses, and the cell of each.
    """
    table = Table(deal, seed, player, Meter(budget, watch))

    def play(index: int) -> tuple[int, int, int]:
        table.start(index)
        status, guesses = table.play_on(), table.game.guesses
        if log is not None:
            log.extend([status, guesses, *table.game.guessed[:guesses].tolist()])
        return status, guesses, table.game.found

    return np.fromiter(map(play, indices), loop.RESULT, len(indices))


def stalls(
    deal: Deal | BoardPack, seed: Seed, index: int, player: Player, choices: Sequence[Cell], budget: Budget
) -> Iterator[Position]:
    """Play a game again with its `choices`, and give the position before each of them, and at the end."""
    table = Table(deal, seed, Player("none", player.logic, player.total), Meter(budget))
    table.start(index)
    for cell in (*choices, None):
        table.play_on()
        yield table.position()
        if cell is not None:
            loop.guess(*table.state, deal.grid.index(cell))


def solver_move(position: Position, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> Cell | None:
    """The safest cell by the exact count, and the first in reading order on a tie. None if the budget runs out."""
    from cspmine.analysis.exact_count import probabilities

    try:
        chances = probabilities(position, flags="trust", budget=budget, watch=watch).to_numpy().ravel()
    except LimitError as error:
        _pass_on_abort(error.limit)
        return None
    return position.grid.cell(safest_index(chances, np.frombuffer(position.codes, np.uint8) == COVERED))


def safest_index(chances: NDArray[np.float64], covered: NDArray[np.bool_]) -> int:
    """The twin of the kernel's `safest_cell`, for chances that come from the solver path."""
    chances = np.where(covered, chances, np.inf)
    return int(np.argmax(chances <= chances.min() * (1 + TIE)))


def _covered_index(position: Position, choice: Any) -> int:
    """The cell that a policy returned: a pair, a name, or the flat action that Gymnasium uses."""
    grid = position.grid
    try:
        index = operator.index(choice)
    except TypeError:
        try:
            index = grid.index(choice)
        except InputError as error:
            raise InputError(f"the policy must return a covered cell: {error}") from None
    if isinstance(choice, bool) or not 0 <= index < grid.size:
        raise InputError(f"the policy must return a covered cell, or its index from 0 to {grid.size - 1}, not {choice}")
    if position.codes[index] != COVERED:
        state = "flagged as a proved mine" if position.codes[index] == FLAG else "already open"
        raise InputError(f"the policy chose {cell_name(grid.cell(index))}, which is {state}")
    return index


def _pass_on_abort(limit: Limit | None) -> None:
    """Only counted work may leave a game undecided, or the totals would depend on the clock."""
    if limit == "time" or limit == "cancelled":
        raise LimitError(limit)


class Table:
    """The kernel's state for one run of games."""

    def __init__(self, deal: Deal | BoardPack, seed: Seed, player: Player, meter: Meter) -> None:
        self.deal, self.player, self.meter = deal, player, meter
        self.view, self.counter, self.game = new_view(deal.grid), new(Counter, Room(deal.grid.size)), new(loop.Play)
        self.guesser = Guesser(deal.grid, Limits.of(player.effort), meter) if player.policy == "best" else None
        self.layout = new_layout(deal, seed) if isinstance(deal, Deal) else new(Layout)
        self.state = self.game, self.layout, self.view
        self.game.logic, self.game.use_total = _LOGICS[player.logic], bool(player.total)
        self.game.when_stalled = (
            loop.STOP if player.policy == "none" else loop.GUESS_SAFEST if player.policy == "safest" else loop.ASK
        )

    def start(self, index: int) -> None:
        if isinstance(self.deal, BoardPack):  # a deal in which only the board's mines are candidates
            layout, row = self.layout, self.deal.rows[index]
            layout.start, layout.candidates[: self.deal.mines] = row[0], row[1:]
            layout.mines = layout.candidate_count = self.deal.mines
        loop.start_game(*self.state, index)

    def play_on(self) -> Status:
        status = PAUSED
        while status == PAUSED:
            self.meter.check()
            status = loop.play_on(*self.state, self.counter)
            if status == NEEDS_SOLVER:
                status = self._ask_solver()
            if status == NEEDS_GUESS:
                status = self._guess()
        return status

    def position(self, *, total: bool = True) -> Position:
        return position_of(codes_in(self.view), self.deal.grid, self.deal.mines if total else None)

    def _ask_solver(self) -> Status:
        from cspmine.analysis.forced import forced_cells

        position = self.position(total=self.player.total)
        forced = forced_cells(position, flags="trust", budget=self.meter.budget, watch=self.meter.watch)
        _pass_on_abort(forced.limit)
        safe, mined = (
            np.array(sorted(map(position.grid.index, cells)), np.int64) for cells in (forced.safe, forced.mined)
        )
        loop.learn(*self.state, safe, mined)
        if forced.safe:
            return PAUSED
        if forced.undecided:
            return UNDECIDED
        return STUCK if self.player.policy == "none" else NEEDS_GUESS

    def _guess(self) -> Status:
        index = self.choose()
        if index is None:
            return UNDECIDED
        loop.guess(*self.state, index)
        return PAUSED

    def choose(self) -> int | None:
        """The policy's move. None if the budget runs out."""
        grid, policy = self.deal.grid, self.player.policy
        if callable(policy):
            position = self.position()
            return _covered_index(position, policy(position))
        if self.guesser and self.guesser.choose(codes_in(self.view), self.deal.mines) is not None:
            return int(self.guesser.state.cell)
        cell = solver_move(self.position(), self.meter.budget, self.meter.watch)
        return None if cell is None else grid.index(cell)
