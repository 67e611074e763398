"""How many of a few cells can be mined while another is safe, in some whole solution.

Each question changes the rows of a few boxes, so that they also count the mines among those cells, in a second
dimension of the packed polynomial. Only the joins that bring those boxes together are done again.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import comb
from typing import Any

from cspmine.base.budget import Allowance, Meter
from cspmine.counting.exact.count import COUNTING_WORK
from cspmine.counting.exact.tally import Counted, complete, count_component, recount, unpacked
from cspmine.counting.exact.work import Cost, Result, Steps, Task
from cspmine.model import count_sets
from cspmine.model.components import Component, Split
from cspmine.model.count_sets import CountSet

Spread = dict[int, CountSet]
"""For each number of mines among the cells asked about, the mine counts of the parts that hold those cells."""

_MOST_ASKED = 9


class Neighbourhoods:
    """Answers such questions about a model that has a solution."""

    def __init__(self, parts: Split, meter: Meter) -> None:
        self._parts = parts
        self._allowance = Allowance(meter, COUNTING_WORK, "Finding contents")
        self._total = parts.total
        self._counted = [self._run(partial(_count, part, self._total is not None)) for part in parts.components]
        self._supports = [counted.support(counted.packed_ways) for counted in self._counted]
        self._places = {
            variable: (part, number)
            for part, component in enumerate(parts.components)
            for number, box in enumerate(component.boxes)
            for variable in box.variables
        }
        self._remainders: dict[tuple[CountSet, ...], CountSet] = {}
        self._answers: dict[Any, list[int]] = {}
        if self._total is not None and self._is_slack(self._total):
            self._total = None

    def sums(self, safe: Any, around: Sequence[Any]) -> list[int]:
        """The numbers of mines that `around` can hold while `safe` holds none."""
        settled = self._parts.settled
        if settled.get(safe):
            return []
        known = sum([settled[variable] for variable in around if variable in settled])
        places = sorted([self._places.get(variable, (-1, 0)) for variable in around if variable not in settled])
        question = (None if safe in settled else self._places.get(safe, (-1, 0)), *places)
        if question not in self._answers:
            self._answers[question] = self._answer(question[0], places)
        return [known + mines for mines in self._answers[question]]

    def _answer(self, safe: tuple[int, int] | None, places: list[tuple[int, int]]) -> list[int]:
        asked: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for part, box in places:
            asked[part][box] += 1
        if safe is not None:
            asked[safe[0]][safe[1]] += 0
        near = asked.pop(-1, Counter())[0]
        far = len(self._parts.interior) - near - (safe == (-1, 0))
        spread = {mines: count_sets.span(mines, mines + far) for mines in range(near + 1)}
        for part, boxes in asked.items():
            safe_box = safe[1] if safe is not None and safe[0] == part else None
            spread = _combined(spread, self._run(partial(_spread, self._counted[part], boxes, safe_box)))
        if self._total is None:
            return sorted(spread)
        remainders = self._left_by_others(tuple(sorted(self._supports[part] for part in asked)), self._total)
        return sorted(mines for mines, counts in spread.items() if counts & remainders)

    def _left_by_others(self, supports: tuple[CountSet, ...], total: int) -> CountSet:
        if supports not in self._remainders:
            self._allowance.spend(5 * len(self._supports))
            others = Counter(self._supports) - Counter(supports)
            self._remainders[supports] = count_sets.remainders(count_sets.add_all(others.elements()), total)
        return self._remainders[supports]

    def _is_slack(self, total: int) -> bool:
        """Whether the interior can make up the total whatever the frontier and any few cells hold."""
        fewest, most = (sum(map(end, self._supports)) for end in (count_sets.fewest, count_sets.most))
        return most + _MOST_ASKED <= total <= fewest + len(self._parts.interior) - _MOST_ASKED

    def _run(self, start: Callable[[], Steps[Result]]) -> Result:
        return Task(start).run(self._allowance, self._allowance.meter.budget.memory, foresee=True)


def _count(component: Component, by_mines: bool) -> Steps[Counted]:
    return (yield from complete((yield from count_component(component, by_mines)), keep_all=True))


def count_among(counted: Counted, asked: Counter[int], safe_box: int | None = None) -> Steps[dict[int, int]]:
    """A packed count for each number of mines among `asked[box]` cells of each box, if one more of `safe_box` is safe.

    It needs `complete` with `keep_all`.
    """
    stride = counted.packed_ways.bit_length() + 1  # no part of the count can be longer than the whole
    rows = {}
    for box, near in asked.items():
        far = len(counted.component.boxes[box].variables) - near - (box == safe_box)
        if near > _MOST_ASKED:
            size = len(counted.tables.box_mines[box]) * near * stride
            yield Cost(size * near / 5000, size / 7)
        rows[box] = [
            sum([comb(near, seen) * comb(far, mines - seen) << seen * stride for seen in range(min(near, mines) + 1)])
            << mines * counted.strides[box]
            for mines in counted.tables.box_mines[box]
        ]
    packed = yield from recount(counted, rows)
    return {seen: part for seen, part in enumerate(unpacked(packed, stride)) if part}


def _spread(counted: Counted, asked: Counter[int], safe_box: int | None) -> Steps[Spread]:
    parts = yield from count_among(counted, asked, safe_box)
    return {seen: counted.support(part) for seen, part in parts.items()}


def _combined(first: Spread, second: Spread) -> Spread:
    spread: defaultdict[int, CountSet] = defaultdict(int)
    for mines, counts in first.items():
        for more, more_counts in second.items():
            spread[mines + more] |= count_sets.add(counts, more_counts)
    return spread
