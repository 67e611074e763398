"""The floating-point twin of the exact counter.

Chances are rounded, but whether one is zero is not: `sweep` and `joining` keep every weight positive exactly when some
layout stands behind it. A cell is forced when its chance of a mine, or its chance of none, is zero.
"""

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.joining import TRUSTED_WEIGHT, Join, balanced_tilt, has_room, join_factors
from cspmine.kernel.counting.sweep import Component, Sweep, share_out, sweep_frontier
from cspmine.kernel.statuses import COUNTED, IMPOSSIBLE, TOO_WIDE, Count
from cspmine.kernel.structs import CELLS, Floats, Struct, array, items
from cspmine.kernel.view import View, mark_mined, mark_safe

TIE = 1e-9
"""Chances within this share of each other count as equal."""

_LEAST_CHANCE = 1e-100  # stays a normal float when divided by the most ways that a sweep allows


class Counter(Struct):
    sweep: Sweep
    join: Join
    mined: Floats = array(np.float64, CELLS)  # each covered cell's chances, after `spread_chances`
    safe: Floats = array(np.float64, CELLS)


@compiled
def count(counter: Counter, view: View, use_total: bool) -> Count:
    """Find the chances of every box and of the interior. What the view knows is left as it was."""
    if view.impossible:
        return IMPOSSIBLE
    if not sweep_frontier(counter.sweep, view):
        return TOO_WIDE
    return weigh(counter, view, use_total)


@compiled
def weigh(counter: Counter, view: View, use_total: bool) -> Count:
    """Find the chances from the last sweep. Without the total, every layout of the covered cells counts once."""
    status = total_up(counter, view, use_total, 0)
    if status == COUNTED:
        find_chances(counter, use_total, 0)
    return status


@compiled
def total_up(counter: Counter, view: View, use_total: bool, near_probe: int) -> Count:
    """Join the components, over the layouts with `near_probe` mines in the covered cells around the sweep's probe."""
    sweep, join = counter.sweep, counter.join
    join.factor_count, join.spare, join.interior = 0, view.mines_left, view.covered
    for place in range(sweep.component_count):
        if not items(sweep.components)[place].replaced and not _add_factor(counter, place, near_probe):
            return IMPOSSIBLE
    join.interior_mined = join.interior_safe = 0.5
    status = _apply_total(join) if use_total else COUNTED
    sweep.work += 8 + (join.factor_count * join.totals // 4 if use_total else 0)
    return status


@compiled
def find_chances(counter: Counter, use_total: bool, near_probe: int) -> None:
    """Give every box its chances, after `total_up` with the same arguments."""
    sweep, join = counter.sweep, counter.join
    for place in range(join.factor_count):
        factor = join.factors[place]
        component = items(sweep.components)[factor.component]
        if component.steady:
            continue
        component.steady = component.last_end - component.first_end == 1
        key = _wanted_key(sweep, component, near_probe)
        for end in range(component.first_end, component.last_end):
            node = items(sweep.nodes)[end]
            if node.key != key:
                node.onward = 0.0
            elif use_total:
                chance = join.chances[factor.first + node.mines - factor.fewest]
                node.onward = max(chance, _LEAST_CHANCE) / node.ways if chance > 0 else 0.0
            else:
                node.onward = 1.0
        share_out(sweep, component)


@compiled
def _wanted_key(sweep: Sweep, component: Component, near_probe: int) -> int:
    return near_probe if component.first_clue == sweep.probe else 0


@compiled
def _add_factor(counter: Counter, place: int, near_probe: int) -> bool:
    """Copy a component's counts by number of mines into the join. False if it has no layout."""
    sweep, join = counter.sweep, counter.join
    component = items(sweep.components)[place]
    key = _wanted_key(sweep, component, near_probe)
    fewest, most = CELLS, -1
    for end in range(component.first_end, component.last_end):
        node = items(sweep.nodes)[end]
        if node.key == key:
            fewest, most = min(fewest, node.mines), max(most, node.mines)
    if most < 0:
        return False
    factor = join.factors[join.factor_count]
    factor.component, factor.fewest, factor.terms, factor.first = place, fewest, most - fewest + 1, 0
    if join.factor_count > 0:
        before = join.factors[join.factor_count - 1]
        factor.first = before.first + before.terms
    for term in range(factor.terms):
        join.ways[factor.first + term] = 0.0
    for end in range(component.first_end, component.last_end):
        node = items(sweep.nodes)[end]
        if node.key == key:
            join.ways[factor.first + node.mines - fewest] = node.ways
    join.factor_count += 1
    join.spare -= fewest
    join.interior -= component.cell_count
    return True


@compiled
def _apply_total(join: Join) -> Count:
    if not has_room(join):
        return TOO_WIDE
    tilt = 0.0
    for _ in range(2):
        weight = join_factors(join, tilt)
        if weight == 0:
            return IMPOSSIBLE
        if weight > TRUSTED_WEIGHT:
            return COUNTED
        tilt = balanced_tilt(join)
    return TOO_WIDE


@compiled
def spread_chances(counter: Counter, view: View) -> None:
    """Copy the chances of the boxes and the interior to their cells."""
    for cell in range(view.size):
        counter.mined[cell], counter.safe[cell] = counter.join.interior_mined, counter.join.interior_safe
    for place in range(counter.sweep.box_count):
        box = items(counter.sweep.boxes)[place]
        for member in range(box.size):
            counter.mined[box.cells[member]], counter.safe[box.cells[member]] = box.mined, box.safe


@compiled
def mark_forced(counter: Counter, view: View) -> bool:
    """Mark every cell that the last count forces. True if any is safe."""
    sweep, join = counter.sweep, counter.join
    waiting = view.to_open_count
    for place in range(sweep.box_count):
        box = items(sweep.boxes)[place]
        if box.mined == 0 or box.safe == 0:
            for member in range(box.size):
                _mark(view, box.cells[member], box.safe == 0)
    if join.interior > 0 and (join.interior_mined == 0 or join.interior_safe == 0):
        for cell in range(view.size):
            if view.shown[cell] == COVERED and sweep.visited[cell] != sweep.visit:
                _mark(view, cell, join.interior_safe == 0)
    return view.to_open_count > waiting


@compiled
def _mark(view: View, cell: int, mined: bool) -> None:
    if mined:
        mark_mined(view, cell)
    else:
        mark_safe(view, cell)


@compiled
def safest_cell(counter: Counter, view: View) -> int:
    """The covered cell least likely to be a mine, and the first in reading order on a tie."""
    spread_chances(counter, view)
    least = 1.0
    for cell in range(view.size):
        least = min(least, counter.mined[cell] if view.shown[cell] == COVERED else 1.0)
    cell = 0
    while view.shown[cell] != COVERED or counter.mined[cell] > least * (1 + TIE):
        cell += 1
    return cell
