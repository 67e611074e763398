"""The policy `best`, as Python calls it: one cell for a game, or the whole ranking for a hint."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from cspmine.board.budget import Meter
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import Position
from cspmine.kernel import choosing
from cspmine.kernel.choosing import Mind, look_ahead, solve, survey
from cspmine.kernel.listing import MAX_LAYOUTS
from cspmine.kernel.lookahead import UNSCORED
from cspmine.kernel.structs import Ints, new
from cspmine.kernel.view import set_grid

HINT_EFFORT = 50


class Reason(IntEnum):
    SAFE = choosing.SAFE
    ENDGAME = choosing.ENDGAME
    SEALED = choosing.SEALED
    FIFTY_FIFTY = choosing.FIFTY_FIFTY
    LOOKAHEAD = choosing.LOOKAHEAD
    ONLY_DEAD = choosing.ONLY_DEAD
    SAFEST = choosing.SAFEST


class Move(NamedTuple):
    cell: Cell
    score: float | None
    wins: int | None
    progress: float | None


class Ranking(NamedTuple):
    reason: Reason
    moves: tuple[Move, ...]
    layouts: int | None
    region: frozenset[Cell]
    dead: frozenset[Cell]
    fifty_fifties: tuple[frozenset[Cell], ...]


class Guesser:
    def __init__(self, grid: Grid, effort: int, meter: Meter) -> None:
        self.meter, self.effort = meter, effort
        self.mind = mind = new(Mind)
        set_grid(mind.scene.seen, grid)
        mind.most_layouts = min(400 * effort, MAX_LAYOUTS)
        mind.look_work = 2_000_000 * effort
        mind.lookahead.weights[:4] = 0.2, 0.9, 1.0, 0.0

    def choose(self, codes: Ints, mines: int, every_move: bool = False) -> int:
        reason = survey(self.mind, codes, mines)
        if reason in (choosing.ENDGAME, choosing.SEALED):
            for _ in range(self.effort):
                self.meter.check()
                if solve(self.mind, 10_000_000, every_move):
                    return reason
            return look_ahead(self.mind)
        return look_ahead(self.mind) if reason == choosing.LOOKAHEAD else reason


def rank_moves(position: Position, *, effort: int, meter: Meter) -> Ranking | None:
    guesser = Guesser(position.grid, effort, meter)
    mind, cell = guesser.mind, position.grid.cell
    mind.wanted = 6
    assert position.mines is not None
    code = guesser.choose(np.frombuffer(position.codes, np.int8).copy(), position.mines, True)
    if code == choosing.NO_MOVE:
        return None
    reason = Reason(choosing.FIFTY_FIFTY if code == choosing.SAFE_OR_FIFTY else code)
    exact = reason in (Reason.ENDGAME, Reason.SEALED)
    guesses = list(mind.lookahead.guesses[: mind.lookahead.guess_count])
    guesses.sort(key=lambda guess: (guess.cell != mind.cell, -guess.score))
    moves = tuple(
        Move(cell(int(g.cell)), float(g.score), int(g.wins) if exact else None, None if exact else float(g.progress))
        for g in guesses
        if g.score != UNSCORED or g.cell == mind.cell
    )
    region = frozenset(move.cell for move in moves)
    dead = frozenset(cell(int(guess.cell)) for guess in guesses if guess.dead)
    layouts = int(mind.endgame.listing.layout_count) if exact else None
    return Ranking(reason, moves, layouts, region, dead, (region,) if code == choosing.FIFTY_FIFTY else ())
