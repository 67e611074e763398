"""A few numbers that describe the position after a guess, from which `value` judges it.

A cell is in doubt if it may or may not be a mine, and is taken to be living if a neighbour is in doubt. Where a feature
combines the chances of several cells it treats them as independent: that is rough, but needs no further count.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from cspmine.kernel.codes import COVERED
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.recount import Scene
from cspmine.kernel.counting.sweep import Box
from cspmine.kernel.structs import CELLS, Floats, Ints, Struct, array, items

_counter = itertools.count()


def _places(count: int = 1) -> int:
    """The first of the next `count` places in a row of features."""
    return min(itertools.islice(_counter, count))


# The guess, which the look-ahead fills in.
RISK = _places()
HALF = _places()  # its shares in 50/50s, as `fifties` gives them, over its chance of being safe
WALL = _places()
CORNERS = _places()  # interior cells with three neighbours or fewer that it leaves for later

# What is left to play.
LOG_CELLS = _places()
LOG_INTERIOR = _places()
LOG_MINES = _places()
DENSITY = _places()
BURDEN = _places()  # grows with the guesses that the interior will need
ENTROPY = _places()
FREEDOM = _places()  # the frontier's part of the entropy

# The next moves.
ANY_SAFE = _places()
ANY_LIVING = _places()  # among the safe cells
STALL = _places()  # the chance that no safe cell's number settles all its neighbours
NEXT_RISKS = _places(2)  # of the safest living cells
GUESS_RISKS = _places(3)  # of the safest living cells in doubt
PROMISE = _places()  # the best mix of a cell's safety and its chance to settle all its neighbours
INNER_PROMISE = _places()  # and of its safety and its shelter from the interior

# The frontier's doubt, as sums of p(1 - p).
DOUBT = _places(6)  # away from the interior and then beside it, each by few, some or many neighbours in doubt
BOXED_DOUBT = _places()  # of cells that no clue tells from another

# Counts, which are given as their square roots.
FRONTIER = _places()
SAFE_CELLS = _places()
LIVING_SAFE = _places(4)  # by their interior neighbours: none, one or two, three, more
REACH = _places()  # frontier cells in doubt beside safe ones
BARGAINS = _places()  # how far the living cells' risks fall below _USUAL_RISK

FEATURES = _places()

_USUAL_RISK = 0.2
_NO_GUESS = 0.6  # the risk that stands for a guess that is not there
_SURVIVAL = 0.8  # the share of a promise that does not depend on progress


class Sketch(Struct):
    """The frontier's chances in the last recount, by cell."""

    chance: Floats = array(np.float64, CELLS)
    stamps: Ints = array(np.int64, CELLS)
    stamp: int  # of the cells on that frontier


class _Around(NamedTuple):
    in_doubt: int
    interior: int  # of those in doubt
    decisive: float  # the chance that they are all safe or all mined


@compiled
def describe(sketch: Sketch, scene: Scene, row: Floats) -> None:
    """Fill a row, from LOG_CELLS on, for the last recount."""
    sweep, join = scene.counter.sweep, scene.counter.join
    for place in range(LOG_CELLS, FEATURES):
        row[place] = _NO_GUESS if GUESS_RISKS <= place < PROMISE else 0.0
    row[STALL], row[INNER_PROMISE] = 1.0, 1 - _NO_GUESS
    mines = scene.seen.mines_left - _sketch_frontier(sketch, scene)
    for place in range(join.factor_count):
        component = items(sweep.components)[join.factors[place].component]
        for index in range(component.first_box, component.last_box):
            _add_box(sketch, scene, items(sweep.boxes)[index], row)
    _add_interior(scene, mines, row)
    living = row[LIVING_SAFE] + row[LIVING_SAFE + 1] + row[LIVING_SAFE + 2] + row[LIVING_SAFE + 3]
    row[ANY_SAFE], row[ANY_LIVING] = min(row[SAFE_CELLS], 1.0), min(living, 1.0)
    for rank in range(int(living), 2):
        row[NEXT_RISKS + rank] = row[GUESS_RISKS + rank - int(living)]
    for place in range(FRONTIER, FEATURES):
        row[place] = math.sqrt(row[place])


