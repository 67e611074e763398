"""Self-play that records what `bench.train_value` fits the value network to.

At each guess of a game a few rival moves are tried too, and each is played out on the same layout. Lines that meet
share their ending, so most of the luck cancels between rivals.
"""

import math
from typing import NamedTuple

import numba
import numpy as np

from cspmine.base.budget import Meter
from cspmine.kernel import game as loop
from cspmine.kernel.bits import SCRAMBLE
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import Counter
from cspmine.kernel.dealing.layout import MINED, Layout, new_layout
from cspmine.kernel.dealing.randomness import below
from cspmine.kernel.guessing.features import FEATURES
from cspmine.kernel.guessing.lookahead import NUMBERS, score_guess
from cspmine.kernel.guessing.policy import Guesser, Limits
from cspmine.kernel.guessing.search import look_ahead, solve, start_solving, survey
from cspmine.kernel.guessing.value import set_weights
from cspmine.kernel.statuses import ENDGAME, LOOKAHEAD, NEEDS_GUESS, NO_MOVE, PAUSED, SAFEST, WON
from cspmine.kernel.structs import Floats, Ints, Room, Struct, array, new
from cspmine.kernel.view import View, load, mark_safe, set_grid

NONE = -1

_MOVES = 1 << 20
_CELLS = 1024
_STALLS = 4096
_RIVALS = 3
_SCORED_IN_A_GAME, _SCORED_IN_A_RIVAL_LINE = 10, 3
_LIMITS = Limits.of(1)._replace(narrow_layouts=1_000, rivals=0)


class Move(Struct):
    group: int  # shared by the moves of one position
    first_row: int  # it has a row of features for each number that it could show
    rows: int
    seen: int  # the row of the number that it did show; NONE if it hit a mine
    factor: float  # after it, the game was worth this times the worth of the move `following`, if there was one
    following: int
    cell: int
    stall: int  # where a rival's line starts


class Stall(Struct):
    """A position of the current game that needed a guess."""

    key: int
    factor: float
    following: int
    codes: Ints = array(np.int8, _CELLS)


class Log(Struct):
    game: loop.Play
    layout: Layout
    seen: View
    counter: Counter
    moves: list[Move] = array(Move, _MOVES)
    move_count: int
    features: Floats = array(np.float32, NUMBERS * _MOVES, FEATURES)
    shares: Floats = array(np.float32, NUMBERS * _MOVES)
    row_count: int
    groups: int
    stalls: list[Stall] = array(Stall, _STALLS)
    stall_count: int
    first_click: Move
    picked: Floats = array(np.float64, _RIVALS + 1)


class Experience(NamedTuple):
    moves: np.ndarray
    features: np.ndarray
    shares: np.ndarray


def gather(weights, games):
    """Play with these weights. `games` holds triples of a deal, a seed and a number of games."""
    largest = max((deal.grid for deal, _, _ in games), key=lambda grid: grid.size)
    log, state = new(Log, Room(largest.size)), Guesser(largest, _LIMITS, Meter()).state
    log.game.logic, log.game.use_total, log.game.when_stalled = loop.FULL, True, loop.ASK
    set_weights(state.lookahead.network, weights)
    for deal, seed, count in games:
        log.layout = new_layout(deal, seed)
        set_grid(log.seen, deal.grid)
        set_grid(state.scene.seen, deal.grid)
        _play(log, state, count)
    return Experience(log.moves[: log.move_count], log.features[: log.row_count], log.shares[: log.row_count])


@numba.njit
def _play(log, state, count):
    for index in range(count):
        if log.move_count > _MOVES - (_RIVALS + 1) * _STALLS:
            return
        loop.start_game(log.game, log.layout, log.seen, index)
        log.stall_count, first = 0, log.move_count
        _play_line(log, state, log.first_click, _RIVALS)
        for place in range(first, log.move_count):
            move = log.moves[place]
            if move.stall != NONE and move.seen != NONE and log.stall_count < _STALLS - _CELLS:
                load(log.seen, log.stalls[move.stall].codes, log.layout.mines)
                mark_safe(log.seen, move.cell)
                _play_line(log, state, move, 0)


