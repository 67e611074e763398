"""Recounts under a supposition about a few cells, which sweep again only the components that it touches."""

import math

import numpy as np

from cspmine.kernel.codes import COVERED, FLAG, NUMBERLESS
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import Counter, spread_chances, total_up
from cspmine.kernel.counting.sweep import NO_CELL, rewind, sweep_component
from cspmine.kernel.statuses import COUNTED, IMPOSSIBLE, TOO_WIDE, Count
from cspmine.kernel.structs import CELLS, Ints, Struct, array, items
from cspmine.kernel.view import View, needs, settle, unsettle

_WORK_A_COMPONENT = 20  # even one that is not swept again has to be joined


class Scene(Struct):
    """A counted position in which no covered cell is forced. `counter.mined` and `counter.safe` keep its chances."""

    seen: View  # Numba takes any attribute called `view` for the NumPy method
    counter: Counter
    on_frontier: Ints = array(np.uint8, CELLS)
    component_count: int
    log_layouts: float
    supposed: Ints = array(np.int64, 16)
    supposed_count: int


@compiled
def fix_baseline(scene: Scene) -> None:
    """Take the last count as the one that suppositions start from."""
    spread_chances(scene.counter, scene.seen)
    scene.component_count = scene.counter.sweep.component_count
    scene.log_layouts = scene.counter.join.log_layouts
    view, sweep = scene.seen, scene.counter.sweep
    for cell in range(view.size):
        scene.on_frontier[cell] = (view.shown[cell] == COVERED) & (sweep.visited[cell] == sweep.visit)


@compiled
def is_interior(scene: Scene, cell: int) -> bool:
    return bool(scene.seen.shown[cell] == COVERED and not scene.on_frontier[cell])


@compiled
def suppose(scene: Scene, cell: int, mined: bool) -> None:
    settle(scene.seen, cell, FLAG if mined else NUMBERLESS)
    scene.supposed[scene.supposed_count] = cell
    scene.supposed_count += 1


@compiled
def retract(scene: Scene) -> None:
    """Drop every supposition."""
    for place in range(scene.supposed_count):
        unsettle(scene.seen, scene.supposed[place])
    scene.supposed_count = 0


@compiled
def resweep(scene: Scene, probe: int) -> Count:
    """Sweep what the suppositions have changed. `probe` is a cell supposed safe whose number is wanted, or NO_CELL."""
    view, sweep = scene.seen, scene.counter.sweep
    rewind(sweep, scene.component_count)
    sweep.probe = probe
    sweep.work += _WORK_A_COMPONENT * scene.component_count
    if probe != NO_CELL and view.unknown[probe] > 0 and not sweep_component(sweep, view, probe):
        return TOO_WIDE
    for place in range(scene.supposed_count):
        for side in range(view.sides):
            clue = view.neighbours[scene.supposed[place], side]
            if view.shown[clue] >= COVERED or sweep.visited[clue] == sweep.visit:
                continue
            if not 0 <= needs(view, clue) <= view.unknown[clue]:
                return IMPOSSIBLE
            if view.unknown[clue] > 0 and not sweep_component(sweep, view, clue):
                return TOO_WIDE
    for place in range(scene.component_count):
        component = items(sweep.components)[place]
        clue = component.first_clue
        component.replaced = sweep.visited[clue] == sweep.visit or view.unknown[clue] == 0
    return COUNTED


@compiled
def counted_share(scene: Scene) -> float:
    """The layouts of the last `total_up`, as a share of the position's."""
    return math.exp(scene.counter.join.log_layouts - scene.log_layouts)


@compiled
def count_supposed(scene: Scene) -> Count:
    """Count the layouts that agree with the suppositions, and retract these."""
    status = resweep(scene, NO_CELL)
    if status == COUNTED:
        status = total_up(scene.counter, scene.seen, True, 0)
    retract(scene)
    return status
