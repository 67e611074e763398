"""Splitting a model into parts that only the total links."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from cspmine.model.connected import Connected
from cspmine.model.model import Constraint, Model, are_ranges
from cspmine.model.propagation import UnsatisfiableError, Values, propagate

TOTAL = -1
"""The label of the total, where it stands among other constraints."""

_VARIABLES, _BOUNDS = itemgetter(0), itemgetter(2, 3)  # of a box, and of a constraint


class Box(NamedTuple):
    """Variables that stand in the same constraints, so that only how many of them are true can matter."""

    variables: tuple[Any, ...]
    constraints: tuple[int, ...]  # places in the component's `constraints`


class Component(NamedTuple):
    boxes: tuple[Box, ...]
    constraints: tuple[Constraint, ...]

    @property
    def box_sizes(self) -> Iterator[int]:
        return map(len, map(_VARIABLES, self.boxes))

    @property
    def size(self) -> int:
        return sum(map(len, map(_VARIABLES, self.boxes)))

    @property
    def must_connect(self) -> bool:
        return Connected in map(type, self.constraints)

    @property
    def shape(self) -> Hashable:
        """The component without its names. Two of one shape have the same solutions, box for box."""
        if not are_ranges(self.constraints):
            return self
        variables, numbers = zip(*self.boxes, strict=True)
        return tuple(map(len, variables)), numbers, tuple(map(_BOUNDS, self.constraints))

    def boxes_of_constraints(self) -> list[list[int]]:
        members: list[list[int]] = [[] for _ in self.constraints]
        for number, box in enumerate(self.boxes):
            for constraint in box.constraints:
                members[constraint].append(number)
        return members

    def places(self, shaped: Constraint) -> list[int]:
        """For each variable of a constraint that is no range, its place among the constraint's boxes."""
        order = [box.variables[0] for box in self.boxes if box.variables[0] in shaped.variables]
        return list(map(order.index, shaped.variables))

    def boxes_outward(self, centre: int, members: list[list[int]]) -> Iterator[int]:
        """The boxes, nearest to a constraint first. `members` is `boxes_of_constraints()`."""
        queue = deque([centre])
        reached, given = {centre}, set()
        while queue:
            for box in members[queue.popleft()]:
                if box not in given:
                    given.add(box)
                    yield box
                    fresh = [number for number in self.boxes[box].constraints if number not in reached]
                    reached.update(fresh)
                    queue.extend(fresh)


class Split(NamedTuple):
    """A model after propagation. `total` is how many of the components' and the interior's variables are true."""

    settled: Values
    components: list[Component]
    interior: Collection[Any]
    total: int | None


def split(model: Model, given: Mapping[Any, bool] | None = None) -> Split:
    """Propagate, then divide what is left. Raises `UnsatisfiableError` if that already shows a contradiction."""
    settled, constraints = propagate(model.constraints, given)
    frontier = {variable for constraint in constraints for variable in constraint.variables}
    interior = tuple([name for name in model.variables if name not in settled and name not in frontier])
    total = None if model.total is None else model.total - sum(settled.values())
    if total is not None and not 0 <= total <= len(frontier) + len(interior):
        raise UnsatisfiableError
    if total is not None and Connected in map(type, constraints):  # all is one component, and far smaller with this
        constraints.append(Constraint(TOTAL, tuple(sorted(frontier)), total, total))
    return Split(settled, [boxed(distinct(group)) for group in linked_groups(constraints)], interior, total)


def split_again(parts: Split, given: Mapping[Any, bool]) -> Split:
    """The same model, once the values of more of its variables are known."""
    whole = merged(parts.components)
    variables = [*(name for box in whole.boxes for name in box.variables), *parts.interior]
    news = {name: value for name, value in given.items() if name not in parts.settled}  # the total has lost the others
    again = split(Model(variables, whole.constraints, parts.total), news)
    return again._replace(settled=parts.settled | again.settled)


def bytes_held(component: Component) -> int:
    """Roughly what a component takes in memory, with something of its own size that was worked out from it."""
    return 1000 + 700 * len(component.boxes)


def distinct(constraints: Sequence[Constraint]) -> list[Constraint]:
    return list({each[1:] if type(each) is Constraint else each: each for each in constraints}.values())


def linked_groups(constraints: Sequence[Constraint]) -> list[list[Constraint]]:
    """The constraints, grouped by the variables that link them. Their order is kept."""
    import networkx as nx  # slow to import, and reading or converting a board needs none of it

    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(len(constraints)))
    first_to_hold: dict[Any, int] = {}
    graph.add_edges_from(
        {
            (first, number)
            for number, constraint in enumerate(constraints)
            for variable in constraint[1]
            if (first := first_to_hold.setdefault(variable, number)) != number
        }
    )
    return [[constraints[number] for number in sorted(group)] for group in nx.connected_components(graph)]


def boxed(constraints: Sequence[Constraint]) -> Component:
    memberships: defaultdict[Any, list[int]] = defaultdict(list)
    for number, constraint in enumerate(constraints):
        for variable in constraint.variables:
            memberships[variable].append(number)
    boxes: defaultdict[tuple[int, ...], list[Any]] = defaultdict(list)
    for variable, numbers in memberships.items():
        boxes[tuple(numbers)].append(variable)
    pairs: Iterable[Any] = zip(map(tuple, boxes.values()), boxes, strict=True)
    if not are_ranges(constraints):  # only a range takes its variables to be alike
        pairs = [
            (some, numbers)
            for names, numbers in pairs
            for some in ([names] if are_ranges(map(constraints.__getitem__, numbers)) else zip(names))
        ]
    return Component(tuple(map(tuple.__new__, repeat(Box), pairs)), tuple(constraints))  # quicker than calling `Box`


def merged(components: Sequence[Component]) -> Component:
    """Several components as one, with their boxes in the same order."""
    boxes: list[Box] = []
    constraints: list[Constraint] = []
    for part in components:
        boxes += [Box(names, tuple([len(constraints) + n for n in numbers])) for names, numbers in part.boxes]
        constraints += part.constraints
    return Component(tuple(boxes), tuple(constraints))
