"""The search for a short chain of suppositions, for a step whose sum a person could not follow."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.solvers.refutations import Fork, Proof, Weights, reduced, refutation, signed_sum

_MOST_CLUES = 12
_MOST_LEADS = 6
_WORK = 4_000  # for each try
_MOST_IN_A_SUM = 3


def plainest_chain(equations: Sequence[Constraint], values: Values, meter: Meter) -> tuple[int, Proof] | None:
    """One of the cells, and a proof of it that follows single clues and ends in sums of very few."""
    leads = {tuple([cell in each.variables for each in equations]): cell for cell in reversed(values)}
    found = []
    for cell in sorted(leads.values())[: _MOST_LEADS if len(equations) <= _MOST_CLUES else 0]:
        for most in range(1, _MOST_IN_A_SUM + 1):
            with suppress(LimitError):
                proof = refutation(equations, {cell: not values[cell]}, Allowance(meter, _WORK), partial(_sum, most))
                found.append((cell, proof))
                if not splits(proof):
                    break
    meter.check()
    return min(found, key=lambda each: reading_effort(each[1]), default=None)


def reading_effort(proof: Proof, last_move: object = None) -> float:
    """About the number of sentences, with more for what must be held in mind."""
    if not isinstance(proof, Fork):
        size = sum(map(abs, proof.values()))
        return 2 * size - 1 if size == len(proof) <= _MOST_IN_A_SUM else 3 * size
    if move := proof.forced_move:
        return (0.2 if move == last_move else 1) + reading_effort(proof.branch(move[1]), move)
    return 2 + reading_effort(proof.if_true) + reading_effort(proof.if_false)


def splits(proof: Proof) -> int:
    if not isinstance(proof, Fork):
        return 0
    return (not proof.forced_move) + splits(proof.if_true) + splits(proof.if_false)


def _sum(most: int, constraints: Sequence[Constraint], given: Values, allowance: Allowance) -> Weights | None:
    left = list(reduced(constraints, given))
    for size in range(1, most + 1):
        for some in combinations(left, size):
            if size == 1 or any(_meets_all(hub, some) for hub in some):
                allowance.spend(size)
                if weights := signed_sum(some, {}):
                    return weights
    return None


def _meets_all(hub: Constraint, others: Sequence[Constraint]) -> bool:
    return not any([set(hub.variables).isdisjoint(other.variables) for other in others])
