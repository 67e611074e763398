"""Exactly uniform draws, down the tables of a count.

The solutions of the frontier are numbered. Those of a join come in runs, one for each pair of rows and each way to
share the mines between them, and a number within a run is a number for each side. So one draw picks a solution.
"""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations
from math import comb, gcd, perm
from typing import Any, NamedTuple

from cspmine.base.randomness import RandomSource
from cspmine.counting.exact.kept import KeptCount, KeptPart
from cspmine.counting.exact.total import Product

_MOST_LISTED = 70  # the ways to fill any box of a board
_FEW_LINKS = 16  # of a row; among more, a link is picked first, and only its runs are listed
_MOST_REMEMBERED = 300_000  # runs
_PICKS_A_DRAW = 48  # cells picked with one random number

Node = tuple[Any, ...]
"""Some numbered solutions: the method that lays them out, and its arguments."""

Run = tuple[Node, int, Node, int]
"""Any of so many solutions of one node, with any of so many of another."""


class _Runs(NamedTuple):
    starts: list[int]
    runs: list[Run]


class _Choices:
    """The ways to choose some cells of a box that is too large to list them."""

    def __init__(self, cells: Sequence[Any], mines: int) -> None:
        self._cells = cells
        self._mines = mines

    def __getitem__(self, number: int) -> list[Any]:
        chosen, mines, ways = [], self._mines, comb(len(self._cells), self._mines)
        for left, cell in zip(range(len(self._cells), 0, -1), self._cells, strict=True):
            with_it = ways * mines // left
            if number < with_it:
                chosen.append(cell)
                mines, ways = mines - 1, with_it
            else:
                number, ways = number - with_it, ways - with_it
        return chosen


Plan = _Runs | _Choices | list[tuple[Any, ...]]


def _nothing() -> Plan:
    return [()]


def _in_runs(runs: Iterator[Run]) -> _Runs:
    kept = [run for run in runs if run[1] and run[3]]
    return _Runs(list(accumulate([first * second for _, first, _, second in kept[:-1]], initial=0)), kept)


def _shares(first: Sequence[int], second: Sequence[int], mines: int) -> range:
    """How many of the mines the first of two counts can take."""
    return range(max(mines - len(second) + 1, 0), min(mines + 1, len(first)))


class _Component:
    """The nodes of one component. Here a number of mines leaves out those that the count takes as known."""

    def __init__(self, part: KeptPart, name: Callable[[Any], Any]) -> None:
        self._counted = part.counted
        self._tables = part.counted.tables
        self._skipped = part.fewest - part.counted.known_mines
        self._cells = [list(map(name, box.variables)) for box in part.counted.component.boxes]
        self._links_by_row: dict[int, dict[int, array[int]]] = {}

    def whole(self, spare: int) -> Plan:
        table, mines = len(self._tables.rows) - 1, spare + self._skipped
        return _in_runs(
            (self._node(table, row, mines), sum(self._ways(table, row)[mines : mines + 1]), (_nothing,), 1)
            for row in range(self._tables.rows[table])
        )

    def _node(self, table: int, row: int, mines: int) -> Node:
        return (
            (_Component._box, self, table, row)
            if table < len(self._cells)
            else (_Component._row, self, table, row, mines)
        )

    def _ways(self, table: int, row: int) -> list[int]:
        return self._counted.unpack(self._counted.inside[table][row])

    def _box(self, box: int, row: int) -> Plan:
        cells, mines = self._cells[box], self._tables.box_mines[box][row]
        return list(combinations(cells, mines)) if comb(len(cells), mines) <= _MOST_LISTED else _Choices(cells, mines)

    def _row(self, table: int, row: int, mines: int) -> Plan:
        join = table - len(self._cells)
        if join not in self._links_by_row:
            by_row: dict[int, array[int]] = defaultdict(lambda: array("I"))
            for link, made in enumerate(self._tables.links[join][2::3]):
                by_row[made].append(link)
            self._links_by_row[join] = by_row
        links = self._links_by_row[join][row]
        if len(links) <= _FEW_LINKS:
            return _in_runs(run for link in links for run in self._runs(join, link, mines))
        return _in_runs(
            ((_Component._link, self, join, link, mines), ways, (_nothing,), 1)
            for link in links
            for ways in [sum([first * second for _, first, _, second in self._runs(join, link, mines)])]
        )

    def _link(self, join: int, link: int, mines: int) -> Plan:
        return _in_runs(self._runs(join, link, mines))

    def _runs(self, join: int, link: int, mines: int) -> Iterator[Run]:
        left, right, _ = self._tables.joins[join]
        left_row, right_row = self._tables.links[join][3 * link : 3 * link + 2]
        first, second = self._ways(left, left_row), self._ways(right, right_row)
        for share in _shares(first, second, mines):
            if first[share] and second[mines - share]:
                rest = mines - share
                yield self._node(left, left_row, share), first[share], self._node(right, right_row, rest), second[rest]


