"""A count that keeps its tables, to draw from and to ask more of."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import mul
from typing import Any, NamedTuple

from cspmine.base.budget import Allowance, Meter
from cspmine.counting.contents import count_among
from cspmine.counting.exact import COUNTING_WORK
from cspmine.counting.tally import Counted, complete, count_component, product_work
from cspmine.counting.total import Product, interior_fillings, multiply
from cspmine.counting.work import Cost, Result, Steps, Task
from cspmine.model.components import Component, Split


class Part(NamedTuple):
    """A counted component. `ways[k]` solutions hold `fewest + k` mines; with no total, `ways` is just their number."""

    counted: Counted
    fewest: int
    ways: list[int]


class Census(NamedTuple):
    """`weights[k]` fillings of the interior go with a frontier that holds k mines more than its fewest."""

    split: Split
    parts: list[Part]
    frontier: Product
    weights: list[int]

    @property
    def solutions(self) -> int:
        return sum(map(mul, self.frontier.ways, self.weights))


def take_census(split: Split, meter: Meter, earlier: Census | None = None) -> Census:
    """Count a model. Components that are as they were in `earlier` are not counted again."""
    known = {part.counted.component.boxes: part for part in earlier.parts} if earlier else {}
    return _run(partial(_census, split, known), meter)


def counts_among(census: Census, variables: Collection[Any], meter: Meter) -> dict[int, int]:
    """For each number of `variables` that can be true, in how many solutions it is so."""
    return _run(partial(_counts_among, census, variables), meter)


def _run(start: Callable[[], Steps[Result]], meter: Meter) -> Result:
    return Task(start).run(Allowance(meter, COUNTING_WORK, "Counting"), meter.budget.memory)


def _census(split: Split, known: Mapping[Any, Part]) -> Steps[Census]:
    parts = []
    for component in split.components:
        part = known.get(component.boxes)
        if part is None or part.counted.component != component:
            part = yield from _count(component, split.total is not None)
        if not part.ways:
            return Census(split, [], Product([], ()), [])
        parts.append(part)
    frontier = yield from multiply([part.ways for part in parts] or [[1]])
    if split.total is None:
        return Census(split, parts, frontier, [1 << len(split.interior)])
    spare = split.total - sum(part.fewest for part in parts)
    return Census(split, parts, frontier, interior_fillings(len(split.interior), spare, len(frontier.ways)))


def _count(component: Component, by_mines: bool) -> Steps[Part]:
    counted = yield from count_component(component, by_mines)
    if not counted.packed_ways:
        return Part(counted, 0, [])
    ways = counted.unpack(counted.packed_ways)
    skipped = next(mines for mines, found in enumerate(ways) if found)
    return Part(counted, counted.known_mines + skipped, ways[skipped:])


def _counts_among(census: Census, variables: Collection[Any]) -> Steps[dict[int, int]]:
    """What lies wholly inside the region or outside it needs only its count. The rest is counted by both at once."""
    split, total = census.split, census.split.total
    near = sum(variable in variables for variable in split.interior)
    far = len(split.interior) - near
    inside, outside = [], []
    astride = {(0, 0): 1}  # ways, by the mines inside the region and outside it
    for part in census.parts:
        boxes = part.counted.component.boxes
        asked = +Counter({number: sum(name in variables for name in box.variables) for number, box in enumerate(boxes)})
        if not asked:
            outside.append(part)
        elif total is not None and asked.total() == part.counted.component.size:
            inside.append(part)
        else:
            astride = yield from _times(astride, (yield from _astride(part.counted, asked)))
    yield Cost(0, len(split.interior) ** 2 / 8 if total is None else len(split.interior) * total / 4)
    within = yield from _with_interior(inside, near, near if total is None else total)
    beyond = {0: sum((yield from _with_interior(outside, 0, 0)).values()) << far}
    if total is not None:
        beyond = yield from _with_interior(outside, far, total)
    settled = sum(mined for variable, mined in split.settled.items() if variable in variables)
    each = product_work(max(within.values()).bit_length(), census.solutions.bit_length())
    counts: defaultdict[int, int] = defaultdict(int)
    for (seen, unseen), ways in astride.items():
        yield Cost(len(within) * each)
        for mines, more in within.items():
            if rest := beyond.get(0 if total is None else total - seen - unseen - mines):
                counts[settled + seen + mines] += ways * more * rest
    return dict(sorted(counts.items()))


def _astride(counted: Counted, asked: Counter[int]) -> Steps[dict[tuple[int, int], int]]:
    completed = yield from complete(replace(counted, outside={}), keep_all=True)
    return {
        (seen, mines - seen if counted.width else 0): ways
        for seen, packed in (yield from count_among(completed, asked)).items()
        for mines, ways in enumerate(counted.unpack(packed), counted.known_mines)
        if ways
    }


def _times(first: dict[tuple[int, int], int], second: dict[tuple[int, int], int]) -> Steps[dict[tuple[int, int], int]]:
    product: defaultdict[tuple[int, int], int] = defaultdict(int)
    each = 1 + product_work(max(first.values()).bit_length(), max(second.values()).bit_length())
    for (seen, unseen), ways in second.items():
        yield Cost(len(first) * each)
        for (more_seen, more_unseen), more in first.items():
            product[seen + more_seen, unseen + more_unseen] += ways * more
    return product


def _with_interior(parts: Sequence[Part], cells: int, most: int) -> Steps[dict[int, int]]:
    """The ways to fill some components, and some cells of the interior with up to `most`, by number of mines."""
    most = min(most, cells)
    frontier = yield from multiply([part.ways for part in parts] or [[1]])
    whole = yield from multiply([interior_fillings(cells, most, most + 1)[::-1], frontier.ways])
    return {mines: ways for mines, ways in enumerate(whole.ways, sum(part.fewest for part in parts)) if ways}
