"""Constraints that say more than how many of their variables are true."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, Self

from cspmine.base.errors import InputError
from cspmine.model.diagrams import Diagram, Summary, machine, summary
from cspmine.model.model import Constraint


class Shaped(Constraint):
    """`low` and `high` hold in every solution, so whatever follows from them alone is true. `form` says the rest."""

    form: Any

    def __new__(cls, label: Any, variables: tuple[Any, ...], low: int, high: int, form: Hashable) -> Self:
        made = super().__new__(cls, label, variables, low, high)
        made.form = form
        return made

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (*self, self.form)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shaped) and tuple.__eq__(self, other) and self.form == other.form

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self.form))

    def relabelled(self, label: Any, variables: tuple[Any, ...] | None = None) -> Self:
        return type(self)(label, self.variables if variables is None else variables, self.low, self.high, self.form)

    def allows(self, true: Collection[Any]) -> bool:
        return self.given({variable: variable in true for variable in self.variables}).can_hold


class Table(Shaped):
    """Any function of a few variables, whose places in the diagram are their places in `variables`."""

    form: Diagram

    def given(self, values: Mapping[Any, bool]) -> Constraint:
        known = tuple(map(values.get, self.variables))
        return (
            self if known.count(None) == len(known) else stated(self.label, self.variables, summary(self.form, known))
        )

    def forced(self, quickly: bool = False) -> dict[Any, bool]:
        return {self.variables[place]: value for place, value in summary(self.form).forced.items()}

    def allows(self, true: Collection[Any]) -> bool:
        return self.form.holds([variable in true for variable in self.variables])


def stated(label: Any, variables: Sequence[Any], left: Summary) -> Constraint:
    """The plainest constraint that says so, of just the variables that matter."""
    names = tuple([variables[place] for place in left.places])
    if left.is_range:
        return Constraint(label, names, left.low, left.high)
    return Table(label, names, left.low, left.high, left.diagram)


def weighted_sum(label: Any, weights: Mapping[Any, int], allowed: Collection[int]) -> Constraint:
    terms = list(weights.values())
    diagram = machine(len(terms), 0, lambda so_far, place, value: so_far + terms[place] * value, allowed.__contains__)
    return stated(label, list(weights), summary(diagram))


def listed_rows(label: Any, variables: Sequence[Any], rows: Iterable[Any]) -> Constraint:
    allowed = set()
    for row in rows:
        if not isinstance(row, Iterable) or len(row := tuple(row)) != len(variables) or not set(row) <= {0, 1}:
            raise InputError(f"a row of the table {label!r} needs {len(variables)} values of 0 or 1, not {row!r:.40}")
        allowed.add(tuple(map(bool, row)))

    def step(tails: frozenset[tuple[bool, ...]], _: int, value: bool) -> frozenset[tuple[bool, ...]] | None:
        return frozenset([tail[1:] for tail in tails if tail[0] == value]) or None

    return stated(label, variables, summary(machine(len(variables), frozenset(allowed), step, bool)))