class _Frontier:
    """The nodes of several components, taken in the order of the product's factors."""

    def __init__(self, product: Product, components: Iterator[_Component]) -> None:
        self.ways = product.ways
        self._halves = [_Frontier(half, components) for half in product.halves]
        self._component = None if product.halves else next(components, None)

    def holding(self, spare: int) -> Plan:
        if not self._halves:
            return self._component.whole(spare) if self._component else _nothing()
        first, second = self._halves
        return _in_runs(
            (
                (_Frontier.holding, first, share),
                first.ways[share],
                (_Frontier.holding, second, spare - share),
                second.ways[spare - share],
            )
            for share in _shares(first.ways, second.ways, spare)
        )


class Sampler:
    """Draws from a count that is not 0. A solution is the set of `name(variable)` for its true variables."""

    def __init__(self, kept: KeptCount, name: Callable[[Any], Any], also: frozenset[Any] = frozenset()) -> None:
        split = kept.split
        self._settled = also.union([name(variable) for variable, mined in split.settled.items() if mined])
        self._interior = list(map(name, split.interior))
        self._spare = kept.spare
        frontier, weights, _ = kept.joined
        self._frontier = _Frontier(frontier, (_Component(part, name) for part in kept.parts))
        common = gcd(*weights)
        weighted = [ways * (weight // common) for ways, weight in zip(self._frontier.ways, weights, strict=True)]
        self._ends = list(accumulate(weighted))
        self._plans: dict[Node, Plan] = {}
        self._remembered = 0

    def draw(self, source: RandomSource) -> frozenset[Any]:
        number = source.below(self._ends[-1])
        spare = bisect_right(self._ends, number)
        # The numbers that lead here are a whole multiple of the ways, so the remainder is uniform too.
        mines = self.frontier_solution(spare, number % self._frontier.ways[spare])
        return self._settled.union(mines, self._filled_interior(spare, source))

    def frontier_solution(self, spare: int, number: int) -> list[Any]:
        """The solution of that number, among those in which the frontier has `spare` mines more than its fewest."""
        mines: list[Any] = []
        plans = self._plans
        waiting: list[tuple[Node, int]] = [((_Frontier.holding, self._frontier, spare), number)]
        for node, number in waiting:  # grows as it is read
            while type(plan := plans.get(node) or self._plan(node)) is _Runs:
                starts, runs = plan
                place = bisect_right(starts, number) - 1
                node, _, other, ways = runs[place]
                number, other_number = divmod(number - starts[place], ways)
                waiting.append((other, other_number))
            mines += plan[number]
        return mines

    def _plan(self, node: Node) -> Plan:
        if self._remembered > _MOST_REMEMBERED:
            self._plans.clear()
            self._remembered = 0
        plan: Plan = node[0](*node[1:])
        self._plans[node] = plan
        self._remembered += len(plan.runs) if isinstance(plan, _Runs) else 1
        return plan

    def _filled_interior(self, spare: int, source: RandomSource) -> list[Any]:
        if self._spare is None:
            bits = f"{source.below(1 << len(self._interior)):0{len(self._interior)}b}"
            return [cell for cell, bit in zip(self._interior, bits, strict=False) if bit == "1"]
        pool, chosen = self._interior.copy(), []
        for mines in range(self._spare - spare, 0, -_PICKS_A_DRAW):
            picks = min(mines, _PICKS_A_DRAW)
            number = source.below(perm(len(pool), picks))
            for left in range(len(pool), len(pool) - picks, -1):
                number, place = divmod(number, left)
                chosen.append(pool.pop(place))
        return chosen
