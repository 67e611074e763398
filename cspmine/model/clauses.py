"""A decision diagram as clauses, for the solvers."""

from functools import cache, lru_cache

from cspmine.model.diagrams import FALSE, TRUE, Diagram, choice, machine, node, nodes_of

Clause = tuple[int, ...]
"""Places from 1, negative for their negations."""

_CLAUSES_A_NODE = 8  # more than this, and it is better to name each node


class _TooManyError(Exception):
    pass


@lru_cache(maxsize=4096)
def clauses_of(diagram: Diagram, places: int, low: int, high: int) -> tuple[int, list[Clause]]:
    """How many helpers follow the places, and clauses that say what a count from `low` to `high` does not."""
    nodes = nodes_of(diagram)
    bad = choice(diagram, FALSE, TRUE)
    in_range = machine(places, 0, lambda count, _, value: count + value, lambda count: low <= count <= high)
    try:
        return 0, _covering(choice(bad, in_range, FALSE), bad, _CLAUSES_A_NODE * len(nodes))
    except _TooManyError:
        pass
    names = {each: number for number, each in enumerate(nodes, places + 1)}
    clauses: list[Clause] = [(names[diagram],)]
    for each in nodes:
        for sign, onward in ((1, each.if_false), (-1, each.if_true)):
            if onward is not TRUE:
                clauses.append((-names[each], sign * (each.place + 1), *([] if onward is FALSE else [names[onward]])))
    return len(nodes), clauses


def _covering(least: Diagram, most: Diagram, limit: int) -> list[Clause]:
    """Clauses that rule out all of `least` and nothing outside `most`, by Minato and Morreale's method."""

    def without(first: Diagram, second: Diagram) -> Diagram:
        return choice(second, FALSE, first)

    @cache
    def cover(least: Diagram, most: Diagram) -> tuple[Diagram, list[Clause]]:
        if least is FALSE or most is TRUE:
            return (FALSE, []) if least is FALSE else (TRUE, [()])
        place = min(least.place, most.place)
        (least_0, least_1), (most_0, most_1) = least.branches(place), most.branches(place)
        done_0, if_false = cover(without(least_0, most_1), most_0)
        done_1, if_true = cover(without(least_1, most_0), most_1)
        rest = choice(without(least_0, done_0), TRUE, without(least_1, done_1))
        done, either = cover(rest, choice(most_0, most_1, FALSE))
        clauses = [*[(place + 1, *each) for each in if_false], *[(-place - 1, *each) for each in if_true], *either]
        if len(clauses) > limit:
            raise _TooManyError
        return choice(done, TRUE, node(place, done_0, done_1)), clauses

    return cover(least, most)[1]
