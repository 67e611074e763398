"""What single constraints settle."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from cspmine.model.model import Constraint

Values = dict[Any, bool]


class UnsatisfiableError(Exception):
    """The constraints cannot all hold. It never leaves the package: callers turn it into a conflict."""


def propagate(
    constraints: Iterable[Constraint], given: Mapping[Any, bool] | None = None
) -> tuple[Values, list[Constraint]]:
    """Every value that follows from `given` one constraint at a time, and the constraints that are then left."""
    values: Values = dict(given or {})
    value_of = values.get
    originals = list(constraints)
    left: dict[int, Constraint] = {}
    watchers: defaultdict[Any, list[int]] = defaultdict(list)
    pending = list(range(len(originals)))
    for number in pending:  # grows as it is read
        constraint = originals[number]
        if type(constraint) is not Constraint:
            constraint = originals[number] = constraint.given(values)
            if type(constraint) is not Constraint:
                forced = constraint.forced(quickly=True)
                values |= forced
                left[number] = constraint
                for variable in constraint.variables:
                    watchers[variable].append(number)
                for variable in forced:
                    pending += [waiting for waiting in watchers.pop(variable) if left.pop(waiting, None)]
                continue
        label, variables, low, high = constraint
        free = []
        for variable in variables:
            value = value_of(variable)
            if value is None:
                free.append(variable)
            elif value:
                low -= 1
                high -= 1
        size = len(free)
        if high < 0 or low > size or low > high:
            raise UnsatisfiableError
        if high == 0 or low == size:
            for variable in free:
                values[variable] = high > 0
                if variable in watchers:
                    pending += [waiting for waiting in watchers.pop(variable) if left.pop(waiting, None)]
        elif low > 0 or high < size:
            left[number] = Constraint(label, tuple(free), low, high)
            for variable in free:
                watchers[variable].append(number)
    return values, [left[number] for number in sorted(left)]
