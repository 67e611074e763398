"""50/50s: those that are unavoidable, and those that may yet form.

A swap is two sets of covered cells, of equal size, with the mines on one or on the other. A cell outside tells the
two apart only if it touches more of one set than of the other. If every such telltale is a mine, nothing ever will,
and of two layouts that differ by the swap at most one can be won. So a guess in the swap costs nothing that would not
be paid later, and its number may help now.
"""

import numpy as np

from cspmine.kernel.codes import COVERED, FLAG
from cspmine.kernel.compiling import compiled
from cspmine.kernel.counting.counter import TIE
from cspmine.kernel.counting.recount import Scene, count_supposed, counted_share, suppose
from cspmine.kernel.statuses import COUNTED, IMPOSSIBLE
from cspmine.kernel.structs import CELLS, OFF_GRID, Floats, Ints, Struct, array
from cspmine.kernel.view import View, needs

_WORTH_A_COUNT = 0.002  # the rough chance of a 50/50 below which it is ignored
_TOLD_APART = CELLS
_ACROSS, _DOWN, _SQUARE = range(3)


class Fifties(Struct):
    swap: Ints = array(np.int64, CELLS)
    swap_size: int
    unavoidable: bool  # the swap surely holds a 50/50
    side: Ints = array(np.int8, CELLS)  # 1 or -1 in the swap, and otherwise 0
    balance: Ints = array(np.int8, CELLS)
    telltales: Ints = array(np.int64, CELLS)  # those that are still covered
    chained: Ints = array(np.uint8, CELLS)
    half: Floats = array(np.float64, CELLS)  # the share of layouts in which a cell is the mined half of a 50/50
    wall: Floats = array(np.float64, CELLS)  # and half the share in which its mine seals one


@compiled
def _find_chain(fifties: Fifties, scene: Scene) -> bool:
    """Look for a chain of cells, linked by clues with one mine in two cells, that nothing can tell apart."""
    view = scene.seen
    for cell in range(view.size):
        fifties.chained[cell] = False
    for cell in range(view.size):
        if view.shown[cell] != COVERED or abs(scene.counter.mined[cell] - 0.5) > TIE or fifties.chained[cell]:
            continue
        if _follow_chain(fifties, view, cell) and _find_telltales(fifties, view) == 0:
            return True
    return False


@compiled
def weigh_fifties(fifties: Fifties, scene: Scene, pause: int) -> bool:
    """Fill `half` and `wall` from every pair and square. True if it stops at a swap that is free to guess."""
    view = scene.seen
    for cell in range(view.size):
        fifties.half[cell] = fifties.wall[cell] = 0.0
    fifties.unavoidable = _find_chain(fifties, scene)
    if fifties.unavoidable:
        return True
    for cell in range(view.size):
        if view.shown[cell] != COVERED or scene.counter.sweep.work > pause:
            continue
        for shape in range(_SQUARE + 1):
            if not _take_shape(fifties, view, cell, shape):
                continue
            telltales = _find_telltales(fifties, view)
            if telltales == 0 and fifties.swap_size == 2 and _pair_is_impossible(fifties, scene, True):
                fifties.unavoidable = _pair_is_impossible(fifties, scene, False)
                return True
            if telltales < _TOLD_APART and _rough_chance(fifties, scene, telltales) > _WORTH_A_COUNT:
                _weigh_swap(fifties, scene, telltales)
    return False


@compiled
def _clear_swap(fifties: Fifties) -> None:
    for place in range(fifties.swap_size):
        fifties.side[fifties.swap[place]] = 0
    fifties.swap_size = 0


@compiled
def _add(fifties: Fifties, cell: int, side: int) -> None:
    fifties.swap[fifties.swap_size] = cell
    fifties.swap_size += 1
    fifties.side[cell] = side


@compiled
def _follow_chain(fifties: Fifties, view: View, start: int) -> bool:
    """Make the chain through `start` the swap. False if its sides differ in size, so that the total may tell."""
    _clear_swap(fifties)
    _add(fifties, start, 1)
    place = surplus = 0
    while place < fifties.swap_size:
        cell = fifties.swap[place]
        fifties.chained[cell] = True
        surplus += fifties.side[cell]
        place += 1
        for side in range(8):
            clue = view.neighbours[cell, side]
            if view.shown[clue] < COVERED and view.unknown[clue] == 2 and needs(view, clue) == 1:
                for other_side in range(8):
                    other = view.neighbours[clue, other_side]
                    if view.shown[other] == COVERED and fifties.side[other] == 0:
                        _add(fifties, other, -fifties.side[cell])
    return surplus == 0


@compiled
def _take_shape(fifties: Fifties, view: View, cell: int, shape: int) -> bool:
    """Make the swap a pair across, a pair down or a square, from its first cell. False if it is not worth a look."""
    right, below = cell + 1, cell + view.width
    across, down = shape != _DOWN, shape != _ACROSS
    if (across and right % view.width == 0) or (down and below >= view.size):
        return False
    last = cell + across + down * view.width
    if view.shown[last] != COVERED or (view.unknown[cell] == 8 and view.unknown[last] == 8):
        return False
    if across and down and (view.shown[right] != COVERED or view.shown[below] != COVERED):
        return False
    _clear_swap(fifties)
    _add(fifties, cell, 1)
    _add(fifties, last, 1 if across and down else -1)
    if across and down:
        _add(fifties, right, -1)
        _add(fifties, below, -1)
    return True


@compiled
def _find_telltales(fifties: Fifties, view: View) -> int:
    """List and count the swap's covered telltales. With an open one, the count is _TOLD_APART or more."""
    for place in range(fifties.swap_size):
        cell = fifties.swap[place]
        for side in range(8):
            fifties.balance[view.neighbours[cell, side]] += fifties.side[cell]
    covered = opened = 0
    for place in range(fifties.swap_size):
        for side in range(8):
            near = view.neighbours[fifties.swap[place], side]
            tells = (fifties.balance[near] != 0) & (fifties.side[near] == 0) & (near != OFF_GRID)
            fifties.balance[near] = 0
            fifties.telltales[covered] = near
            covered += tells & (view.shown[near] == COVERED)
            opened += tells & (view.shown[near] != COVERED) & (view.shown[near] != FLAG)
    return covered + opened * _TOLD_APART


@compiled
def _rough_chance(fifties: Fifties, scene: Scene, telltales: int) -> float:
    chance = 1.0
    for place in range(fifties.swap_size):
        chance = min(chance, scene.counter.mined[fifties.swap[place]])
    if fifties.swap_size > 2:
        chance *= chance
    for place in range(telltales):
        chance *= scene.counter.mined[fifties.telltales[place]]
    return chance


@compiled
def _pair_is_impossible(fifties: Fifties, scene: Scene, mined: bool) -> bool:
    suppose(scene, fifties.swap[0], mined)
    suppose(scene, fifties.swap[1], mined)
    return count_supposed(scene) == IMPOSSIBLE


@compiled
def _weigh_swap(fifties: Fifties, scene: Scene, telltales: int) -> None:
    for place in range(fifties.swap_size):
        suppose(scene, fifties.swap[place], fifties.side[fifties.swap[place]] > 0)
    for place in range(telltales):
        suppose(scene, fifties.telltales[place], True)
    if count_supposed(scene) == COUNTED:
        share = counted_share(scene)
        for place in range(fifties.swap_size):
            fifties.half[fifties.swap[place]] += share
        for place in range(telltales):
            fifties.wall[fifties.telltales[place]] += share
