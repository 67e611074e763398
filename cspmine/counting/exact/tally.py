"""The exact count of one component, by number of mines.

A count by number of mines is a polynomial, packed into one integer at `width` bits a coefficient, so that adding or
multiplying polynomials is a single operation. One pass up the joins counts the solutions inside each table. One pass
back down counts the ways to complete each row, which gives every box's share without a recount.
"""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import comb
from operator import rshift
from typing import NamedTuple

from cspmine.counting.exact.listing import listed_tables
from cspmine.counting.exact.order import Order, candidate_orders
from cspmine.counting.exact.sweep import swept
from cspmine.counting.exact.tables import Tables, pruned, tabulate, triples
from cspmine.counting.exact.work import Cost, Steps
from cspmine.model import count_sets
from cspmine.model.components import Component
from cspmine.model.count_sets import CountSet

_PAIRS_WORTH_A_NEW_ORDER = 150  # for each box: finding one more order costs about this much
_FEW_LINKS = 3000  # too few for pruning and tight packing to pay
_LINKS_A_STEP = 3 * 4096
_LONG_BITS = 30_000  # numbers this long are paid for even where they are few
_BITS_A_PAIR = 8000  # shifting and adding this many costs as much as meeting a pair of rows


class Tally(NamedTuple):
    """`ways[k]` solutions hold `fewest + k` mines, and `mined[box][k]` of them put one on a given cell of the box."""

    fewest: int
    ways: list[int]
    mined: list[list[int]]


@dataclass
class Counted:
    """A component's tables with their counts. If `width` is 0, the counts do not tell numbers of mines apart."""

    component: Component
    tables: Tables
    width: int
    known_mines: int = 0
    strides: list[int] = field(default_factory=list)  # for each box, the bits by which one mine shifts a count
    inside: list[list[int]] = field(default_factory=list)
    outside: dict[int, list[int]] = field(default_factory=dict)

    def unpack(self, packed: int) -> list[int]:
        """The coefficients, from `known_mines` mines up."""
        if not self.width:
            return [packed]
        return unpacked(packed, self.width)

    def support(self, packed: int) -> CountSet:
        """The mine counts that occur."""
        return sum([1 << mines for mines, ways in enumerate(self.unpack(packed), self.known_mines) if ways])

    @property
    def packed_ways(self) -> int:
        return sum(self.inside[-1])


