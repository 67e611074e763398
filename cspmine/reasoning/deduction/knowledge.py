"""The deductions that one clue, or two, allow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cspmine.analysis.results import Technique
from cspmine.model.model import Constraint, Model
from cspmine.model.propagation import Values
from cspmine.solvers.refutations import Proof, total_equation


class Deduction(NamedTuple):
    """`values` follow from `clues`, and from the total if that is the technique. Cells are indices.

    A hard deduction has no `proof` until `proved` finds one. Its clues have none to spare for the first of its values.
    In a variant the proof may be empty: it then takes a search of those clues' cells.
    """

    technique: Technique
    clues: tuple[int, ...]
    values: Values
    smallest: bool = True
    proof: Proof | None = None

    @property
    def is_hard(self) -> bool:
        return self.technique in ("enumeration", "total")


class Knowledge:
    """What each clue of a possible position still needs, and among which cells, as more and more cells are known.

    A constraint of a model may also allow some mines more than it needs: that many are its `leeway`.
    `shaped` has what is left of each that said more than a range, and its need and leeway are then only bounds.
    The variables from `first_helper` on are no cells. They stay unknown, so that every step is about the board.
    """

    def __init__(self, model: Model, first_helper: int | None = None, is_variant: bool = False) -> None:
        self.model = model
        self._first_helper = first_helper
        self.is_variant = is_variant or not model.has_ranges_only
        self.values: Values = {}
        self.needs: dict[int, int] = {constraint.label: constraint.low for constraint in model.constraints}
        self.leeway = {label: high - low for label, _, low, high in model.constraints if high > low}
        self.shaped = {each.label: each for each in model.constraints if type(each) is not Constraint}
        self.cells: dict[int, set[int]] = {label: set(variables) for label, variables, _, _ in model.constraints}
        self.clues_of: defaultdict[int, list[int]] = defaultdict(list)
        self._forced: dict[int, Values] = {}  # by each of the shaped alone
        for label, variables, _, _ in model.constraints:
            for cell in variables:
                self.clues_of[cell].append(label)

    def learn(self, values: Values) -> set[int]:
        """Take in new values, and return the clues that they touch."""
        touched = set()
        for cell, mined in values.items():
            self.values[cell] = mined
            for clue in self.clues_of[cell]:
                self.cells[clue].remove(cell)
                self.needs[clue] -= mined
                touched.add(clue)
        for clue in touched if self.is_variant else ():
            if clue in self.shaped:
                self._restate(self.shaped[clue].given(values))
            elif self.needs[clue] <= 0 and self.allows(clue) >= len(self.cells[clue]):
                self._restate(Constraint(clue, (), 0, 0))
        return touched

    def _restate(self, left: Constraint) -> None:
        clue, variables, low, high = left
        for cell in self.cells[clue].difference(variables):
            self.clues_of[cell].remove(clue)
        self.cells[clue], self.needs[clue], self.leeway[clue] = set(variables), low, high - low
        self._forced.pop(clue, None)
        if clue in self.shaped:
            self.shaped[clue] = left

    def add(self, constraint: Constraint) -> bool:
        """Take in a new clue, and say whether it touches an unknown cell."""
        clue, cells, low, high = left = constraint.given(self.values)
        if cells:
            self.cells[clue], self.needs[clue] = set(cells), low
            if high > low:
                self.leeway[clue] = high - low
            if type(constraint) is not Constraint:
                self.shaped[clue], self.is_variant = left, True
            for cell in cells:
                self.clues_of[cell].append(clue)
        return bool(cells)

    def of_cells(self, values: Values) -> Values:
        first = self._first_helper
        return values if first is None else {cell: mined for cell, mined in values.items() if cell < first}

    def constraints(self, clues: Iterable[int] | None = None) -> list[Constraint]:
        """What is left of some clues, or of all that still touch an unknown cell."""
        labels = [clue for clue, cells in self.cells.items() if cells] if clues is None else clues
        return [
            self.shaped.get(clue)
            or Constraint(clue, tuple(sorted(self.cells[clue])), self.needs[clue], self.allows(clue))
            for clue in labels
        ]

    def allows(self, clue: int) -> int:
        return self.needs[clue] + self.leeway.get(clue, 0)

    def remainder(self, clues: Iterable[int] | None = None) -> Model:
        """The model of the unknown cells, with the mines left as its total."""
        unknown = [cell for cell in self.model.variables if cell not in self.values]
        total = None if self.model.total is None else self.model.total - sum(self.values.values())
        return Model(unknown, self.constraints(clues), total)

    def equations(self, deduction: Deduction) -> list[Constraint]:
        """What is left of all that a deduction rests on."""
        if deduction.technique != "total":
            return self.constraints(deduction.clues)
        model = self.remainder(deduction.clues)
        return [*model.constraints, total_equation(model)]

    def alike(self, values: Values) -> list[list[int]]:
        """The cells, grouped by their value and the clues that they touch. Those that touch fewest come first."""
        groups: dict[tuple[object, ...], list[int]] = {}
        for cell in sorted(values, key=lambda cell: (len(self.clues_of[cell]), cell)):
            groups.setdefault((values[cell], *self.clues_of[cell]), []).append(cell)
        return list(groups.values())

    def clues_near(self, cell: int, reach: int) -> list[int]:
        """The clues that touch the cell, then those up to `reach` links further on, nearest first."""
        found = dict.fromkeys(self.clues_of[cell])
        rim = list(found)
        for _ in range(reach):
            linked = {other for clue in rim for shared in self.cells[clue] for other in self.clues_of[shared]}
            if not (rim := sorted(linked - found.keys())):
                break
            found |= dict.fromkeys(rim)
        return list(found)

    def by_count(self, clue: int) -> Deduction | None:
        if clue in self.shaped and type(self.shaped[clue]) is not Constraint:
            if clue not in self._forced:
                self._forced[clue] = dict(sorted(self.shaped[clue].forced().items()))
            return Deduction("count", (clue,), self._forced[clue], True, {}) if self._forced[clue] else None
        cells = self.cells[clue]
        mined = self.needs[clue] == len(cells)
        if (
            cells
            and (mined or not self.allows(clue))
            and (values := self.of_cells(dict.fromkeys(sorted(cells), mined)))
        ):
            return Deduction("count", (clue,), values, True, {clue: 1 if mined else -1})
        return None

    def by_pairs(self, clue: int) -> Iterator[Deduction]:
        for other in sorted({other for cell in self.cells[clue] for other in self.clues_of[cell]} - {clue}):
            if deduction := self.by_pair(clue, other) or self.by_pair(other, clue):
                yield deduction

    def by_pair(self, greedy: int, sparing: int) -> Deduction | None:
        """The shared cells hold no more than `sparing` needs. If that leaves `greedy` needing all its own cells, they
        are mines, the shared cells hold all of `sparing`'s mines, and its own cells are safe.

        Two ranges that each decide nothing alone can decide nothing else.
        """
        only_greedy = self.cells[greedy] - self.cells[sparing]
        if self.needs[greedy] - self.allows(sparing) != len(only_greedy):
            return None
        only_sparing = self.cells[sparing] - self.cells[greedy]
        values = self.of_cells(dict.fromkeys(sorted(only_greedy), True) | dict.fromkeys(sorted(only_sparing), False))
        technique: Technique = "overlap" if only_greedy and only_sparing else "subset"
        return Deduction(technique, (greedy, sparing), values, True, {greedy: 1, sparing: -1}) if values else None
