"""Boolean functions of numbered places, as reduced, ordered decision diagrams. Equal functions are one object."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cspmine.base.errors import InputError
from cspmine.model import count_sets
from cspmine.model.count_sets import CountSet

State = TypeVar("State", bound=Hashable)

MOST_PLACES = 200  # the functions here recurse on each
_MOST_NODES = 200_000
_END = 10**9
_remembered = lru_cache(maxsize=1 << 15)


class Diagram:
    """It is `if_true` where the value at `place` is true, and else `if_false`."""

    __slots__ = ("__weakref__", "if_false", "if_true", "place")
    place: int
    if_false: Diagram
    if_true: Diagram

    def __reduce__(self) -> Any:
        return ("TRUE" if self is TRUE else "FALSE") if self.place == _END else (node, self._parts)

    @property
    def _parts(self) -> tuple[int, Diagram, Diagram]:
        return self.place, self.if_false, self.if_true

    def branches(self, place: int) -> tuple[Diagram, Diagram]:
        """Its two cases, for a place that is not after its own."""
        return (self.if_false, self.if_true) if place == self.place else (self, self)

    def holds(self, values: Sequence[bool]) -> bool:
        while self.place != _END:
            self = self.if_true if values[self.place] else self.if_false
        return self is TRUE


FALSE, TRUE = Diagram(), Diagram()
FALSE.place = TRUE.place = _END
_NODES: WeakValueDictionary[tuple[int, Diagram, Diagram], Diagram] = WeakValueDictionary()


def node(place: int, if_false: Diagram, if_true: Diagram) -> Diagram:
    if if_false is if_true:
        return if_true
    made = Diagram()
    made.place, made.if_false, made.if_true = place, if_false, if_true
    return _NODES.setdefault((place, if_false, if_true), made)


@_remembered
def choice(condition: Diagram, if_true: Diagram, if_false: Diagram) -> Diagram:
    if condition.place == _END or if_true is if_false:
        return if_true if condition is TRUE else if_false
    place = min(condition.place, if_true.place, if_false.place)
    first, second = zip(condition.branches(place), if_true.branches(place), if_false.branches(place), strict=True)
    return node(place, choice(*first), choice(*second))


def machine(
    places: int, start: State, step: Callable[[State, int, bool], State | None], accepts: Callable[[State], bool]
) -> Diagram:
    """The function that reads the places in turn. A `step` gives the next state, or None if all is lost."""
    if places > MOST_PLACES:
        raise InputError(f"a rule or a table can take at most {MOST_PLACES} variables, not {places}")

    @cache
    def onward(place: int, state: State | None) -> Diagram:
        if state is None or place == places:
            return TRUE if state is not None and accepts(state) else FALSE
        if onward.cache_info().currsize > _MOST_NODES:
            raise InputError("a constraint has too many different sums to follow: use smaller weights, or fewer")
        return node(place, onward(place + 1, step(state, place, False)), onward(place + 1, step(state, place, True)))

    return onward(0, start)


class Summary(NamedTuple):
    """The `places` that matter, the `diagram` of just those, and what it says of them.

    `is_range` says that every way to make from `low` to `high` of them true is a solution.
    """

    places: tuple[int, ...]
    diagram: Diagram
    low: int
    high: int
    is_range: bool
    solutions: int
    forced: dict[int, bool]


@_remembered
def summary(diagram: Diagram, known: tuple[bool | None, ...] = ()) -> Summary:
    """Of what is left once the places that are `known` have those values."""
    if known:
        return summary(restricted(diagram, known))
    nodes = nodes_of(diagram)
    places = sorted({each.place for each in nodes})
    size = len(places)
    if places and places[-1] >= size:
        renamed = {FALSE: FALSE, TRUE: TRUE}
        for each in nodes:
            renamed[each] = node(places.index(each.place), renamed[each.if_false], renamed[each.if_true])
        return summary(renamed[diagram])._replace(places=tuple(places))
    counts: dict[Diagram, CountSet] = {FALSE: 0, TRUE: 1}
    ways, possible = {FALSE: 0, TRUE: 1}, set[tuple[int, bool]]()
    for each in nodes:
        counts[each] = ways[each] = 0
        for value, onward in ((False, each.if_false), (True, each.if_true)):
            if onward is not FALSE:
                skipped = range(each.place + 1, min(onward.place, size))
                counts[each] |= count_sets.add(counts[onward], count_sets.span(0, len(skipped))) << value
                ways[each] += ways[onward] << len(skipped)
                possible.update([(each.place, value)], *[[(place, False), (place, True)] for place in skipped])
    low, high = (count_sets.fewest(counts[diagram]), count_sets.most(counts[diagram])) if ways[diagram] else (1, -1)
    is_range = ways[diagram] == sum(math.comb(size, count) for count in range(low, high + 1))
    forced = {place: value for place, value in sorted(possible) if (place, not value) not in possible}
    return Summary(tuple(places), diagram, low, high, is_range, ways[diagram], forced)


@_remembered
def restricted(diagram: Diagram, known: tuple[bool | None, ...]) -> Diagram:
    done = {FALSE: FALSE, TRUE: TRUE}

    def left(each: Diagram) -> Diagram:
        if each not in done:
            if (value := known[each.place]) is None:
                done[each] = node(each.place, left(each.if_false), left(each.if_true))
            else:
                done[each] = left(each.if_true if value else each.if_false)
        return done[each]

    return left(diagram)


def nodes_of(diagram: Diagram) -> list[Diagram]:
    """Each after those that it leads to."""
    found, seen = [diagram] * (diagram.place != _END), {FALSE, TRUE, diagram}
    for each in found:  # grows as it is read
        for onward in (each.if_false, each.if_true):
            if onward not in seen:
                seen.add(onward)
                found.append(onward)
    return sorted(found, key=lambda each: -each.place)