@compiled
def _sketch_frontier(sketch: Sketch, scene: Scene) -> int:
    """Returns the number of cells that are forced to be mined."""
    sweep, join = scene.counter.sweep, scene.counter.join
    sketch.stamp += 1
    mined = 0
    for place in range(join.factor_count):
        component = items(sweep.components)[join.factors[place].component]
        sweep.work += 2 * component.cell_count
        for index in range(component.first_box, component.last_box):
            box = items(sweep.boxes)[index]
            mined += box.size * (box.safe == 0)
            for member in range(box.size):
                sketch.chance[box.cells[member]], sketch.stamps[box.cells[member]] = box.mined, sketch.stamp
    return mined


@compiled
def _add_box(sketch: Sketch, scene: Scene, box: Box, row: Floats) -> None:
    if box.safe == 0:
        return
    if box.size > 1:
        row[BOXED_DOUBT] += box.size * box.mined * box.safe
    for member in range(box.size):
        around = _look_around(sketch, scene, box.cells[member])
        if box.mined == 0:
            _add_safe(around, row)
        else:
            _add_doubtful(around, box.mined, row)


@compiled
def _look_around(sketch: Sketch, scene: Scene, cell: int) -> _Around:
    view, density = scene.seen, scene.counter.join.interior_mined
    in_doubt = interior = 0
    none = every = 1.0
    for side in range(8):
        near = view.neighbours[cell, side]
        inside = sketch.stamps[near] != sketch.stamp
        chance = density if inside else sketch.chance[near]
        doubt = (view.shown[near] == COVERED) & (chance > 0) & (chance < 1)
        in_doubt += doubt
        interior += doubt & inside
        none *= 1 - chance if doubt else 1.0
        every *= chance if doubt else 1.0
    return _Around(in_doubt, interior, none + every)


@compiled
def _add_safe(around: _Around, row: Floats) -> None:
    row[SAFE_CELLS] += 1
    if around.in_doubt > 0:
        row[LIVING_SAFE + (around.interior > 0) + (around.interior > 2) + (around.interior > 3)] += 1
        row[STALL] *= max(1 - around.decisive, 0.0)
        row[REACH] += around.in_doubt - around.interior


@compiled
def _add_doubtful(around: _Around, risk: float, row: Floats) -> None:
    row[FRONTIER] += 1
    crowd = around.in_doubt // 2
    row[DOUBT + (min(crowd, 2) if around.interior == 0 else 2 + min(max(crowd, 1), 3))] += risk * (1 - risk)
    if around.in_doubt > 0:
        _add_guess(risk, around.decisive, row)
        row[BARGAINS] += max(0.0, _USUAL_RISK - risk)
        row[INNER_PROMISE] = max(row[INNER_PROMISE], _promise(risk, 1 / (1 + 0.3 * around.interior)))


@compiled
def _add_guess(risk: float, decisive: float, row: Floats) -> None:
    row[PROMISE] = max(row[PROMISE], _promise(risk, decisive))
    for place in range(GUESS_RISKS, PROMISE):
        row[place], risk = min(row[place], risk), max(row[place], risk)


@compiled
def _promise(risk: float, progress: float) -> float:
    return (1 - risk) * (_SURVIVAL + (1 - _SURVIVAL) * progress)


@compiled
def _add_interior(scene: Scene, mines: int, row: Floats) -> None:
    join = scene.counter.join
    interior, density, entropy = join.interior, join.interior_mined, max(join.log_layouts, 0.0)
    row[FREEDOM] = entropy
    if interior > 0 and density > 0 and join.interior_safe > 0:
        row[FREEDOM] += interior * (density * math.log(density) + join.interior_safe * math.log(join.interior_safe))
        for _ in range(min(interior, 3)):
            _add_guess(density, (1 - density) ** (3 if row[CORNERS] > 0 else 5), row)
    else:
        safe = interior if density == 0 else 0
        row[SAFE_CELLS] += safe
        row[LIVING_SAFE] += safe
        mines, interior = mines - (interior - safe), 0
        density = mines / max(row[FRONTIER], 1.0)
    row[LOG_CELLS], row[LOG_INTERIOR] = math.log(1 + interior + row[FRONTIER]), math.log(1 + interior)
    row[LOG_MINES], row[ENTROPY] = math.log(1 + mines), math.log(1 + entropy)
    row[DENSITY], row[BURDEN] = density, math.sqrt(interior) * density * density
