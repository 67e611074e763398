"""The graded solve: each round applies every deduction of the cheapest technique that has one.

What a round finds is defined by the position alone, so nothing here may depend on the order of a scan.
"""

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import Counter, count, mark_forced, weigh
from cspmine.kernel.dealing.layout import Layout, flood_safe_cells
from cspmine.kernel.rules import apply_findings, apply_subset, finish_clue, note_outside, touches
from cspmine.kernel.statuses import CLEARED, COUNTED, GOING_ON, NEEDS_SOLVER, PAUSED, STALLED, Status
from cspmine.kernel.structs import Ints, Struct, array
from cspmine.kernel.view import View, needs

COUNT, SUBSET, OVERLAP, ENUMERATION, TOTAL = range(5)
"""The techniques, in the order of `analysis.results.TECHNIQUES`."""

_WORK_A_CALL = 2_000_000


class Rounds(Struct):
    counts: Ints = array(np.int64, 5)  # for each technique
    dearest: int  # the last technique allowed
    reach_of_total: int  # the total may be used once no more cells than this are unknown
    on_paper: bool  # as in a puzzle: a safe cell shows no number, and the mines must be found too
    skips_counter: bool  # leaves every count to the solver path, which must give the same result
    solver_found_nothing: bool
    pause: int  # the counter's work at which to give Python a turn


@compiled
def clear_counts(rounds: Rounds) -> None:
    for technique in range(len(rounds.counts)):
        rounds.counts[technique] = 0


@compiled
def plan_pause(rounds: Rounds, counter: Counter) -> None:
    rounds.pause = counter.sweep.work + _WORK_A_CALL


@compiled
def solve_on(rounds: Rounds, layout: Layout, view: View, counter: Counter) -> Status:
    """Play rounds until there is a reason to return. The solve can be resumed after any of them."""
    if rounds.solver_found_nothing:
        rounds.solver_found_nothing = False
        return STALLED
    while True:
        if not rounds.on_paper:
            flood_safe_cells(layout, view)  # the game does this itself, so it costs no round
        if view.covered == (0 if rounds.on_paper else view.mines_left):
            return CLEARED
        if counter.sweep.work > rounds.pause:
            return PAUSED
        status = _play_round(rounds, view, counter)
        if status != GOING_ON:
            return status


@compiled
def _play_round(rounds: Rounds, view: View, counter: Counter) -> Status:
    if _count_round(view):
        return _record_round(rounds, COUNT)
    counter.sweep.work += 4 * view.clue_count
    if rounds.dearest >= SUBSET and apply_subset(view):
        return _record_round(rounds, SUBSET)
    if rounds.dearest >= OVERLAP and _overlap_round(view):
        return _record_round(rounds, OVERLAP)
    if rounds.dearest < ENUMERATION:
        return STALLED
    covered = view.covered
    if rounds.skips_counter or count(counter, view, False) != COUNTED:
        return NEEDS_SOLVER
    mark_forced(counter, view)
    if view.covered < covered:
        return _record_round(rounds, ENUMERATION)
    if rounds.dearest < TOTAL or covered > rounds.reach_of_total or _total_is_slack(view):
        return STALLED
    if weigh(counter, view, True) != COUNTED:
        return NEEDS_SOLVER
    mark_forced(counter, view)
    return _record_round(rounds, TOTAL) if view.covered < covered else STALLED


@compiled
def _record_round(rounds: Rounds, technique: int) -> Status:
    rounds.counts[technique] += 1
    return GOING_ON


@compiled
def _count_round(view: View) -> bool:
    """Finish the clues that are ripe now. Those that this ripens wait for the next round."""
    covered, ripe = view.covered, view.ripe_count
    for place in range(ripe):
        if view.unknown[view.ripe[place]] > 0:
            finish_clue(view, view.ripe[place])
    view.ripe_count -= ripe
    for place in range(view.ripe_count):
        view.ripe[place] = view.ripe[ripe + place]
    return view.covered < covered


@compiled
def _overlap_round(view: View) -> bool:
    """If a clue needs so many more mines than another that its own cells must be full, the other's own are safe."""
    for place in range(view.clue_count):
        rich = view.clues[place]
        if needs(view, rich) < 2:  # the other needs at least 1, or `count` would have had a round
            continue
        for side in range(view.sides):
            shared = view.neighbours[rich, side]
            if view.shown[shared] != COVERED:
                continue
            for other_side in range(view.sides):
                poor = view.neighbours[shared, other_side]
                surplus = needs(view, rich) - needs(view, poor)
                fewest_outside = max(view.unknown[rich] - view.unknown[poor], 1)
                promising = (view.shown[poor] < COVERED) & (surplus >= fewest_outside)
                if promising and surplus == _cells_outside(view, rich, poor):
                    note_outside(view, rich, poor, True)
                    note_outside(view, poor, rich, False)
    return apply_findings(view)


@compiled
def _cells_outside(view: View, clue: int, other: int) -> int:
    cells = 0
    for side in range(view.sides):
        cell = view.neighbours[clue, side]
        cells += view.shown[cell] == COVERED and not touches(view, other, cell)
    return cells


@compiled
def _total_is_slack(view: View) -> bool:
    """True only if the interior is left with both a mine and a safe cell, however the frontier is laid."""
    most_mined = most_safe = 0
    for place in range(view.clue_count):
        clue = view.clues[place]
        most_mined += needs(view, clue)
        most_safe += view.unknown[clue] - needs(view, clue)
    return most_mined < view.mines_left and most_safe < view.covered - view.mines_left
