"""A solver-neutral model: named booleans, and labelled bounds on how many of some of them are true."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError


class Constraint(NamedTuple):
    """From `low` to `high` of `variables` are true. `label` is how a conflict names this constraint."""

    label: Any
    variables: tuple[Any, ...]
    low: int
    high: int

    @classmethod
    def exactly(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        return cls(label, tuple(variables), count, count)

    @classmethod
    def at_most(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        return cls(label, tuple(variables), 0, count)

    @classmethod
    def at_least(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        names = tuple(variables)
        return cls(label, names, count, max(count, len(names)))


@dataclass(frozen=True, init=False)
class Model:
    """Boolean `variables` under `constraints`. `total`, if given, is how many of all the variables are true."""

    variables: tuple[Any, ...]
    constraints: tuple[Constraint, ...]
    total: int | None

    def __init__(
        self, variables: Iterable[Hashable], constraints: Iterable[Constraint], total: int | None = None
    ) -> None:
        object.__setattr__(self, "variables", tuple(variables))
        object.__setattr__(self, "constraints", tuple(constraints))
        object.__setattr__(self, "total", total)

    def validate(self) -> None:
        """Refuse what a model stated by hand can get wrong."""
        known = set(self.variables)
        if len(known) != len(self.variables):
            raise InputError("the model lists a variable twice")
        if self.total is not None:
            whole_number(self.total, "the total")
        for number, constraint in enumerate(self.constraints):
            place = f"constraint {number} ({constraint.label!r})"
            whole_number(constraint.low, f"the low bound of {place}")
            whole_number(constraint.high, f"the high bound of {place}")
            if len(set(constraint.variables)) != len(constraint.variables):
                raise InputError(f"{place} lists a variable twice")
            for variable in constraint.variables:
                if variable not in known:
                    raise InputError(f"{place} uses {variable!r}, which is not among the model's variables")
