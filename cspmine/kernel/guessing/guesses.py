"""The guesses that the policy is weighing."""

import numpy as np

from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import TIE
from cspmine.kernel.structs import CELLS, Struct, array

UNKNOWN = -1


class Guess(Struct):
    cell: int
    hope: float  # guesses are tried in this order, the highest first
    score: float  # or UNKNOWN, like the next two
    progress: float  # the chance to survive and then have a safe move
    wins: int  # layouts won by the search of a listed region
    dead: int = array(np.uint8)
    tried: int = array(np.uint8)
    waiting: int = array(np.uint8)  # for its playouts


class Guesses(Struct):
    listed: list[Guess] = array(Guess, CELLS)
    length: int
    best: int  # a place in the list


@compiled
def add_guess(guesses: Guesses, cell: int, hope: float, dead: bool) -> None:
    guess = guesses.listed[guesses.length]
    guess.cell, guess.hope, guess.dead, guess.tried = cell, hope, dead, False
    guess.score, guess.progress, guess.wins = UNKNOWN, UNKNOWN, UNKNOWN
    guesses.length += 1


@compiled
def next_guess(guesses: Guesses) -> int:
    """The place of the most hopeful guess not yet tried, and the first in reading order on a tie. Or UNKNOWN."""
    found, hope, cell = UNKNOWN, -1.0, 0
    for place in range(guesses.length):
        guess = guesses.listed[place]
        if not guess.tried and guess.hope > hope * (1 - TIE if guess.cell < cell else 1 + TIE):
            found, hope, cell = place, guess.hope, guess.cell
    return found