@compiled
def _play_line(log, state, move, rivals):
    """Play on after `move`, until the game ends, is solved, or meets an earlier line."""
    state.lookahead.most = _SCORED_IN_A_GAME if rivals else _SCORED_IN_A_RIVAL_LINE
    while True:
        status = loop.play_on(log.game, log.layout, log.seen, log.counter)
        if status == PAUSED:
            continue
        if status != NEEDS_GUESS:
            break
        stall = log.stalls[_find_stall(log)]
        if stall.key != 0:
            move.factor, move.following = move.factor * stall.factor, stall.following
            return
        reason = survey(state, stall.codes, log.layout.mines)
        if reason == NO_MOVE:
            break
        if reason != LOOKAHEAD and _solve_region(log, state):
            chance = state.guesses.listed[state.guesses.best].score
            move.factor *= chance
            if reason == ENDGAME:
                _keep_stall(log, chance, NONE)
                return
            continue
        state.wanted = rivals
        reason = look_ahead(state)
        if reason == SAFEST:
            break
        move.following = log.move_count
        move = log.moves[log.move_count]
        _record_position(log, state, rivals if reason == LOOKAHEAD else 0)
        if move.seen == NONE:
            return
        mark_safe(log.seen, move.cell)
    move.factor *= status == WON


@compiled
def _key(codes, size):
    key = 1
    for cell in range(size):
        key = (key + codes[cell]) * SCRAMBLE
        key ^= key >> 31
    return key | 1


@compiled
def _find_stall(log):
    """The place of the present position among the stalls. A new one is written past the end, with no key yet."""
    key = _key(log.seen.shown, log.seen.size)
    for place in range(log.stall_count):
        if log.stalls[place].key == key:
            return place
    stall = log.stalls[log.stall_count]
    stall.key = 0
    for cell in range(log.seen.size):
        stall.codes[cell] = log.seen.shown[cell]
    return log.stall_count


@compiled
def _keep_stall(log, factor, following):
    stall = log.stalls[log.stall_count]
    stall.key, stall.factor, stall.following = _key(stall.codes, log.seen.size), factor, following
    log.stall_count += 1


@compiled
def _solve_region(log, state):
    """Solve a region and then clear it, so that its exact chance can stand in for the luck of playing it."""
    state.wanted = 0
    start_solving(state, _LIMITS.breadth)
    if not solve(state, _LIMITS.look_work):
        return False
    for place in range(state.guesses.length):
        if log.layout.numbers[state.guesses.listed[place].cell] < MINED:
            mark_safe(log.seen, state.guesses.listed[place].cell)
    return True


@compiled
def _record_position(log, state, rivals):
    """Record the chosen move and its rivals."""
    stall, best = log.stall_count, state.guesses.listed[state.guesses.best]
    _keep_stall(log, 1.0, log.move_count)
    log.groups += 1
    log.picked[0] = best.score
    _record_move(log, state, best, NONE)
    for rival in range(1, rivals + 1):
        place = _pick_rival(log, state.guesses, rival)
        if place == NONE:
            return
        log.picked[rival] = state.guesses.listed[place].score
        _record_move(log, state, state.guesses.listed[place], stall)


@compiled
def _pick_rival(log, guesses, picked):
    """A living guess that is close to the best, give or take some noise, and no mirror image of one already picked."""
    found, highest, top = NONE, 0.9, log.picked[0]
    for place in range(guesses.length):
        guess = guesses.listed[place]
        fresh = guess.score > 0 and not guess.dead
        for other in range(picked):
            fresh &= abs(guess.score - log.picked[other]) > 1e-7 * top
        if fresh:
            rank = guess.score / top - 0.02 * math.log((1 + below(log.layout.stream, 1000)) / 1000)
            if rank > highest:
                found, highest = place, rank
    return found


@compiled
def _record_move(log, state, guess, stall):
    lookahead, move = state.lookahead, log.moves[log.move_count]
    score_guess(lookahead, state.scene, guess)
    log.move_count += 1
    move.group, move.first_row, move.cell, move.stall = log.groups, log.row_count, guess.cell, stall
    move.seen, move.following, move.factor = NONE, NONE, 1.0
    for mines in range(NUMBERS):
        if lookahead.shares[mines] > 0:
            if mines == log.layout.numbers[guess.cell] - state.scene.seen.flagged[guess.cell]:
                move.seen = log.row_count
            log.shares[log.row_count] = lookahead.shares[mines]
            for feature in range(FEATURES):
                log.features[log.row_count, feature] = lookahead.features[mines, feature]
            log.row_count += 1
    move.rows = log.row_count - move.first_row
