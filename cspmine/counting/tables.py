"""Which rows of two tables make which row of their join.

A row is one integer, with a field for each open constraint that says how many of its mines lie inside the table.
Adding two rows adds every field at once, and a spare top bit in each field tests every bound at once.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cspmine.counting.order import Join, Order
from cspmine.counting.work import Cost, Steps
from cspmine.model.components import Component

_FIELD_BITS = 5
_GUARD = 16  # above any clue, and the sum of two parts of a clue stays below twice this
_BYTES_A_PAIR = 30
_PAIRS_A_STEP = 50_000
_WORK_A_JOIN = 15


class Tables(NamedTuple):
    """`links[j]` holds a left row, a right row and the row they make, over and over, for join j."""

    joins: list[Join]
    box_mines: list[range]  # the mine count that each row of a box's table stands for
    links: list[Sequence[int]]
    rows: list[int]
    joined_by: dict[int, int]  # the join that takes in each table


def triples(links: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    stream = iter(links)
    return zip(stream, stream, stream, strict=False)


def tabulate(component: Component, order: Order) -> Steps[Tables]:
    shifts = _field_shifts(order)
    needs, sizes = order.needs, order.sizes
    box_mines = []
    keys: list[Sequence[int]] = []
    for box, held in zip(component.boxes, order.held, strict=False):
        fewest, most = 0, len(box.variables)
        for number in box.constraints:
            fewest = max(fewest, needs[number] - sizes[number] + len(box.variables))
            most = min(most, needs[number])
        box_mines.append(range(fewest, most + 1))
        unit = sum([1 << shifts[number] for number in held])
        keys.append([mines * unit for mines in box_mines[-1]])
    tables = Tables(order.joins, box_mines, [], [len(rows) for rows in keys], {})
    unpaid = 0
    for join in order.joins:
        closed_mask, closed_needs, guards, to_overflow, to_suffice = _bounds(order, join, len(keys), shifts)
        partners = defaultdict(list)
        for right_row, key in enumerate(keys[join.right]):
            partners[closed_needs - (key & closed_mask)].append((right_row, key - closed_needs))
        made: dict[int, int] = {}
        links = array("I")
        unpaid += _WORK_A_JOIN + len(keys[join.left]) + len(keys[join.right])
        for left_row, left_key in enumerate(keys[join.left]):
            matching = partners.get(left_key & closed_mask)
            if matching:
                unpaid += len(matching)
                if unpaid > _PAIRS_A_STEP:
                    yield Cost(unpaid, unpaid * _BYTES_A_PAIR)
                    unpaid = 0
                for right_row, right_key in matching:
                    key = left_key + right_key
                    if not (key + to_overflow) & guards and (key + to_suffice) & guards == guards:
                        links.extend((left_row, right_row, made.setdefault(key, len(made))))
        keys[join.left] = keys[join.right] = ()
        keys.append(list(made))
        tables.joined_by[join.left] = tables.joined_by[join.right] = len(tables.links)
        tables.links.append(links)
        tables.rows.append(len(made))
    yield Cost(unpaid, unpaid * _BYTES_A_PAIR)
    return tables


def pruned(tables: Tables) -> Steps[Tables]:
    """The same tables without the links that lead to no solution, which are most of them on a wide component."""
    import numpy as np  # only wide components come here, and NumPy is slow to import

    live = [np.zeros(rows, bool) for rows in tables.rows]
    live[-1][:] = True
    boxes = len(tables.box_mines)
    kept: list[Sequence[int]] = []
    for table in reversed(range(boxes, len(live))):
        join = tables.joins[table - boxes]
        links = np.asarray(tables.links[table - boxes], np.uint32).reshape(-1, 3)
        yield Cost(len(links) / 10)
        links = links[live[table][links[:, 2]]]
        for column, source in enumerate((join.left, join.right, table)):
            live[source][links[:, column]] = True
            if source >= boxes:
                links[:, column] = (np.cumsum(live[source]) - 1)[links[:, column]]
        kept.append(array("I", links.tobytes()))
    rows = tables.rows[:boxes] + [int(alive.sum()) for alive in live[boxes:]]
    return tables._replace(links=kept[::-1], rows=rows)


def _field_shifts(order: Order) -> dict[int, int]:
    """Where each constraint's field lies. Constraints that are never open together share one, to keep rows short."""
    if len(order.needs) * _FIELD_BITS <= 60:
        return {number: number * _FIELD_BITS for number in range(len(order.needs))}
    shifts: dict[int, int] = {}
    for join, held in zip(reversed(order.joins), reversed(order.held), strict=False):
        taken = {shifts[number] for number in held}
        shift = 0
        for number in join.closed:
            while shift in taken:
                shift += _FIELD_BITS
            shifts[number] = shift
            taken.add(shift)
    return shifts


def _bounds(order: Order, join: Join, table: int, shifts: dict[int, int]) -> tuple[int, int, int, int, int]:
    closed_mask = closed_needs = guards = to_overflow = to_suffice = 0
    for number in join.closed:
        closed_mask += _GUARD - 1 << shifts[number]
        closed_needs += order.needs[number] << shifts[number]
    held = order.held[table]
    for number in order.held[join.right]:
        if number in held:
            need, shift = order.needs[number], shifts[number]
            fewest = max(need - (order.sizes[number] - held[number]), 0)
            guards += _GUARD << shift
            to_overflow += _GUARD - 1 - need << shift
            to_suffice += _GUARD - fewest << shift
    return closed_mask, closed_needs, guards, to_overflow, to_suffice
