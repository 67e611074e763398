"""A count that keeps its tables, to draw from and to ask more of."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cspmine.base.budget import Allowance, Meter
from cspmine.counting.exact.contents import count_among
from cspmine.counting.exact.count import COUNTING_WORK
from cspmine.counting.exact.tally import Counted, complete, count_component, product_work
from cspmine.counting.exact.total import Joined, join, with_interior
from cspmine.counting.exact.work import Cost, Result, Steps, Task
from cspmine.model.components import Component, Split
from cspmine.model.propagation import UnsatisfiableError


class KeptPart(NamedTuple):
    """A counted component. `ways[k]` solutions hold `fewest + k` mines; with no total, `ways` is just their number."""

    counted: Counted
    fewest: int
    ways: list[int]


class KeptCount(NamedTuple):
    split: Split
    parts: list[KeptPart]
    joined: Joined

    @property
    def solutions(self) -> int:
        return self.joined.layouts.value

    @property
    def spare(self) -> int | None:
        return _spare(self.split, self.parts)


def kept_count(split: Split, meter: Meter, earlier: KeptCount | None = None) -> KeptCount:
    """Count a model. Components that are as they were in `earlier` are not counted again.

    Raises `UnsatisfiableError` if it has no solution.
    """
    known = {part.counted.component.boxes: part for part in earlier.parts} if earlier else {}
    return _run(partial(_counted, split, known), meter)


def counts_among(kept: KeptCount, variables: Collection[Any], meter: Meter) -> dict[int, int]:
    """For each number of `variables` that can be true, in how many solutions it is so."""
    return _run(partial(_counts_among, kept, variables), meter)


def _run(start: Callable[[], Steps[Result]], meter: Meter) -> Result:
    return Task(start).run(Allowance(meter, COUNTING_WORK, "Counting"), meter.budget.memory)


def _counted(split: Split, known: Mapping[Any, KeptPart]) -> Steps[KeptCount]:
    parts = []
    for component in split.components:
        part = known.get(component.boxes)
        if part is None or part.counted.component != component:
            part = yield from _count(component, split.total is not None)
        if not part.ways:
            raise UnsatisfiableError
        parts.append(part)
    joined = yield from join([part.ways for part in parts], len(split.interior), _spare(split, parts))
    if not joined.layouts.times:
        raise UnsatisfiableError
    return KeptCount(split, parts, joined)


def _spare(split: Split, parts: list[KeptPart]) -> int | None:
    """The mines that are left once each part has its fewest."""
    return None if split.total is None else split.total - sum(part.fewest for part in parts)


def _count(component: Component, by_mines: bool) -> Steps[KeptPart]:
    counted = yield from count_component(component, by_mines)
    if not counted.packed_ways:
        return KeptPart(counted, 0, [])
    ways = counted.unpack(counted.packed_ways)
    skipped = next(mines for mines, found in enumerate(ways) if found)
    return KeptPart(counted, counted.known_mines + skipped, ways[skipped:])


def _counts_among(kept: KeptCount, variables: Collection[Any]) -> Steps[dict[int, int]]:
    """What lies wholly inside the region or outside it needs only its count. The rest is counted by both at once."""
    split, total = kept.split, kept.split.total
    near = sum(variable in variables for variable in split.interior)
    far = len(split.interior) - near
    inside, outside = [], []
    astride = {(0, 0): 1}  # ways, by the mines inside the region and outside it
    for part in kept.parts:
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
    each = product_work(max(within.values()).bit_length(), kept.solutions.bit_length())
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


def _with_interior(parts: Sequence[KeptPart], cells: int, most: int) -> Steps[dict[int, int]]:
    counts = yield from with_interior([part.ways for part in parts], cells, most)
    return {mines: ways for mines, ways in enumerate(counts, sum(part.fewest for part in parts)) if ways}
