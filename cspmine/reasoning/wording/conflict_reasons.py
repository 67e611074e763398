"""The arithmetic of a conflict, in words."""

from dataclasses import replace

from cspmine.analysis.results import Conflict
from cspmine.base.wording import sentence
from cspmine.reasoning.deduction.knowledge import Knowledge
from cspmine.reasoning.wording.cases import contradiction_text
from cspmine.reasoning.wording.phrases import Phrases
from cspmine.rules.classic import BoardProblem
from cspmine.solvers.refutations import TOTAL, total_equation


def with_reason(problem: BoardProblem, conflict: Conflict) -> Conflict:
    """The conflict, whose text now tells its sum, if it has one and is not plain already."""
    is_plain = len(conflict.clues) <= (0 if conflict.total else 1 if conflict.flags else 2)
    if conflict.sum is None or is_plain or problem.stated.facts:
        return conflict
    weights = {problem.number(cell[0] if len(cell) == 1 else cell): weight for *cell, weight in conflict.sum.clues}
    seen = problem.lifting([flag for flag in problem.flags if problem.name(flag) not in conflict.flags])
    knowledge = Knowledge(seen.model)
    equations = [*knowledge.constraints(weights), total_equation(knowledge.model)]
    reason = contradiction_text(Phrases(seen, knowledge), equations, weights | {TOTAL: conflict.sum.total}, {})
    flags = {0: "", 1: "with that flag, "}.get(len(conflict.flags), "with those flags, ")
    return replace(conflict, text=f"{conflict.text} {sentence(flags + reason)}")