def unpacked(packed: int, width: int) -> list[int]:
    """The digits of `packed` at `width` bits each, lowest first."""
    bits = packed.bit_length()
    if bits > _LONG_BITS and (half := bits // width // 2):  # or else each digit would copy the whole
        low = unpacked(packed & (1 << half * width) - 1, width)
        return low + [0] * (half - len(low)) + unpacked(packed >> half * width, width)
    mask = (1 << width) - 1
    return [packed >> shift & mask for shift in range(0, bits, width)]


def count_component(component: Component, by_mines: bool = True) -> Steps[Counted]:
    """Count the solutions. `complete` adds what each box's share needs."""
    if component.must_connect:
        tables = yield from listed_tables(component)
    else:
        tables = yield from tabulate(component, (yield from _best_order(component)))
    width = component.size + 1
    if sum(map(len, tables.links)) > _FEW_LINKS:
        tables = yield from pruned(tables)
        if by_mines:
            # Every row now leads to a solution, so no coefficient can pass the number of solutions.
            plain = yield from _count_inside(Counted(component, tables, 0))
            width = plain.packed_ways.bit_length() + 1
    return (yield from _count_inside(Counted(component, tables, width if by_mines else 0)))


def complete(counted: Counted, keep_all: bool = False) -> Steps[Counted]:
    """Fill `outside` for the boxes, or with `keep_all` for every table."""
    tables, inside, outside = counted.tables, counted.inside, counted.outside
    outside[len(inside) - 1] = [1] * len(inside[-1])
    is_long = counted.packed_ways.bit_length() > _LONG_BITS
    for number in reversed(range(len(tables.joins))):
        left, right, _ = tables.joins[number]
        table = len(tables.box_mines) + number
        above = outside[table] if keep_all else outside.pop(table)
        left_inside, right_inside = inside[left], inside[right]
        left_outside = outside[left] = [0] * len(left_inside)
        right_outside = outside[right] = [0] * len(right_inside)
        links = tables.links[number]
        for start in range(0, len(links), _LINKS_A_STEP):
            part = links[start : start + _LINKS_A_STEP]
            if is_long or len(links) > _FEW_LINKS // 10:
                yield Cost(_work(part, above, left_inside) + _work(part, above, right_inside))
            for left_row, right_row, row in triples(part):
                if ways := above[row]:
                    left_outside[left_row] += ways * right_inside[right_row]
                    right_outside[right_row] += ways * left_inside[left_row]
    return counted


def tally_component(component: Component, by_mines: bool = True) -> Steps[Tally]:
    work, thin = swept(component, by_mines)
    yield Cost(work)
    return _unpacked_tally(*thin) if thin else (yield from _tally_by_tables(component, by_mines))


def _unpacked_tally(width: int, ways: int, mined: list[int]) -> Tally:
    if not ways:
        return Tally(0, [], [])
    fewest = count_sets.fewest(ways) // width if width else 0
    skipped = fewest * width
    if not width or ways.bit_length() <= skipped + width:
        return Tally(fewest, [ways >> skipped], [[packed >> skipped] for packed in mined])
    mask, shifts = (1 << width) - 1, range(skipped, ways.bit_length(), width)
    whole, *boxes = [[packed >> shift & mask for shift in shifts] for packed in (ways, *mined)]
    return Tally(fewest, whole, boxes)


def _tally_by_tables(component: Component, by_mines: bool) -> Steps[Tally]:
    counted = yield from count_component(component, by_mines)
    if not counted.packed_ways:
        return Tally(0, [], [])
    yield from complete(counted)
    ways = counted.unpack(counted.packed_ways)
    skipped = next(count for count, found in enumerate(ways) if found)
    mined = []
    bits = counted.packed_ways.bit_length()
    for number, box in enumerate(component.boxes):
        if bits > _LONG_BITS:
            yield Cost(len(counted.outside[number]) * product_work(bits, len(box.variables)) + bits / 1000, bits / 7)
        others, stride, packed = len(box.variables) - 1, counted.strides[number], 0
        for mines, outside in zip(counted.tables.box_mines[number], counted.outside[number], strict=True):
            if mines:
                packed += comb(others, mines - 1) * outside << mines * stride
        mined.append(counted.unpack(packed >> skipped * counted.width))
    return Tally(counted.known_mines + skipped, ways[skipped:], mined)


def recount(counted: Counted, boxes: Mapping[int, list[int]]) -> Steps[int]:
    """The packed count with new values for the rows of a few boxes. It needs `complete` with `keep_all`.

    Only the joins that bring those boxes together are done again.
    """
    tables = counted.tables
    changed = dict(boxes)
    queue = sorted(tables.joined_by[box] for box in changed) if len(changed) > 1 else []
    while len(changed) > 1:
        number = heapq.heappop(queue)
        left, right, _ = tables.joins[number]
        if left in changed or right in changed:
            table = len(tables.box_mines) + number
            values = [changed.pop(part) if part in changed else counted.inside[part] for part in (left, right)]
            changed[table] = yield from _joined(tables, number, *values)
            if len(changed) > 1:
                heapq.heappush(queue, tables.joined_by[table])
    ((table, rows),) = changed.items()
    yield Cost(len(rows) + 10 * len(boxes))
    return sum([inside * outside for inside, outside in zip(rows, counted.outside[table], strict=True)])


def _best_order(component: Component) -> Steps[Order]:
    price = _PAIRS_WORTH_A_NEW_ORDER * len(component.boxes)
    orders = candidate_orders(component)
    best = next(orders)
    tried = 1
    while best.pairs > price * tried and (order := next(orders, None)):
        best = min(best, order, key=lambda order: order.pairs)
        tried += 1
        yield Cost(price, ahead=best.pairs if tried >= 4 else 0.0)
    return best


def _count_inside(counted: Counted) -> Steps[Counted]:
    component, tables = counted.component, counted.tables
    counted.strides = [counted.width] * len(component.boxes)
    if counted.width:
        # Constraints that share no box hold a known number of mines. Leaving those out keeps the polynomials short.
        for constraint, boxes in zip(component.constraints, component.boxes_of_constraints(), strict=True):
            if constraint.low == constraint.high and all([counted.strides[box] for box in boxes]):
                counted.known_mines += constraint.low
                for box in boxes:
                    counted.strides[box] = 0
    for (cells, _), counts, stride in zip(component.boxes, tables.box_mines, counted.strides, strict=True):
        if (bits := len(cells) + counts.stop * stride) * len(counts) > _LONG_BITS:
            yield Cost(len(counts) * (product_work(len(cells), len(cells)) * 10 + bits / 5000), len(counts) * bits / 14)
        counted.inside.append([comb(len(cells), mines) << mines * stride for mines in counts])
    for number, (left, right, _) in enumerate(tables.joins):
        rows = yield from _joined(tables, number, counted.inside[left], counted.inside[right])
        counted.inside.append(rows)
    return counted


def _joined(tables: Tables, number: int, left: list[int], right: list[int]) -> Steps[list[int]]:
    rows = [0] * tables.rows[len(tables.box_mines) + number]
    links = tables.links[number]
    if links and left[-1].bit_length() + right[-1].bit_length() > _LONG_BITS:
        return (yield from _joined_long(rows, links, left, right))
    large = len(links) > _FEW_LINKS // 10
    if large:
        yield Cost(0, len(rows) * (40 + (_typical_bits(left) + _typical_bits(right)) / 7))
    for start in range(0, len(links), _LINKS_A_STEP):
        part = links[start : start + _LINKS_A_STEP]
        if large:
            yield Cost(_work(part, left, right))
        for left_row, right_row, row in triples(part):
            rows[row] += left[left_row] * right[right_row]
    return rows


def _joined_long(rows: list[int], links: Sequence[int], left: list[int], right: list[int]) -> Steps[list[int]]:
    """A long count is mostly the zeros of its missing low terms, and shifting those is far cheaper than multiplying."""
    bits = _typical_bits(left) + _typical_bits(right)
    yield Cost((len(left) + len(right)) * bits / _BITS_A_PAIR, len(rows) * (40 + bits / 7))
    left_zeros, right_zeros = ([(ways & -ways or 1).bit_length() - 1 for ways in side] for side in (left, right))
    left, right = list(map(rshift, left, left_zeros)), list(map(rshift, right, right_zeros))
    for start in range(0, len(links), _LINKS_A_STEP // 16):
        part = links[start : start + _LINKS_A_STEP // 16]
        yield Cost(_work(part, left, right) + len(part) / 3 * bits / _BITS_A_PAIR)
        for left_row, right_row, row in triples(part):
            rows[row] += left[left_row] * right[right_row] << left_zeros[left_row] + right_zeros[right_row]
    return rows


def _typical_bits(values: list[int]) -> int:
    return max(value.bit_length() for value in values[:: len(values) // 3 + 1])


def _work(links: Sequence[int], first: list[int], second: list[int]) -> float:
    return len(links) / 3 * product_work(_typical_bits(first), _typical_bits(second))


def product_work(first_bits: int, second_bits: int) -> float:
    """What it costs to multiply two integers and add up the result, in pairs of rows met."""
    return 0.3 + (first_bits + 60) * (second_bits + 60) / 400_000
