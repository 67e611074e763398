"""The adapter for OR-Tools' linear solver, which finds the weights of a sum. Its floats are only ever a proposal."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ortools.linear_solver.pywraplp import Solver  # type: ignore[import-untyped]

from cspmine.base.budget import Allowance
from cspmine.model.components import boxed
from cspmine.model.model import Constraint

_LARGEST_DENOMINATOR = 1000
_LONGEST_SECONDS = 10**6


def propose_weights(constraints: Sequence[Constraint], allowance: Allowance) -> list[int] | None:
    """The lightest weights whose sum needs more than its variables can give, or None if none were found.

    By Farkas' lemma they exist exactly when the constraints cannot hold even with fractions between 0 and 1.
    """
    boxes = boxed(constraints).boxes
    allowance.spend(len(constraints) + len(boxes))
    solver = Solver("", Solver.GLOP_LINEAR_PROGRAMMING)
    shortfall, weight = solver.Constraint(1, math.inf), solver.Objective()
    pairs = [(solver.NumVar(0, math.inf, ""), solver.NumVar(0, math.inf, "")) for _ in constraints]
    for (added, taken), (_, _, low, high) in zip(pairs, constraints, strict=True):
        for variable, bound in ((added, low), (taken, -high)):
            shortfall.SetCoefficient(variable, bound)
            weight.SetCoefficient(variable, 1)
    for box in boxes:
        gives, at_least_its_weight = solver.NumVar(0, math.inf, ""), solver.Constraint(0, math.inf)
        shortfall.SetCoefficient(gives, -len(box.variables))
        at_least_its_weight.SetCoefficient(gives, 1)
        for member in box.constraints:
            at_least_its_weight.SetCoefficient(pairs[member][0], -1)
            at_least_its_weight.SetCoefficient(pairs[member][1], 1)
    solver.SetTimeLimit(1 + math.ceil(1000 * min(allowance.meter.seconds_left, _LONGEST_SECONDS)))
    status = solver.Solve()
    allowance.meter.check()
    if status != Solver.OPTIMAL:
        return None
    return _whole([added.solution_value() - taken.solution_value() for added, taken in pairs])


def _whole(numbers: list[float]) -> list[int]:
    """
    >>> _whole([0.5, -1.0000001, 0.0])
    [1, -2, 0]
    """
    largest = max(map(abs, numbers)) or 1
    ratios = {number: Fraction(number / largest).limit_denominator(_LARGEST_DENOMINATOR) for number in set(numbers)}
    scale = math.lcm(*[ratio.denominator for ratio in ratios.values()])
    whole = {number: int(ratio * scale) for number, ratio in ratios.items()}
    return [whole[number] for number in numbers]
