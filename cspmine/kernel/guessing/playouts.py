"""Settles a close call between guesses by playouts, which follow the likely lines of play after each for some moves.

A score values each position that a guess may lead to. A line goes on from such a position with the move that the
look-ahead would make there, and corrects that value by the move's own score. Every number that a move could show
branches the line, until its chance is too small to matter. Nothing is sampled.
"""

import numpy as np

from cspmine.kernel.codes import COVERED, FLAG, NUMBERLESS
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import TIE, count
from cspmine.kernel.counting.recount import Scene, fix_baseline
from cspmine.kernel.guessing.features import HALF, WALL
from cspmine.kernel.guessing.guesses import UNKNOWN, Guesses, add_guess, next_guess
from cspmine.kernel.guessing.lookahead import NUMBERS, Lookahead, count_corners, recount, score_guess, weigh_guesses
from cspmine.kernel.guessing.value import value_of
from cspmine.kernel.statuses import COUNTED
from cspmine.kernel.structs import CELLS, Ints, Struct, array
from cspmine.kernel.view import View, load, mark_mined, settle

_CLOSE = 0.965  # a rival's score, as a share of the leader's
_MIRRORED = 1e-7  # scores this near are taken for those of mirror images, which need following only once
_MOST_MOVES = 7  # in a line, before the one that is only scored
_LEAST_REACH = 0.03
_SCORED = 4  # living guesses, for each guess within a line
_RELIEF = 0.8  # a score forgives a risk that a 50/50 would bring anyway, so its lines must too
_TRUST = 0.75  # the share of a correction that is borne out, when rivals are played out on the same layouts

_STEPS = 512  # each move adds at most 1 / _LEAST_REACH of them, and some more for relief
_START = -1


class PlayoutStep(Struct):
    """A cell opened and the number that it shows, after the step `before`."""

    before: int
    moves: int
    cell: int
    number: int
    reach: float  # the chance of getting here
    value: float
    relief: float


class Playouts(Struct):
    rivals: int  # the most that are set against the leader
    pause: int  # the work at which to give up
    steps: list[PlayoutStep] = array(PlayoutStep, _STEPS)
    step_count: int
    correction: float  # to the score of the guess last followed

    # For the position at the end of a line.
    scene: Scene
    lookahead: Lookahead
    guesses: Guesses
    codes: Ints = array(np.uint8, CELLS)


@compiled
def follow_close_guesses(playouts: Playouts, lookahead: Lookahead, scene: Scene, guesses: Guesses, work: int) -> None:
    """Move the scores of the leader's close rivals by what their playouts add to its own, and choose again."""
    leader = guesses.listed[guesses.best]
    top, to_beat = leader.score, 0.0
    playouts.pause, playouts.lookahead.most = playouts.scene.counter.sweep.work + work, _SCORED
    for place in range(guesses.length):
        guess = guesses.listed[place]
        guess.waiting = not guess.dead and _CLOSE * top < guess.score < top * (1 - _MIRRORED)
    for rival in range(playouts.rivals):
        place = _best_waiting(guesses)
        if place == UNKNOWN:
            return
        if rival == 0:
            if not _follow(playouts, lookahead, scene, leader.cell):
                return
            to_beat = playouts.correction
        guess = guesses.listed[place]
        if not _follow(playouts, lookahead, scene, guess.cell):
            return
        _correct_mirror_images(guesses, guess.score, _TRUST * (playouts.correction - to_beat))
        if guess.score > guesses.listed[guesses.best].score * (1 + TIE):
            guesses.best = place


@compiled
def _best_waiting(guesses: Guesses) -> int:
    found, score = UNKNOWN, 0.0
    for place in range(guesses.length):
        guess = guesses.listed[place]
        if guess.waiting and guess.score > score * (1 + TIE):
            found, score = place, guess.score
    return found


@compiled
def _correct_mirror_images(guesses: Guesses, score: float, correction: float) -> None:
    for place in range(guesses.length):
        guess = guesses.listed[place]
        if guess.waiting and guess.score > score * (1 - _MIRRORED):
            guess.score, guess.waiting = min(max(score + correction, 0.0), 1.0), False


