"""Scores a guess by what may follow it: a recount for each number that it could show."""

import numpy as np

from cspmine.board.position import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counter import COUNTED, IMPOSSIBLE, TIE, TOO_WIDE, find_chances, total_up
from cspmine.kernel.fifties import Fifties
from cspmine.kernel.structs import CELLS, Floats, Ints, Struct, array
from cspmine.kernel.supposing import Scene, counted_share, resweep, retract, suppose

UNSCORED = -1.0


class Guess(Struct):
    cell: int
    hope: float  # no score can be higher
    score: float
    progress: float  # the chance to survive and then have a safe move
    dead: bool
    wins: int


class Lookahead(Struct):
    guesses: list[Guess] = array(Guess, CELLS)
    guess_count: int
    on_frontier: Ints = array(np.uint8, CELLS)
    weights: Floats = array(np.float64, 16)


@compiled
def add_guess(lookahead: Lookahead, cell: int, hope: float) -> None:
    guess = lookahead.guesses[lookahead.guess_count]
    guess.cell, guess.hope, guess.score, guess.progress, guess.dead = cell, hope, UNSCORED, 0.0, False
    lookahead.guess_count += 1


@compiled
def list_guesses(lookahead: Lookahead, scene: Scene, fifties: Fifties) -> None:
    """List the covered cells; but of those far from any clue, which look alike, one for each count of neighbours."""
    view, counter = scene.seen, scene.counter
    for cell in range(view.size):
        lookahead.on_frontier[cell] = False
    for place in range(scene.component_count):
        component = counter.sweep.components[place]
        for index in range(component.first_box, component.last_box):
            for member in range(counter.sweep.boxes[index].size):
                lookahead.on_frontier[counter.sweep.boxes[index].cells[member]] = True
    kinds_seen = 0
    for cell in range(view.size):
        if view.shown[cell] != COVERED:
            continue
        relief = min(fifties.half[cell] + fifties.wall[cell], counter.mined[cell], counter.safe[cell])
        near = lookahead.on_frontier[cell] != 0
        for side in range(8):
            near |= lookahead.on_frontier[view.neighbours[cell, side]] != 0
        if near or relief > 0 or not kinds_seen >> view.unknown[cell] & 1:
            add_guess(lookahead, cell, counter.safe[cell] + lookahead.weights[1] * relief)
            kinds_seen |= (not near and relief == 0) << view.unknown[cell]


@compiled
def score_guesses(lookahead: Lookahead, scene: Scene, wanted: int, pause: int) -> int:
    """Score the guesses, most hopeful first, until the rest cannot win and `wanted` living ones have a score.

    Returns the best living one's place in the list, or else the most hopeful one's.
    """
    best = _most_hopeful(lookahead)
    place, living = best, 0
    while place >= 0 and scene.counter.sweep.work <= pause:
        guess, leader = lookahead.guesses[place], lookahead.guesses[best]
        if living >= wanted and guess.hope < leader.score * lookahead.weights[2]:
            break
        if not score_guess(lookahead, guess, scene):
            break
        if not guess.dead:
            living += 1
            if leader.dead or guess.score > leader.score * (1 + TIE):
                best = place
        place = _most_hopeful(lookahead)
    return best


@compiled
def _most_hopeful(lookahead: Lookahead) -> int:
    found, hope = -1, -1.0
    for place in range(lookahead.guess_count):
        guess = lookahead.guesses[place]
        if guess.score == UNSCORED and guess.hope > hope * (1 + TIE):
            found, hope = place, guess.hope
    return found


@compiled
def score_guess(lookahead: Lookahead, guess: Guess, scene: Scene) -> bool:
    """False if a recount is too wide."""
    suppose(scene, guess.cell, False)
    status = resweep(scene, guess.cell)
    outlook = progress = survival = 0.0
    numbers = 0
    for mines in range(scene.seen.unknown[guess.cell] + 1):
        if status != TOO_WIDE:
            status = total_up(scene.counter, scene.seen, True, mines)
        if status == COUNTED:
            share = max(counted_share(scene), 1e-300)
            find_chances(scene.counter, True, mines)
            best, second = _next_safeties(scene)
            numbers += 1
            survival += share
            outlook += share * (best + lookahead.weights[0] * (second - best))
            progress += share * (best == 1)
    retract(scene)
    if status == TOO_WIDE:
        return False
    guess.dead, guess.progress = numbers == 1, progress
    guess.score = guess.hope * outlook / survival * (1 + lookahead.weights[3] * progress)
    return True


@compiled
def _next_safeties(scene: Scene) -> tuple[float, float]:
    """The chances of the two safest cells in the last recount."""
    sweep, join, view = scene.counter.sweep, scene.counter.join, scene.seen
    best = join.interior_safe if join.interior > 0 else 0.0
    second = best if join.interior > 1 else 0.0
    for place in range(join.factor_count):
        component = sweep.components[join.factors[place].component]
        for index in range(component.first_box, component.last_box):
            box = sweep.boxes[index]
            if box.safe > second:
                for member in range(box.size):
                    if view.unknown[box.cells[member]] > 0:
                        best, second = max(best, box.safe), max(second, min(best, box.safe))
    return (best, second) if second > 0 else (1.0, 1.0)
