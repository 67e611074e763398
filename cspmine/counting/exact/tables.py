"""Which rows of two tables make which row of their join.

A row is one integer, with a field for each open constraint that says how many of its mines lie inside the table.
Adding two rows adds every field at once, and a spare top bit in each field tests every bound at once.
A constraint with a range is met once no filling of its other cells can break it, and such rows are made one.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from itertools import chain
from typing import NamedTuple

from cspmine.counting.exact.order import Join, Order
from cspmine.counting.exact.table_fields import TableFields
from cspmine.counting.exact.work import Cost, Steps
from cspmine.model.components import Component
from cspmine.model.model import are_ranges

BYTES_A_PAIR = 30
_PAIRS_A_STEP = 50_000
_WORK_A_JOIN = 15
_WORK_A_TABLE_ROW = 8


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
    needs, limits, sizes = order.needs, order.limits, order.sizes
    guard = 1 << max(limits).bit_length()  # above any sum, so two parts of one add up to less than twice this
    shifts = _field_shifts(order, guard.bit_length())
    fields = None
    if not are_ranges(component.constraints):
        fields = TableFields(component, max(shifts.values(), default=0) + 2 * guard.bit_length())
    box_mines = []
    keys: list[Sequence[int]] = []
    for box, held in zip(component.boxes, order.held, strict=False):
        fewest, most = 0, len(box.variables)
        for number in box.constraints:
            fewest = max(fewest, needs[number] - sizes[number] + len(box.variables))
            most = min(most, limits[number])
        box_mines.append(range(fewest, most + 1))
        unit = sum([1 << shifts[number] for number in held]) + (fields.units[len(keys)] if fields else 0)
        keys.append([mines * unit for mines in box_mines[-1]])
    tables = Tables(order.joins, box_mines, [], [len(rows) for rows in keys], {})
    unpaid = 0
    for join in order.joins:
        closed_mask, closed_needs, guards, to_overflow, to_suffice = _bounds(order, join, len(keys), shifts, guard)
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
                    yield Cost(unpaid, unpaid * BYTES_A_PAIR)
                    unpaid = 0
                for right_row, right_key in matching:
                    key = left_key + right_key
                    if not (key + to_overflow) & guards and (key + to_suffice) & guards == guards:
                        links.extend((left_row, right_row, made.setdefault(key, len(made))))
        if order.has_ranges:
            made = _merge_rows(made, links, _met_ranges(order, join, len(keys), shifts, guard))
        if fields:
            unpaid += _WORK_A_TABLE_ROW * len(made)
            made, links = _fitting_rows(made, links, fields.after(join))
        keys[join.left] = keys[join.right] = ()
        keys.append(list(made))
        tables.joined_by[join.left] = tables.joined_by[join.right] = len(tables.links)
        tables.links.append(links)
        tables.rows.append(len(made))
    yield Cost(unpaid, unpaid * BYTES_A_PAIR)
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


def _field_shifts(order: Order, bits: int) -> dict[int, int]:
    """Where each constraint's field lies. Constraints that are never open together share one, to keep rows short."""
    if len(order.needs) * bits <= 60:
        return {number: number * bits for number in range(len(order.needs))}
    shifts: dict[int, int] = {}
    for join, held in zip(reversed(order.joins), reversed(order.held), strict=False):
        taken = {shifts[number] for number in held}
        shift = 0
        for number in join.closed:
            while shift in taken:
                shift += bits
            shifts[number] = shift
            taken.add(shift)
    return shifts


def _bounds(order: Order, join: Join, table: int, shifts: dict[int, int], guard: int) -> tuple[int, int, int, int, int]:
    """An exact constraint that closes picks each row's partners. Any other that the right table holds is tested."""
    closed_mask = closed_needs = guards = to_overflow = to_suffice = 0
    held = order.held[table]
    for number in order.held[join.right]:
        need, limit, shift = order.needs[number], order.limits[number], shifts[number]
        if need == limit and number not in held:
            closed_mask += guard - 1 << shift
            closed_needs += need << shift
        else:
            outside = order.sizes[number] - held[number] if number in held else 0
            guards += guard << shift
            to_overflow += guard - 1 - limit << shift
            to_suffice += guard - max(need - outside, 0) << shift
    return closed_mask, closed_needs, guards, to_overflow, to_suffice


def _met_ranges(order: Order, join: Join, table: int, shifts: dict[int, int], guard: int) -> Callable[[int], int]:
    """What rewrites a row so that each range that is met holds just its need, or nothing once it is closed."""
    guards = to_suffice = to_exceed = needs = 0
    held, bits = order.held[table], guard.bit_length() - 1
    for number in [*held, *join.closed]:
        need, shift = order.needs[number], shifts[number]
        most = order.limits[number] - (order.sizes[number] - held[number] if number in held else 0)
        if need < most:
            guards += guard << shift
            to_suffice += guard - need << shift
            to_exceed += guard - 1 - most << shift
            needs += need * (number in held) << shift

    def rewritten(key: int) -> int:
        met = (key + to_suffice) & ~(key + to_exceed) & guards
        fields = met - (met >> bits)
        return key & ~fields | needs & fields

    return rewritten


def _merge_rows(made: dict[int, int], links: MutableSequence[int], rewritten: Callable[[int], int]) -> dict[int, int]:
    merged: dict[int, int] = {}
    rows = [merged.setdefault(rewritten(key), len(merged)) for key in made]
    links[2::3] = array("I", [rows[row] for row in links[2::3]])
    return merged


def _fitting_rows(
    made: dict[int, int], links: Sequence[int], rewritten: Callable[[int], int | None]
) -> tuple[dict[int, int], "array[int]"]:
    merged: dict[int, int] = {}
    rows = [-1 if key is None else merged.setdefault(key, len(merged)) for key in map(rewritten, made)]
    kept = [(left, right, rows[row]) for left, right, row in triples(links) if rows[row] >= 0]
    return merged, array("I", chain.from_iterable(kept))
