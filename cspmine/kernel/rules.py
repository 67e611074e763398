"""The `count` and `subset` rules. Neither uses the mine total."""

from cspmine.kernel.codes import COVERED, MOST_SIDES
from cspmine.kernel.compiling import compiled
from cspmine.kernel.view import View, drop_finished_clues, mark_mined, mark_safe, needs


@compiled
def apply_count(view: View) -> None:
    """Finish every clue that needs none of its covered cells or all of them, until there is no such clue."""
    while view.ripe_count > 0:
        view.ripe_count -= 1
        clue = view.ripe[view.ripe_count]
        if view.unknown[clue] > 0:
            finish_clue(view, clue)


@compiled
def finish_clue(view: View, clue: int) -> None:
    """Mark the covered cells of a clue that needs none of them or all of them."""
    safe = needs(view, clue) == 0
    for side in range(view.sides):
        cell = view.neighbours[clue, side]
        if view.shown[cell] == COVERED:
            if safe:
                mark_safe(view, cell)
            else:
                mark_mined(view, cell)


@compiled
def apply_subset(view: View) -> bool:
    """One round: where a clue's cells lie inside another's, the rest hold the difference. True if any was settled."""
    drop_finished_clues(view)
    for place in range(view.clue_count):
        inner = view.clues[place]
        shared = _first_covered(view, inner)
        for side in range(view.sides):
            outer = view.neighbours[shared, side]
            rest = view.unknown[outer] - view.unknown[inner]
            mines = needs(view, outer) - needs(view, inner)
            promising = (view.shown[outer] < COVERED) & (rest > 0) & ((mines == 0) | (mines == rest))
            if promising and _lies_inside(view, inner, outer):
                note_outside(view, outer, inner, mines > 0)
    return apply_findings(view)


@compiled
def note_outside(view: View, clue: int, other: int, mined: bool) -> None:
    """Note for `apply_findings` the covered cells that touch `clue` but not `other`."""
    for side in range(view.sides):
        cell = view.neighbours[clue, side]
        if view.shown[cell] == COVERED and not view.is_found[cell] and not touches(view, other, cell):
            view.is_found[cell] = True
            view.findings[view.finding_count] = -1 - cell if mined else cell
            view.finding_count += 1


@compiled
def apply_findings(view: View) -> bool:
    """Mark a round's findings together, so that the order of the scan cannot matter."""
    found = view.finding_count
    for place in range(found):
        finding = view.findings[place]
        if finding >= 0:
            mark_safe(view, finding)
        else:
            mark_mined(view, ~finding)
        view.is_found[max(finding, ~finding)] = False
    view.finding_count = 0
    return found > 0


@compiled
def touches(view: View, cell: int, other: int) -> bool:
    found = False
    for side in range(MOST_SIDES):
        found |= view.neighbours[cell, side] == other
    return found


@compiled
def _first_covered(view: View, clue: int) -> int:
    side = 0
    while view.shown[view.neighbours[clue, side]] != COVERED:
        side += 1
    return int(view.neighbours[clue, side])


@compiled
def _lies_inside(view: View, inner: int, outer: int) -> bool:
    for side in range(view.sides):
        cell = view.neighbours[inner, side]
        if view.shown[cell] == COVERED and not touches(view, outer, cell):
            return False
    return True
