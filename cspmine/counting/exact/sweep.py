"""The count of a thin component, as nearly all those of real play are. Laying out tables would cost more than counting.

Boxes are filled one at a time. A state is one integer, with a field for the mines that each clue still lacks.
"""

from functools import cache
from math import comb

from cspmine.counting.exact.order import sweep_order
from cspmine.model.components import Component
from cspmine.model.model import are_ranges

_MOST_CELLS = 100
_MOST_STATES = 30
_FIELD_BITS = 5
_GUARD = 16  # a field's top bit, which a subtraction clears if it takes too much


def swept(component: Component, by_mines: bool) -> tuple[int, tuple[int, int, list[int]] | None]:
    """The work done and, if the component is thin, its count.

    That is the bits a coefficient, the packed count, and for each box the packed count with a mine on one of its cells.
    """
    if not are_ranges(component.constraints):
        return 0, None
    guards = lacking = room = 0
    for _, cells, low, high in reversed(component.constraints):
        if not 0 <= low == high <= len(cells) < _GUARD:
            return 0, None
        guards = guards << _FIELD_BITS | _GUARD
        lacking = lacking << _FIELD_BITS | low
        room = room << _FIELD_BITS | len(cells)
    if (size := component.size) > _MOST_CELLS:
        return 0, None
    width = size + 1 if by_mines else 0
    room += 2 * guards
    units = [1 << number * _FIELD_BITS for number in range(len(component.constraints))].__getitem__
    inside = {guards + lacking: 1}
    layers, work = [], 0
    for box in sweep_order(component):
        cells, numbers = component.boxes[box]
        unit = sum(map(units, numbers))
        room -= unit * len(cells)
        made: dict[int, int] = {}
        links = []
        for mines, weight, mined_weight in _fillings(len(cells), width)[: component.constraints[numbers[0]].high + 1]:
            taken = mines * unit
            for state in inside:
                if (after := state - taken) & room - after & guards == guards:
                    made[after] = made.get(after, 0) + inside[state] * weight
                    links.append((state, after, weight, mined_weight))
        work += 4 + len(inside) + len(links)
        if len(made) > _MOST_STATES:
            return work, None
        layers.append((box, inside, links))
        inside = made

    mined = [0] * len(layers)
    outside = dict.fromkeys(inside, 1)
    for box, before, links in reversed(layers):
        made = {}
        for state, after, weight, mined_weight in links:
            if after in outside:
                made[state] = made.get(state, 0) + outside[after] * weight
                if mined_weight:
                    mined[box] += before[state] * outside[after] * mined_weight
        outside = made
    return work, (width, sum(inside.values()), mined)


@cache
def _fillings(cells: int, width: int) -> list[tuple[int, int, int]]:
    """Each number of mines for a box, the packed ways to place them, and those that put one on a given cell."""
    return [
        (mines, comb(cells, mines) << mines * width, mines and comb(cells - 1, mines - 1) << mines * width)
        for mines in range(cells + 1)
    ]
