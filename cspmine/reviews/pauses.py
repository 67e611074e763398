"""The patterns at which a player hesitated."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Pattern
from cspmine.base.budget import Meter
from cspmine.board.replay import Replay
from cspmine.model.marks import SETTLED_SAFE
from cspmine.reviews.moves import ReviewedMove
from cspmine.reviews.reasons import hardest_pattern, proofs
from cspmine.rules.problems import board_problem

_LONGER_THAN_USUAL = 2  # times the player's median
_MOST_EXPLAINED = 12
_MOST_KEPT = 3


class Pause(NamedTuple):
    """The time since the move before, and the pattern that proves this one safe."""

    move: int
    seconds: float
    pattern: Pattern


def longest_pauses(replay: Replay, moves: Sequence[ReviewedMove], meter: Meter, memo: Memo) -> tuple[Pause, ...]:
    """A pause before a move that needed only counting was not spent on a pattern, and is left out."""
    waits = [
        (round(move.seconds - before.seconds, 3), move)
        for before, move in pairwise(moves)
        if move.seconds is not None and before.seconds is not None
    ]
    least = _LONGER_THAN_USUAL * max(median([wait for wait, _ in waits] or [0]), 0)
    long = [(wait, move) for wait, move in waits if wait > least and move.verdict == "safe"]
    pauses = []
    for wait, move in sorted(long, key=lambda pair: -pair[0])[:_MOST_EXPLAINED]:
        position = replay.position(move.number).without_flags()
        marks = board_problem(position).reduced(memo).marks
        beyond_counting = [cell for cell in move.cells if marks[position.grid.index(cell)] != SETTLED_SAFE]
        chains = proofs(position, beyond_counting, meter, memo)
        if pattern := hardest_pattern(step for chain in chains for step in chain):
            pauses.append(Pause(move.number, wait, pattern))
        if len(pauses) == _MOST_KEPT:
            break
    return tuple(pauses)
