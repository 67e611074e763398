"""The order in which a component's tables are joined, and a forecast of what that order will cost.

There is a table for each box, and each join makes one more. A table has a row for each way to share out mines among
the constraints that it holds only in part, so a good order keeps few constraints open at a time.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cspmine.base.randomness import RandomSource
from cspmine.model.components import Component
from cspmine.model.shaped import Table

Held = dict[int, int]
"""For each constraint that a table holds in part, how many of its cells are inside."""

FEW_BOXES = 14  # any order will do
_LARGEST_FORECAST = 1e100  # keeps the arithmetic finite


class Join(NamedTuple):
    left: int
    right: int
    closed: list[int]  # the constraints that this join completes


class Order:
    """Tables are numbered boxes first, then joins. `pairs` forecasts how many pairs of rows the joins will meet."""

    def __init__(self, component: Component, forecast: bool = True) -> None:
        self.needs = [constraint.low for constraint in component.constraints]
        self.limits = [constraint.high for constraint in component.constraints]
        self.sizes = [len(constraint.variables) for constraint in component.constraints]
        self.has_ranges = self.needs != self.limits
        if self.has_ranges:
            self.needs = [max(need, 0) for need in self.needs]
            self.limits = list(map(min, self.limits, self.sizes))
        self.held: list[Held] = [
            {number: len(box.variables) for number in box.constraints if len(box.variables) < self.sizes[number]}
            for box in component.boxes
        ]
        self.joins: list[Join] = []
        self.pairs = 0.0
        self.rows: list[float] = []
        if forecast:
            self._choices = list(map(_choices, self.needs, self.limits, self.sizes))
            for number, constraint in enumerate(component.constraints):
                if isinstance(constraint, Table):
                    self._choices[number] = _choices_of_table(self.sizes[number])
            leaves = zip(component.boxes, self.held, strict=True)
            self.rows = [min(len(box.variables) + 1.0, self.most_rows(held)) for box, held in leaves]

    def join(self, left: int, right: int) -> int:
        held, closed = self.merged(self.held[left], self.held[right])
        if self.rows:
            matches = 1.0
            for number in closed:
                if self.needs[number] == self.limits[number]:
                    matches *= self._choices[number][self.held[left][number]]
            pairs = max(self.rows[left] * self.rows[right] / min(matches, _LARGEST_FORECAST), 1.0)
            self.pairs += pairs
            self.rows.append(min(pairs, self.most_rows(held)))
        self.joins.append(Join(left, right, closed))
        self.held.append(held)
        return len(self.held) - 1

    def merged(self, first: Held, second: Held) -> tuple[Held, list[int]]:
        held = dict(first)
        closed = []
        for number, cells in second.items():
            cells += held.get(number, 0)
            if cells == self.sizes[number]:
                del held[number]
                closed.append(number)
            else:
                held[number] = cells
        return held, closed

    def most_rows(self, held: Held) -> float:
        rows, choices = 1.0, self._choices
        for number, cells in held.items():
            rows *= choices[number][cells]
        return min(rows, _LARGEST_FORECAST)


@lru_cache(maxsize=256)
def _choices(need: int, limit: int, size: int) -> list[float]:
    """For each number of a constraint's cells that a table may hold, the mine counts among them that it tells apart."""
    alike = [max(min(limit - size + cells, cells) - need, 0) for cells in range(size + 1)]
    return [
        min(limit, cells, size - need, size - cells + limit - need) + 1.0 - alike[cells] for cells in range(size + 1)
    ]


def _choices_of_table(size: int) -> list[float]:
    """Only a guess, since it depends on which of its cells are held."""
    return [min(2**cells, 2 ** (size - cells) + 1, size) if cells < size else 1.0 for cells in range(size + 1)]


def candidate_orders(component: Component) -> Iterator[Order]:
    """Orders to choose from, the quickest to find first. The caller stops when one is good enough."""
    boxes = range(len(component.boxes))
    if len(boxes) <= FEW_BOXES:
        yield _sweep(Order(component, forecast=False), boxes)
        return
    yield _sweep(Order(component), _along_the_frontier(component))
    yield _elimination(component, None)
    # Regular patterns defeat greedy choices, and are best read line by line.
    yield _sweep(Order(component), sorted(boxes, key=lambda box: component.boxes[box].variables))
    for attempt in range(12):
        yield _elimination(component, RandomSource("order", index=attempt))


def sweep_order(component: Component) -> Iterable[int]:
    return range(len(component.boxes)) if len(component.boxes) <= FEW_BOXES else _along_the_frontier(component)


def _sweep(order: Order, boxes: Iterable[int]) -> Order:
    table, *rest = boxes
    for box in rest:
        table = order.join(table, box)
    return order


def _along_the_frontier(component: Component) -> Iterator[int]:
    """The boxes, always finishing the open constraint that lacks the fewest."""
    lacking = component.boxes_of_constraints()
    queue = [(0, 0)]
    while queue:
        for box in tuple(lacking[heapq.heappop(queue)[1]]):
            yield box
            for number in component.boxes[box].constraints:
                lacking[number].remove(box)
                heapq.heappush(queue, (len(lacking[number]), number))


def _elimination(component: Component, source: RandomSource | None) -> Order:
    """Again and again, join the tables of the constraint that leaves the smallest table. `source` varies the choice."""
    order = Order(component)
    tables = {number: set(boxes) for number, boxes in enumerate(component.boxes_of_constraints()) if len(boxes) > 1}
    jitter = {number: source.below(1000) / 1000 if source else 0.0 for number in tables}

    def score(number: int) -> float:
        first, *others = tables[number]
        held = order.held[first].copy()  # a constraint that it comes to hold whole has one choice, and may stay
        for table in others:
            for other, cells in order.held[table].items():
                held[other] = held.get(other, 0) + cells
        largest = max(map(order.rows.__getitem__, tables[number]))
        return math.log(order.most_rows(held)) - 0.5 * math.log(largest) + jitter[number]

    scores = {number: score(number) for number in tables}
    queue = sorted((value, number) for number, value in scores.items())
    while queue:
        value, number = heapq.heappop(queue)
        if number not in tables or scores[number] != value:
            continue
        parts = sorted(tables[number], key=lambda table: (order.rows[table], table))
        joined = len(_sweep(order, parts).held) - 1
        for join in order.joins[1 - len(parts) :]:
            for closed in join.closed:
                del tables[closed]
        for other in order.held[joined]:
            tables[other] = tables[other].difference(parts) | {joined}
            scores[other] = score(other)
            heapq.heappush(queue, (scores[other], other))
    return order
