"""Moving mines so that a stalled solve can go on.

Seeds depend on every rule and draw here, so a better repair belongs in a new generator version. Each choice is drawn
from cells listed in reading order, and rests only on the layout and on the position where logic stalled.
"""

import numpy as np

from cspmine.kernel.codes import COVERED, FLAG
from cspmine.kernel.compiling import compiled
from cspmine.kernel.dealing.layout import MINED, Layout, add_mine, remove_mine
from cspmine.kernel.dealing.randomness import below
from cspmine.kernel.rules import touches
from cspmine.kernel.structs import CELLS, Ints, Struct, array
from cspmine.kernel.view import View, drop_finished_clues, mark_safe, needs, show, unsettle

GO_ON, REPLAY, GIVE_UP = range(3)
"""What may follow a repair, from best to worst."""

_NO_CELL = -1
_CLUES_A_REPAIR = 100  # a long frontier is repaired in several places at once, or large boards would take ages
_SHORT_FRONTIER = 16  # filling a frontier of so few clues tends to wall the solve in
_BLIND_DRAWS = 16

# Prices of a repair. Only one of them is odd, so the cheapest repairs all fill or all empty.
_A_MOVE = 2
_AGAINST_THE_STEER = 1
_A_NEW_ZERO = 4  # zeros open themselves, and so make dull boards

_INTERIOR, _FRONTIER, _SETTLED, _UNFIT = range(4)


class Repair(Struct):
    sites: Ints = array(np.uint16, CELLS)
    site_count: int
    fills: bool  # the sites are to be filled with mines, not emptied
    partners: Ints = array(np.uint16, CELLS)


@compiled
def repair_stall(repair: Repair, layout: Layout, view: View) -> int:
    """Fill or empty the covered cells of some clue, trading mines with other cells so that the total holds."""
    drop_finished_clues(view)
    if view.clue_count == 0:
        return _breach_wall(repair, layout, view)
    _list_cheapest_sites(repair, layout, view)
    outcome = GO_ON
    for _ in range(1 + view.clue_count // _CLUES_A_REPAIR):
        clue = repair.sites[below(layout.stream, repair.site_count)]
        outcome = max(outcome, _settle_site(repair, layout, view, clue, repair.fills))
    _refresh_clues(layout, view)
    return outcome


@compiled
def _list_cheapest_sites(repair: Repair, layout: Layout, view: View) -> None:
    # Steering the covered cells towards the mean density stops mines from being swept into the last corner solved.
    crowded = view.mines_left * layout.candidate_count > layout.mines * view.covered
    steer_to_fill = crowded and view.clue_count > _SHORT_FRONTIER
    cheapest = CELLS
    for place in range(view.clue_count):
        clue = view.clues[place]
        to_fill = _A_MOVE * (view.unknown[clue] - needs(view, clue)) + _AGAINST_THE_STEER * (not steer_to_fill)
        to_empty = _A_MOVE * needs(view, clue) + _AGAINST_THE_STEER * steer_to_fill
        if to_empty <= cheapest and _has_lone_mine(layout, view, clue):
            to_empty += _A_NEW_ZERO
        price = min(to_fill, to_empty)
        if price < cheapest:
            cheapest, repair.site_count, repair.fills = price, 0, to_fill < to_empty
        if price == cheapest:
            _insert_site(repair, clue)


@compiled
def _insert_site(repair: Repair, cell: int) -> None:
    """Keep the sites in reading order, whatever the order of the view's clues."""
    place = repair.site_count
    while place > 0 and repair.sites[place - 1] > cell:
        repair.sites[place] = repair.sites[place - 1]
        place -= 1
    repair.sites[place] = cell
    repair.site_count += 1


@compiled
def _has_lone_mine(layout: Layout, view: View, clue: int) -> bool:
    """Whether taking away one of the clue's covered mines would leave a zero."""
    lone = False
    for side in range(view.sides):
        cell = view.neighbours[clue, side]
        if view.shown[cell] == COVERED and layout.numbers[cell] >= MINED:
            lone |= layout.numbers[cell] == MINED
            for other_side in range(view.degree[cell]):
                lone |= layout.numbers[view.neighbours[cell, other_side]] == 1
    return lone


@compiled
def _settle_site(repair: Repair, layout: Layout, view: View, clue: int, fill: bool) -> int:
    outcome = GO_ON
    for side in range(view.sides):
        cell = view.neighbours[clue, side]
        if view.shown[cell] == COVERED and (layout.numbers[cell] >= MINED) != fill:
            partner = _draw_partner(repair, layout, view, clue, fill)
            if partner == _NO_CELL:
                return GIVE_UP
            if view.shown[partner] != COVERED:
                outcome = REPLAY
            _flip(layout, view, cell)
            _flip(layout, view, partner)
    return outcome


@compiled
def _draw_partner(repair: Repair, layout: Layout, view: View, site: int, mined: bool) -> int:
    """A mine to take, or a safe cell to put one in, drawn evenly from those that disturb the solve least."""
    for _ in range(_BLIND_DRAWS):
        cell = below(layout.stream, view.size)
        if _disturbance(layout, view, cell, site, mined) == _INTERIOR:
            return cell
    partners, least = 0, _SETTLED
    for cell in range(view.size):
        disturbance = _disturbance(layout, view, cell, site, mined)
        if disturbance < least:
            partners, least = 0, disturbance
        if disturbance == least:
            repair.partners[partners] = cell
            partners += 1
    return int(repair.partners[below(layout.stream, partners)]) if partners > 0 else _NO_CELL


@compiled
def _disturbance(layout: Layout, view: View, cell: int, site: int, mined: bool) -> int:
    if (layout.numbers[cell] >= MINED) != mined or cell == site:
        return _UNFIT
    if view.shown[cell] != COVERED:
        return _UNFIT if cell == layout.start or touches(view, layout.start, cell) else _SETTLED
    if not _touches_open_cell(view, cell):
        return _INTERIOR
    return _UNFIT if touches(view, site, cell) else _FRONTIER


@compiled
def _touches_open_cell(view: View, cell: int) -> bool:
    return bool(view.unknown[cell] + view.flagged[cell] < view.degree[cell])


@compiled
def _breach_wall(repair: Repair, layout: Layout, view: View) -> int:
    """Proved mines wall off all that is left: move one of them behind the wall, and open its cell."""
    repair.site_count = 0
    for cell in range(view.size):
        if view.shown[cell] == FLAG and view.unknown[cell] > 0 and _touches_open_cell(view, cell):
            _insert_site(repair, cell)
    if repair.site_count == 0:
        return GIVE_UP
    gap = repair.sites[below(layout.stream, repair.site_count)]
    _flip(layout, view, _draw_partner(repair, layout, view, gap, False))
    _flip(layout, view, gap)
    for side in range(view.sides):
        near = view.neighbours[gap, side]
        view.shown[near] -= view.shown[near] < COVERED
    unsettle(view, gap)
    mark_safe(view, gap)
    return GO_ON


@compiled
def _flip(layout: Layout, view: View, cell: int) -> None:
    if layout.numbers[cell] >= MINED:
        remove_mine(layout, view, cell)
    else:
        add_mine(layout, view, cell)


@compiled
def _refresh_clues(layout: Layout, view: View) -> None:
    """Show the new numbers. `show` lists each clue again, in the place that it had."""
    clues, view.clue_count = view.clue_count, 0
    for place in range(clues):
        show(view, view.clues[place], layout.numbers[view.clues[place]] % MINED)
