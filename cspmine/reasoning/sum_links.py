"""The shape of a sum: which clue hands which cells on to which. One that is a tree can be told clue by clue."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from typing import NamedTuple

from cspmine.model.model import Constraint
from cspmine.solvers.refutations import TOTAL, Weights, add_up

_MOST_TRIED = 64  # ways to pair off the clues that meet in a cell


class Link(NamedTuple):
    """A clue of a sum. Its cells are `shared` with the link above, shared with those `below`, or its `own`.

    If it is `greedy`, the sum makes its own cells mines; otherwise it makes them safe. `shared` holds `mines` mines.
    """

    clue: int
    greedy: bool
    shared: list[int]
    mines: int
    own: list[int]
    below: list[Link]
    is_bound: bool  # the clue gives only a least or a most

    def walk(self) -> Iterator[Link]:
        """Every link, each after those below it."""
        for link in self.below:
            yield from link.walk()
        yield self

    @property
    def is_exact(self) -> bool:
        """Whether the links so far give the shared cells' mines exactly, and not just a bound."""
        return not any(link.own or link.is_bound for link in self.walk())

    @property
    def is_chain(self) -> bool:
        """Whether three or more clues hand a count along, from one end to the other."""
        links = list(self.walk())
        in_line = len(self.below) <= 2 and all(len(link.below) <= 1 for link in links[:-1])
        middle = self if len(self.below) == 2 else links[len(links) // 2]
        return in_line and (len(links) > 3 or (len(links) == 3 and not middle.own))


class _Meeting(NamedTuple):
    """How the clues that touch a cell cancel in pairs, and those that are left over."""

    pairs: list[tuple[int, int]]
    spare: tuple[int, ...]


def as_links(constraints: Sequence[Constraint], weights: Weights) -> Link | None:
    """The top link, or None unless the sum has no slack, counts each clue once and can be laid out as a tree."""
    if any(abs(weight) != 1 for weight in weights.values()) or add_up(constraints, weights).slack:
        return None
    used = [constraint for constraint in constraints if constraint.label in weights]
    touching = defaultdict(list)
    for label, cells, _, _ in used:
        for cell in cells:
            touching[cell].append(label)
    boxes = defaultdict(list)
    for cell, clues in touching.items():
        boxes[tuple(clues)].append(cell)
    needs = {label: low if weights[label] > 0 else high for label, _, low, high in used}
    for meetings in islice(product(*[_meetings(clues, weights) for clues in boxes]), _MOST_TRIED):
        shared: dict[int, dict[int, list[int]]] = {clue: defaultdict(list) for clue in needs}
        own: dict[int, list[int]] = {clue: [] for clue in needs}
        for meeting, box in zip(meetings, boxes.values(), strict=True):
            for one, other in meeting.pairs:
                shared[one][other] += box
                shared[other][one] += box
            for clue in meeting.spare:
                own[clue] += box
        if _is_tree(shared):
            top = max(needs, key=lambda clue: (bool(own[clue]), clue == TOTAL, weights[clue], len(own[clue])))
            return _link(top, None, weights, needs, shared, own, {each.label for each in used if each.low != each.high})
    return None


def _meetings(clues: tuple[int, ...], weights: Weights) -> list[_Meeting]:
    few, many = sorted(([clue for clue in clues if weights[clue] == sign] for sign in (1, -1)), key=len)
    return [
        _Meeting(list(zip(few, partners, strict=True)), tuple(clue for clue in many if clue not in partners))
        for partners in islice(permutations(many, len(few)), _MOST_TRIED)
    ]


def _is_tree(shared: dict[int, dict[int, list[int]]]) -> bool:
    if sum(map(len, shared.values())) != 2 * (len(shared) - 1):
        return False
    reached = [next(iter(shared))]
    for clue in reached:  # grows as it is read
        reached += shared[clue].keys() - reached
    return len(reached) == len(shared)


def _link(
    clue: int,
    above: int | None,
    weights: Weights,
    needs: dict[int, int],
    shared: dict[int, dict[int, list[int]]],
    own: dict[int, list[int]],
    bounds: set[int],
) -> Link:
    below = [
        _link(other, clue, weights, needs, shared, own, bounds) for other in sorted(shared[clue]) if other != above
    ]
    greedy = weights[clue] > 0
    mines = needs[clue] - sum(link.mines for link in below) - greedy * len(own[clue])
    return Link(
        clue,
        greedy,
        [] if above is None else sorted(shared[clue][above]),
        mines,
        sorted(own[clue]),
        below,
        clue in bounds,
    )
