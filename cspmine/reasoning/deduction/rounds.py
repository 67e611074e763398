"""A solve in rounds on the solver path. It is told the numbers as cells open, and never sees the layout."""

from collections.abc import Callable, Iterable

from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Technique
from cspmine.base.budget import Meter
from cspmine.board.position import Position
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values
from cspmine.reasoning.deduction.knowledge import Deduction, Knowledge
from cspmine.rules.problems import board_problem
from cspmine.solvers.backbone import all_forced


class Deducer:
    """Finds each round of a possible position. A technique looks only at the clues changed since its last turn."""

    def __init__(self, position: Position, meter: Meter, memo: Memo | None = None) -> None:
        problem = board_problem(position)
        self.knowledge = Knowledge(problem.model, is_variant=problem.is_variant)
        self._meter, self._memo = meter, memo
        self._finders: dict[Technique, Callable[[set[int]], list[Deduction]]] = {
            "count": self._by_count,
            "subset": lambda clues: self._by_pairs(clues, "subset"),
            "overlap": lambda clues: self._by_pairs(clues, "overlap"),
            "enumeration": self._by_enumeration,
        }
        self._changed = {technique: set(self.knowledge.cells) for technique in self._finders}

    @property
    def is_finished(self) -> bool:
        return len(self.knowledge.values) == len(self.knowledge.model.variables)

    def next_round(self, hardest: Technique = "total") -> list[Deduction]:
        """Every deduction of the cheapest technique that has one, up to the `hardest`. None is applied yet."""
        self._meter.check()
        for technique, finder in self._finders.items():
            clues, self._changed[technique] = self._changed[technique], set()
            if deductions := finder({clue for clue in clues if self.knowledge.cells[clue]}):
                return deductions
            if technique == hardest:
                return []
        if self.knowledge.model.total is None:
            return []
        return forced_round("total", self.knowledge.remainder(), self._meter, self._memo, self.knowledge.is_variant)

    def learn(self, values: Values) -> None:
        news = {cell: mined for cell, mined in values.items() if cell not in self.knowledge.values}
        self._note_changes(self.knowledge.learn(news))

    def see(self, clues: Iterable[Constraint]) -> None:
        """Take in the clues that have just appeared."""
        self._note_changes({each.label for each in clues if self.knowledge.add(each)})

    def _note_changes(self, clues: set[int]) -> None:
        for changed in self._changed.values():
            changed |= clues

    def _by_count(self, clues: set[int]) -> list[Deduction]:
        return [deduction for clue in sorted(clues) if (deduction := self.knowledge.by_count(clue))]

    def _by_pairs(self, clues: set[int], technique: Technique) -> list[Deduction]:
        found = {deduction.clues: deduction for clue in clues for deduction in self.knowledge.by_pairs(clue)}
        return [found[pair] for pair in sorted(found) if found[pair].technique == technique]

    def _by_enumeration(self, clues: set[int]) -> list[Deduction]:
        """Only the components that hold a changed clue can have anything new."""
        knowledge, cells = self.knowledge, set[int]()
        pending = list(clues)
        while pending:
            for cell in knowledge.cells[pending.pop()] - cells:
                cells.add(cell)
                pending += [clue for clue in knowledge.clues_of[cell] if clue not in clues]
                clues.update(knowledge.clues_of[cell])
        model = Model(sorted(cells), knowledge.constraints(sorted(clues)))
        return forced_round("enumeration", model, self._meter, self._memo, knowledge.is_variant)


def forced_round(
    technique: Technique, model: Model, meter: Meter, memo: Memo | None = None, is_variant: bool = False
) -> list[Deduction]:
    """All that the model forces, as one deduction. Half a round would change the grade, so a limit raises."""
    values = all_forced(model, is_variant, meter, memo)
    clues = tuple(constraint.label for constraint in model.constraints)
    return [Deduction(technique, clues, values, smallest=False)] if values else []
