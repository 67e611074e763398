"""A proof as results carry it: `Sum` and `Cases`, whose fields are those of their JSON records."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cspmine.analysis.results import Cases, Conflict, Sum
from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError
from cspmine.model.model import Constraint
from cspmine.model.problem import Problem
from cspmine.solvers.refutations import TOTAL, Fork, Proof, refutation, signed_sum


def sum_and_cases(proof: Proof, problem: Problem) -> tuple[Sum | None, Cases | None]:
    """The one that the proof is, and None."""
    named = _named(proof, problem)
    return (named, None) if isinstance(named, Sum) else (None, named)


def with_proof(conflict: Conflict, members: Sequence[Constraint], problem: Problem, allowance: Allowance) -> Conflict:
    """The conflict with a proof that its `members` cannot all hold, or else with the limit that came first."""
    try:
        proof = signed_sum(members, {}) or refutation(members, {}, allowance)
    except LimitError as error:
        return replace(conflict, limit=conflict.limit or error.limit)
    as_sum, as_cases = sum_and_cases(proof, problem)
    return replace(conflict, sum=as_sum, cases=as_cases)


def _named(proof: Proof, problem: Problem) -> Sum | Cases:
    if isinstance(proof, Fork):
        mined, safe = (_named(proof.branch(value), problem) for value in (True, False))
        return Cases(problem.name(proof.variable), mined, safe)
    clues = tuple([(*problem.cite(clue), proof[clue]) for clue in sorted(proof) if clue != TOTAL])
    return Sum(clues, proof.get(TOTAL, 0))
