"""Scores a guess by what may follow it: a recount for each number that it could show, and the value of each."""

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import TIE, find_chances, total_up
from cspmine.kernel.counting.recount import Scene, counted_share, is_interior, resweep, retract, suppose
from cspmine.kernel.guessing.features import ANY_SAFE, CORNERS, FEATURES, HALF, RISK, WALL, Sketch, describe
from cspmine.kernel.guessing.fifties import Fifties, weigh_fifties
from cspmine.kernel.guessing.guesses import UNKNOWN, Guess, Guesses, add_guess, next_guess
from cspmine.kernel.guessing.value import Network, value_of
from cspmine.kernel.statuses import COUNTED, TOO_WIDE
from cspmine.kernel.structs import Floats, Struct, array

NUMBERS = 9

_RARE = 0.005  # a number that a safe cell shows less often than this is not looked into
_CLEARING = 0.1  # about what a guess gains when its interior neighbours are all safe
_ON_FRONTIER = 0.05  # and what it gains on the frontier, where its being safe may settle other cells
_SLACK = 0.1  # how far a rival's hope may trail the leader's, and how much more if the leader makes no progress
_STALLED_SLACK = 0.08


class Lookahead(Struct):
    network: Network
    sketch: Sketch
    fifties: Fifties
    most: int  # living guesses to score
    corners: int
    at_fifty_fifty: bool  # the guesses are the cells of a swap that is free to guess
    recounted: int  # the cell last scored
    # For that cell, by the mines among its covered neighbours. The shares sum to its chance of being safe.
    shares: Floats = array(np.float64, NUMBERS)
    features: Floats = array(np.float64, NUMBERS, FEATURES)


@compiled
def weigh_guesses(lookahead: Lookahead, scene: Scene, guesses: Guesses, wanted: int, work: int) -> bool:
    """List and score the guesses of a position with no safe cell. False if the work or the width cut that short."""
    sweep, fifties = scene.counter.sweep, lookahead.fifties
    guesses.length = 0
    lookahead.at_fifty_fifty = weigh_fifties(fifties, scene, sweep.work + work)
    if lookahead.at_fifty_fifty:
        for place in range(fifties.swap_size):
            add_guess(guesses, fifties.swap[place], 1.0, False)
    else:
        list_guesses(lookahead, scene, guesses)
    return score_guesses(lookahead, scene, guesses, wanted, sweep.work + work)


@compiled
def list_guesses(lookahead: Lookahead, scene: Scene, guesses: Guesses) -> None:
    """List the covered cells; but of those far from all that is known, which look alike, only one of each kind."""
    view, counter, fifties = scene.seen, scene.counter, lookahead.fifties
    kinds_seen = 0
    for cell in range(view.size):
        if view.shown[cell] != COVERED:
            continue
        relief = min(fifties.half[cell] + fifties.wall[cell], counter.mined[cell], counter.safe[cell])
        frontier = 0
        for side in range(8):
            frontier += scene.on_frontier[view.neighbours[cell, side]]
        far = frontier == 0 and view.unknown[cell] == view.degree[cell]
        kind = 1 << 2 * view.degree[cell] + (relief > 0) if far else 0
        if not kinds_seen & kind:
            clearing = counter.join.interior_safe ** (view.unknown[cell] - frontier)
            outlook = (1 + _CLEARING * clearing) * (1 + _ON_FRONTIER * scene.on_frontier[cell])
            add_guess(guesses, cell, (counter.safe[cell] + relief) * outlook, False)
            kinds_seen |= kind


@compiled
def score_guesses(lookahead: Lookahead, scene: Scene, guesses: Guesses, wanted: int, pause: int) -> bool:
    """Score the guesses, most hopeful first, until the rest are unlikely to win and `wanted` living ones have a score.

    The best is the best living one, or else the most hopeful. False if the work or the width cut that short.
    """
    count_corners(lookahead, scene)
    place = guesses.best = next_guess(guesses)
    living = 0
    while place != UNKNOWN and living < lookahead.most:
        guess, leader = guesses.listed[place], guesses.listed[guesses.best]
        slack = _SLACK + _STALLED_SLACK * (1 - leader.progress)
        if living >= max(wanted, 1) and guess.hope < leader.hope * (1 - slack):
            break
        if scene.counter.sweep.work > pause or not score_guess(lookahead, scene, guess):
            return False
        if not guess.dead:
            living += 1
            if leader.dead or guess.score > leader.score * (1 + TIE):
                guesses.best = place
        place = next_guess(guesses)
    return True


@compiled
def score_guess(lookahead: Lookahead, scene: Scene, guess: Guess) -> bool:
    """False if a recount is too wide."""
    numbers = recount(lookahead, scene, guess.cell)
    if numbers == 0:
        return False
    guess.tried, guess.dead, guess.score, guess.progress = True, numbers == 1, 0.0, 0.0
    for mines in range(NUMBERS):
        if lookahead.shares[mines] > 0:
            guess.score += lookahead.shares[mines] * value_of(lookahead.network, lookahead.features[mines])
            guess.progress += lookahead.shares[mines] * lookahead.features[mines, ANY_SAFE]
    return True


@compiled
def recount(lookahead: Lookahead, scene: Scene, cell: int) -> int:
    """Fill `shares` and `features`. Returns how many numbers the cell can show, or 0 if a recount is too wide."""
    _describe_guess(lookahead, scene, cell)
    suppose(scene, cell, False)
    status = resweep(scene, cell)
    numbers, looked_into = 0, 0.0
    for mines in range(scene.seen.unknown[cell] + 1):
        if status != TOO_WIDE:
            status = total_up(scene.counter, scene.seen, True, mines)
        numbers += status == COUNTED
        scene.counter.sweep.work += 10 * scene.component_count
        if status == COUNTED and counted_share(scene) >= _RARE * scene.counter.safe[cell]:
            lookahead.shares[mines] = counted_share(scene)
            looked_into += lookahead.shares[mines]
            find_chances(scene.counter, True, mines)
            describe(lookahead.sketch, scene, lookahead.features[mines])
    retract(scene)
    for mines in range(NUMBERS):
        if lookahead.shares[mines] > 0:
            lookahead.shares[mines] *= scene.counter.safe[cell] / looked_into
    lookahead.recounted = cell
    return 0 if status == TOO_WIDE else numbers


@compiled
def _describe_guess(lookahead: Lookahead, scene: Scene, cell: int) -> None:
    corners = lookahead.corners - _is_corner(scene, cell)
    for side in range(8):
        corners -= _is_corner(scene, scene.seen.neighbours[cell, side])
    fifties, mined, safe = lookahead.fifties, scene.counter.mined[cell], scene.counter.safe[cell]
    for mines in range(NUMBERS):
        row = lookahead.features[mines]
        row[RISK], row[CORNERS] = mined, corners
        row[HALF], row[WALL] = min(fifties.half[cell], mined, safe) / safe, min(fifties.wall[cell], mined, safe) / safe
        lookahead.shares[mines] = 0.0


@compiled
def count_corners(lookahead: Lookahead, scene: Scene) -> None:
    lookahead.corners = 0
    for cell in range(scene.seen.size):
        lookahead.corners += _is_corner(scene, cell)


@compiled
def _is_corner(scene: Scene, cell: int) -> bool:
    return bool(scene.seen.unknown[cell] <= 3 and is_interior(scene, cell))
