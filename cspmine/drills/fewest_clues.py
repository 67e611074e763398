"""How many clues it takes to prove some cell safe. Standing rules cost nothing, and the total is not used."""

from collections.abc import Collection
from typing import NamedTuple

from cspmine.base.budget import Allowance
from cspmine.reasoning.deduction.knowledge import Knowledge
from cspmine.solvers.cores import ConstraintOracle, Members, find_smaller


class SafeProof(NamedTuple):
    cell: int
    clues: int
    labels: frozenset[int]  # of those, and of the standing rules


class _UnderRules:
    def __init__(self, oracle: ConstraintOracle, rules: Members) -> None:
        self._oracle, self._rules = oracle, rules

    def refute(self, members: Members) -> Members | None:
        core = self._oracle.refute(self._rules + members)
        return None if core is None else [member for member in core if member in members]

    def also_holding(self) -> Collection[int]:
        return self._oracle.also_holding()


def proof_within(
    clues: int, knowledge: Knowledge, safe: Collection[int], first_rule: int, allowance: Allowance
) -> SafeProof | None:
    """A proof of a `safe` cell by fewer clues, or else by just so many. Labels from `first_rule` on are rules."""
    live, found = knowledge.constraints(), None
    rules = [member for member, each in enumerate(live) if each.label >= first_rule]
    with ConstraintOracle(live, allowance) as whole:
        oracle = _UnderRules(whole, rules)
        for cell in sorted(safe):
            near = None if rules else set(knowledge.clues_near(cell, clues - 1))  # a proof's clues are linked
            members = [n for n, each in enumerate(live) if (n not in rules if near is None else each.label in near)]
            whole.given = {cell: True}
            if oracle.refute(members) is None:
                continue
            for size in (clues, clues + 1)[: 1 if found else 2]:
                if (core := find_smaller(oracle, members, size, allowance)) is not None:
                    found = SafeProof(cell, len(core), frozenset(live[member].label for member in core + rules))
                    if len(core) < clues:
                        return found
    return found
