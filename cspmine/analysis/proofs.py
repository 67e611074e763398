"""A proof as results carry it: `Sum` and `Cases`, whose fields are those of their JSON records."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cspmine.analysis.results import Cases, Sum
from cspmine.solvers.refutations import TOTAL, Fork, Proof

Naming = Callable[[Any], Any]


def sum_and_cases(proof: Proof, clue_name: Naming, cell_name: Naming) -> tuple[Sum | None, Cases | None]:
    """The one that the proof is, and None. `clue_name` gives the tuple that stands before a clue's weight."""
    named = _named(proof, clue_name, cell_name)
    return (named, None) if isinstance(named, Sum) else (None, named)


def _named(proof: Proof, clue_name: Naming, cell_name: Naming) -> Sum | Cases:
    if isinstance(proof, Fork):
        mined, safe = (_named(proof.branch(value), clue_name, cell_name) for value in (True, False))
        return Cases(cell_name(proof.variable), mined, safe)
    sign = 1 if max(proof.values()) > 0 else -1  # a sum says the same either way round
    clues = tuple([(*clue_name(clue), sign * proof[clue]) for clue in sorted(proof) if clue != TOTAL])
    return Sum(clues, sign * proof.get(TOTAL, 0))
