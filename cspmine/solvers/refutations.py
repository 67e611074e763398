"""Proofs that constraints cannot all hold, which arithmetic alone can check: a weighted sum, or cases that end in sums.

Constraints are known by their labels, which must differ. Nothing here knows of a grid.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError
from cspmine.model.components import TOTAL as TOTAL
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values

REFUTING_WORK = 300_000
_MOST_SIGNED = 5  # constraints for which to try every choice of signs
_DEEPEST = 200  # suppositions within each other: pickle and JSON recurse

Weights = dict[Any, int]
"""By label. A positive weight takes what a constraint needs at least, and a negative one what it allows at most."""


class Fork(NamedTuple):
    variable: Any
    if_true: Proof
    if_false: Proof

    def branch(self, value: bool) -> Proof:
        return self.if_true if value else self.if_false

    @property
    def forced_move(self) -> tuple[Any, bool] | None:
        """The label and the value, if one constraint alone rules out the other value."""
        for value in (False, True):
            ruled_out = self.branch(not value)
            if not isinstance(ruled_out, Fork) and len(ruled_out) == 1:
                return next(iter(ruled_out)), value
        return None


Proof = Weights | Fork
SumFinder = Callable[[Sequence[Constraint], Values, Allowance], Weights | None]


class Summed(NamedTuple):
    """A weighted sum of constraints: the variables, each counted `times` times, come to at least `need`."""

    times: dict[Any, int]
    need: int

    @property
    def slack(self) -> int:
        """How much more than `need` they could come to. Below 0 the sum cannot hold."""
        return sum([times for times in self.times.values() if times > 0]) - self.need

    def forced(self) -> Values:
        slack = self.slack
        return {variable: times > 0 for variable, times in self.times.items() if abs(times) > slack}


def total_equation(model: Model) -> Constraint:
    return Constraint.exactly(model.total or 0, model.variables, TOTAL)


def add_up(constraints: Sequence[Constraint], weights: Weights, given: Mapping[Any, bool] | None = None) -> Summed:
    """The sum, without the variables that cancel out or are given."""
    times: defaultdict[Any, int] = defaultdict(int)
    need = 0
    for constraint in constraints:
        if weight := weights.get(constraint.label):
            _, variables, low, high = (
                constraint.given(given) if given and type(constraint) is not Constraint else constraint
            )
            need += weight * (low if weight > 0 else high)
            for variable in variables:
                times[variable] += weight
    for variable, value in (given or {}).items():
        need -= times.pop(variable, 0) * value
    return Summed({variable: count for variable, count in times.items() if count}, need)


def refutes(proof: Proof, constraints: Sequence[Constraint], given: Values) -> bool:
    """The check of a proof, in whole numbers."""
    if not isinstance(proof, Fork):
        return add_up(constraints, proof, given).slack < 0
    values = [given[proof.variable]] if proof.variable in given else [True, False]
    return all(refutes(proof.branch(value), constraints, given | {proof.variable: value}) for value in values)


def signed_sum(constraints: Sequence[Constraint], given: Values) -> Weights | None:
    """A sum that counts each of a few constraints once. Most minimal cores have one, and it needs no solver loaded."""
    if len(constraints) > _MOST_SIGNED:
        return None
    labels = [constraint.label for constraint in constraints]
    sums = (dict(zip(labels, signs, strict=True)) for signs in product((1, -1), repeat=len(labels)))
    return next((weights for weights in sums if refutes(weights, constraints, given)), None)


def refuting_sum(constraints: Sequence[Constraint], given: Values, allowance: Allowance) -> Weights | None:
    """One sum that cannot hold beside `given`, if there is any."""
    left = list(reduced(constraints, given))
    for constraint in left:
        if weights := _failing_alone(constraint):
            return weights
    from cspmine.solvers.glop import propose_weights  # slow to import

    proposed = propose_weights(left, allowance)
    if proposed is None:
        return None
    weights = {constraint.label: weight for constraint, weight in zip(left, proposed, strict=True) if weight}
    return weights if refutes(weights, constraints, given) else None


def refutation(
    constraints: Sequence[Constraint], given: Values, allowance: Allowance, find_sum: SumFinder = refuting_sum
) -> Proof:
    """A proof for constraints that are known not to hold beside `given`. It is one sum wherever one is found."""
    if len(given) > _DEEPEST:
        raise LimitError("budget")
    if weights := find_sum(constraints, given, allowance):
        return weights
    if trail := _trail(constraints, given, allowance):
        values = given | {variable: value for variable, value, _ in trail}
        proof = refutation(constraints, values, allowance, find_sum)
        for variable, value, reason in reversed(trail):
            del values[variable]
            allowance.spend(len(constraints) / 4)
            if not refutes(proof, constraints, values):  # or else the proof does without this variable
                proof = Fork(variable, proof, reason) if value else Fork(variable, reason, proof)
        return proof
    variable = _most_telling(constraints, given, allowance)
    if_true, if_false = (
        refutation(constraints, given | {variable: value}, allowance, find_sum) for value in (True, False)
    )
    return Fork(variable, if_true, if_false)


def reduced(constraints: Sequence[Constraint], given: Values) -> Iterator[Constraint]:
    """What is left of the constraints once some variables are given."""
    return (constraint.given(given) for constraint in constraints)


def _failing_alone(constraint: Constraint) -> Weights | None:
    label, variables, low, high = constraint
    return {label: 1} if low > len(variables) else {label: -1} if high < 0 else None


def _trail(constraints: Sequence[Constraint], given: Values, allowance: Allowance) -> list[tuple[Any, bool, Weights]]:
    """What single constraints settle, in order and up to the first that fails, each with the sum that forces it.

    The total is left to the sums, so that a proof names none of the variables that only the total holds.
    """
    values, trail = dict(given), list[tuple[Any, bool, Weights]]()
    local = [constraint for constraint in constraints if constraint.label != TOTAL]
    while True:
        allowance.spend(len(local) / 4)
        left = list(reduced(local, values))
        if any(map(_failing_alone, left)):
            return trail
        label, forced = next(((each.label, forced) for each in left if (forced := each.forced())), (None, {}))
        if not forced:
            return trail
        trail += [(variable, value, {label: 1 if value else -1}) for variable, value in forced.items()]
        values |= forced


def _most_telling(constraints: Sequence[Constraint], given: Values, allowance: Allowance) -> Any:
    """The variable to split on: the one whose values settle most, among those in most of the smallest constraints."""
    pull: Counter[Any] = Counter()
    for _, variables, _, _ in reduced(constraints, given):
        pull.update(dict.fromkeys(variables, 1 + 100 // (1 + len(variables))))

    def settled(variable: Any) -> int:
        true, false = (len(_trail(constraints, given | {variable: value}, allowance)) for value in (True, False))
        return (1 + true) * (1 + false)

    return max([variable for variable, _ in pull.most_common(4)], key=settled)
