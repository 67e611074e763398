"""Two solutions that disagree on one variable, and on little else, so that a reader can see the difference."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

from cspmine.base.budget import Allowance, Meter
from cspmine.model.components import linked_groups
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.cores import ConstraintOracle
from cspmine.solvers.solve import find_solution

Solution = frozenset[Any]

_MOST_COMBINED = 20  # separate differences among which to look for two that keep the total


def rival_solutions(
    model: Model, variable: int, distance: Callable[[int], float], meter: Meter
) -> tuple[Solution, Solution] | None:
    """One in which the variable is true and one in which it is false, or None if it is forced."""
    first = find_solution(model, meter, {variable: True})
    if first is None:
        return None
    bound = {name for constraint in model.constraints for name in constraint.variables}
    free = sorted((name for name in model.variables if name not in bound and name != variable), key=distance)
    changes = _nearby_changes(model, first, {variable: False}, meter) if variable in bound else {variable}
    if changes is None:
        return None
    placed = len(first.intersection(free))
    room = range(placed - len(free), placed + 1)  # how many more the others can hold, with the total kept
    if (kept := _fewest_changes(model, first, changes, variable, room)) is None:
        other = find_solution(model, meter, {variable: False})
        if other is None:
            return None
        changes = set(first ^ other).difference(free)
        kept = _fewest_changes(model, first, changes, variable, room) or changes
    # Variables that only the total holds are all alike: those that differ come near, and the rest stay out of sight.
    gain = 0 if model.total is None else _gain(first, kept)
    common = free[len(free) - min(placed, placed - gain) :]
    first = first.difference(free).union(common)
    moved = frozenset(free[: abs(gain)])
    return (first | moved, first ^ kept) if gain > 0 else (first, first ^ kept | moved)


def _gain(first: Solution, changes: set[int]) -> int:
    return len(changes - first) - len(changes & first)


def _nearby_changes(model: Model, first: Solution, given: Values, meter: Meter) -> set[int] | None:
    """What must change for `given` to hold, the total apart."""
    with ConstraintOracle(model.constraints, Allowance(meter, SOLVING_WORK)) as oracle:
        oracle.given = given
        oracle.prefer(first)
        if oracle.refute(list(range(len(model.constraints)))) is not None:
            return None
        return {name for name, value in oracle.values().items() if value != (name in first)}


def _fewest_changes(model: Model, first: Solution, changes: set[int], variable: int, room: range) -> set[int] | None:
    """Changes that share no constraint can be made apart. Keep the variable's, and just enough to restore the total."""
    touched = [Constraint.at_least(0, changes.intersection(each.variables)) for each in model.constraints]
    linked = linked_groups([each for each in touched if each.variables])
    parts = [{name for each in group for name in each.variables} for group in linked]
    own = next((part for part in parts if variable in part), {variable})
    if model.total is None:
        return own
    others = sorted((part for part in parts if part is not own), key=len)[:_MOST_COMBINED]
    choices = (own.union(*extra) for size in range(3) for extra in combinations(others, size))
    return next((kept for kept in choices if _gain(first, kept) in room), None)
