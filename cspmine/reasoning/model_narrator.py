"""The deductions of a model as steps, in the words of its labels."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from cspmine.analysis.model_conflicts import constraint_name, label_of, labelled_by_place
from cspmine.analysis.proofs import sum_and_cases
from cspmine.analysis.results import Step
from cspmine.analysis.wording import addition, listing, plural, sentence, shortened
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values
from cspmine.reasoning.narrator import Narrator
from cspmine.reasoning.rules import Deduction, Knowledge
from cspmine.reasoning.sum_text import Side, side_of
from cspmine.solvers.refutations import TOTAL, Fork, Proof, Weights, add_up

_NEEDING = "needs at least", "need at least"
_ALLOWING = "allows at most", "allow at most"


class ModelNarrator(Narrator):
    """The deductions know constraints and variables by their places in the model."""

    def __init__(self, model: Model) -> None:
        self.subject = self._model = model

    @cached_property
    def model(self) -> Model:
        return labelled_by_place(self._model)

    def name(self, variable: int) -> Any:
        return self._model.variables[variable]

    def describe(self, knowledge: Knowledge, deduction: Deduction) -> Step:
        assert deduction.proof is not None
        model, values = self._model, deduction.values
        text = " ".join(map(sentence, self._argument(knowledge.equations(deduction), deduction.proof, values)))
        return Step(
            deduction.technique,
            tuple(label_of(model, clue) for clue in sorted(deduction.clues)),
            deduction.technique == "total",
            self._variables(place for place in values if not values[place]),
            self._variables(place for place in values if values[place]),
            deduction.smallest,
            text,
            None,
            *sum_and_cases(deduction.proof, lambda clue: (label_of(model, clue),), self.name),
            caption=text,
        )

    def _argument(self, equations: Sequence[Constraint], proof: Proof, values: Values) -> list[str]:
        so = f"so {self._verdict(values)}"
        if isinstance(proof, Fork):
            names = self._names([equation.label for equation in equations])
            return [f"suppose otherwise, and try {plural(_leaves(proof), 'case')}", f"in each, {names} fail", so]
        needing, allowing = (side_of(equations, proof, sign) for sign in (1, -1))
        if len(proof) == 1 and allowing:
            return [f"{self._names(proof)} allows no more true variables, {so}"]
        if len(proof) == 1:
            return [f"{self._names(proof)} needs every variable that it has left, {so}"]
        sides = [self._side(side, *verbs) for side, verbs in ((needing, _NEEDING), (allowing, _ALLOWING)) if side]
        return [
            f"of the variables left to be true, {listing(sides, 'while')}",
            f"{self._margin(equations, proof)}, {so}",
        ]

    def _side(self, side: Side, one: str, several: str) -> str:
        names = self._names([clue for clue, _, _ in side])
        return f"{names} {several if len(side) > 1 else one} {addition([count * times for _, count, times in side])}"

    def _margin(self, equations: Sequence[Constraint], weights: Weights) -> str:
        slack = add_up(equations, weights).slack
        return f"once what they share cancels out, {f'only {slack}' if slack else 'none'} can be spared"

    def _names(self, clues: Collection[int]) -> str:
        names = ["the total" if clue == TOTAL else constraint_name(self._model, clue) for clue in clues]
        return shortened(names, "other constraint")

    def _variables(self, places: Iterable[int]) -> tuple[Any, ...]:
        return tuple(map(self.name, sorted(places)))

    def _verdict(self, values: Values) -> str:
        parts = []
        for value, word in ((True, "true"), (False, "false")):
            if names := list(map(repr, self._variables(place for place in values if values[place] == value))):
                parts.append(f"{shortened(names, 'other variable')} {'are' if len(names) > 1 else 'is'} {word}")
        return listing(parts, "while")


def _leaves(proof: Proof) -> int:
    return _leaves(proof.if_true) + _leaves(proof.if_false) if isinstance(proof, Fork) else 1
