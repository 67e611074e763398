"""A deduction in words that suit any constraints: what some need at least, against what others allow at most."""

from collections.abc import Collection

from cspmine.base.wording import addition, listing, plural, sentence, shortened
from cspmine.model.problem import Problem
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.reasoning.wording.sums import Side, side_of
from cspmine.solvers.refutations import TOTAL, Fork, Proof, add_up

_NEEDING = "needs at least", "need at least"
_ALLOWING = "allows at most", "allow at most"


def bounds_text(problem: Problem, knowledge: Knowledge, deduction: Deduction) -> str:
    return " ".join(map(sentence, _argument(problem, knowledge, deduction)))


def _argument(problem: Problem, knowledge: Knowledge, deduction: Deduction) -> list[str]:
    equations, proof, so = knowledge.equations(deduction), deduction.proof, f"so {problem.verdict(deduction.values)}"
    if not proof or not problem.has_sums(deduction.clues):
        names = _names(problem, [equation.label for equation in equations])
        return [f"in every way to meet {names}, {problem.verdict(deduction.values)}"]
    if isinstance(proof, Fork):
        names = _names(problem, [equation.label for equation in equations])
        return [f"suppose otherwise, and try {plural(_leaves(proof), 'case')}", f"in each, {names} fail", so]
    needing, allowing = (side_of(equations, proof, sign) for sign in (1, -1))
    if len(proof) == 1 and allowing:
        return [f"{_names(problem, proof)} allows no more true variables, {so}"]
    if len(proof) == 1:
        return [f"{_names(problem, proof)} needs every variable that it has left, {so}"]
    sides = [_side(problem, side, *verbs) for side, verbs in ((needing, _NEEDING), (allowing, _ALLOWING)) if side]
    slack = add_up(equations, proof).slack
    return [
        f"of the variables left to be true, {listing(sides, 'while')}",
        f"once what they share cancels out, {f'only {slack}' if slack else 'none'} can be spared, {so}",
    ]


def _side(problem: Problem, side: Side, one: str, several: str) -> str:
    names = _names(problem, [clue for clue, _, _ in side])
    return f"{names} {several if len(side) > 1 else one} {addition([count * times for _, count, times in side])}"


def _names(problem: Problem, clues: Collection[int]) -> str:
    return shortened(["the total" if clue == TOTAL else problem.clue_words(clue) for clue in clues], "other constraint")


def _leaves(proof: Proof) -> int:
    return _leaves(proof.if_true) + _leaves(proof.if_false) if isinstance(proof, Fork) else 1
