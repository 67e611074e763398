"""What a study keeps of its games: sums of integers, so that the way the games were shared out cannot matter."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.studies.selfplay import UNDECIDED, WON


class Totals(NamedTuple):
    """One player's games on one board. `sole_wins` are the games that it won and the other player did not."""

    games: int = 0
    wins: int = 0
    no_guess: int = 0
    undecided: int = 0
    guesses: int = 0
    guesses_squared: int = 0
    mines_found: int = 0
    mines_found_squared: int = 0
    sole_wins: int = 0

    def plus(self, other: Totals) -> Totals:
        return Totals(*map(operator.add, self, other))


def totals_of(played: list[NDArray[Any]]) -> list[Totals]:
    """The totals of each player's records of the same games."""
    winners = sum(games["outcome"] == WON for games in played)
    return [_totals(games, winners == 1) for games in played]


def _totals(games: NDArray[Any], one_winner: Any) -> Totals:
    won = games["outcome"] == WON
    guesses, found = games["guesses"].astype(np.int64), games["found"].astype(np.int64)
    return Totals(
        games=len(games),
        wins=int(won.sum()),
        no_guess=int((won & (guesses == 0)).sum()),
        undecided=int((games["outcome"] == UNDECIDED).sum()),
        guesses=int(guesses.sum()),
        guesses_squared=int(guesses @ guesses),
        mines_found=int(found.sum()),
        mines_found_squared=int(found @ found),
        sole_wins=int((won & one_winner).sum()),
    )