@compiled
def _follow(playouts: Playouts, lookahead: Lookahead, scene: Scene, cell: int) -> bool:
    """Find a guess's `correction`. False if the work runs out."""
    playouts.step_count, playouts.correction = 0, 0.0
    _branch(playouts, lookahead, scene, cell, _START)
    place = 0
    while place < playouts.step_count:
        step = playouts.steps[place]
        _replay(playouts, scene.seen, place)
        if _choose_move(playouts):
            move = playouts.guesses.listed[playouts.guesses.best]
            playouts.correction += step.reach * (move.score * step.relief - step.value)
            if step.moves < _MOST_MOVES:
                _branch(playouts, playouts.lookahead, playouts.scene, move.cell, place)
        if playouts.scene.counter.sweep.work > playouts.pause:
            return False
        place += 1
    return True


@compiled
def _branch(playouts: Playouts, lookahead: Lookahead, scene: Scene, cell: int, before: int) -> None:
    """Add a step for each number that a cell is likely enough to show."""
    moves, reach = 1, 1.0
    if before != _START:
        earlier = playouts.steps[before]
        moves, reach = earlier.moves + 1, earlier.reach * earlier.relief
    if lookahead.recounted != cell:
        recount(lookahead, scene, cell)
    for mines in range(NUMBERS):
        share, features = lookahead.shares[mines], lookahead.features[mines]
        if reach * share > (0.0 if before == _START else _LEAST_REACH) and playouts.step_count < _STEPS:
            step = playouts.steps[playouts.step_count]
            playouts.step_count += 1
            step.before, step.moves, step.cell, step.number = before, moves, cell, mines + scene.seen.flagged[cell]
            step.reach, step.value = reach * share, value_of(lookahead.network, features)
            step.relief = 1 + _RELIEF * (features[HALF] + features[WALL])


@compiled
def _replay(playouts: Playouts, view: View, place: int) -> None:
    """Load the position that a step leads to."""
    mines = view.mines_left
    for cell in range(view.size):
        playouts.codes[cell] = view.shown[cell]
        mines += view.shown[cell] == FLAG
    while place != _START:
        playouts.codes[playouts.steps[place].cell] = playouts.steps[place].number
        place = playouts.steps[place].before
    load(playouts.scene.seen, playouts.codes, mines)
    playouts.scene.counter.sweep.work += view.size


@compiled
def _choose_move(playouts: Playouts) -> bool:
    """Score a living safe cell, or else the best guess. False if there is neither, or the position is too wide."""
    scene, guesses = playouts.scene, playouts.guesses
    if not _count_and_flag(scene):
        return False
    count_corners(playouts.lookahead, scene)
    _list_safe_cells(scene, guesses)
    guesses.best = next_guess(guesses)
    while guesses.best != UNKNOWN and guesses.listed[guesses.best].hope > 0:
        move = guesses.listed[guesses.best]
        if scene.counter.sweep.work > playouts.pause or not score_guess(playouts.lookahead, scene, move):
            return False
        if not move.dead:
            return True
        guesses.best = next_guess(guesses)
    if guesses.length > 0:
        for place in range(guesses.length):
            settle(scene.seen, guesses.listed[place].cell, NUMBERLESS)
        if not _count_and_flag(scene):
            return False
    return weigh_guesses(playouts.lookahead, scene, guesses, 0, playouts.pause - scene.counter.sweep.work)


@compiled
def _count_and_flag(scene: Scene) -> bool:
    """Safe cells stay covered, so that the features of the next move still count them."""
    view, covered = scene.seen, -1
    while covered != view.covered:
        covered = view.covered
        if covered == 0 or count(scene.counter, view, True) != COUNTED:
            return False
        fix_baseline(scene)
        for cell in range(view.size):
            if view.shown[cell] == COVERED and scene.counter.safe[cell] == 0:
                mark_mined(view, cell)
    return True


@compiled
def _list_safe_cells(scene: Scene, guesses: Guesses) -> None:
    """Few neighbours in doubt, and above all few in the interior, are easy to settle. With none, there is no hope."""
    view, mined = scene.seen, scene.counter.mined
    guesses.length = 0
    for cell in range(view.size):
        if view.shown[cell] == COVERED and mined[cell] == 0:
            crowd = 0.0
            for side in range(8):
                near = view.neighbours[cell, side]
                if view.shown[near] == COVERED and mined[near] > 0:
                    crowd += 0.1 if scene.on_frontier[near] else 1.1
            add_guess(guesses, cell, 1 / (1 + crowd) if crowd > 0 else 0.0, False)
