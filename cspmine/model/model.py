"""A solver-neutral model: named booleans, and labelled bounds on how many of some of them are true."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Number
from typing import Any, NamedTuple

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError


class Constraint(NamedTuple):
    """From `low` to `high` of `variables` are true. `label` is how a conflict names this constraint."""

    label: Any
    variables: tuple[Any, ...]
    low: int
    high: int

    @property
    def can_hold(self) -> bool:
        return max(self.low, 0) <= min(self.high, len(self.variables))

    @classmethod
    def exactly(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        return cls(label, _counted(variables, "a constraint's variables"), count, count)

    @classmethod
    def at_most(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        return cls(label, _counted(variables, "a constraint's variables"), 0, count)

    @classmethod
    def at_least(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        names = _counted(variables, "a constraint's variables")
        return cls(label, names, count, max(whole_number(count, f"the low bound of {label!r}"), len(names)))


@dataclass(frozen=True, init=False)
class Model:
    """Boolean `variables` under `constraints`. `total`, if given, is how many of all the variables are true."""

    variables: tuple[Any, ...]
    constraints: tuple[Constraint, ...]
    total: int | None

    def __init__(
        self, variables: Iterable[Hashable], constraints: Iterable[Constraint], total: int | None = None
    ) -> None:
        object.__setattr__(self, "variables", _listed(variables, "a model's variables"))
        object.__setattr__(self, "constraints", _listed(constraints, "a model's constraints"))
        object.__setattr__(self, "total", total)

    def with_constraints(self, *constraints: Constraint) -> Model:
        """A copy in which these hold too.

        >>> Model("ab", []).with_constraints(Constraint.at_most(1, "ab", "not both")).constraints[0].label
        'not both'
        """
        model = Model(self.variables, [*self.constraints, *constraints], self.total)
        model.validate()
        return model

    def numbered(self) -> Model:
        """The same model with each variable named by its place in `variables`, as the engine names a board's cells."""
        places = {variable: place for place, variable in enumerate(self.variables)}
        constraints = [
            Constraint(label, tuple(sorted([places[variable] for variable in variables])), int(low), int(high))
            for label, variables, low, high in self.constraints
        ]
        return Model(range(len(places)), constraints, None if self.total is None else int(self.total))

    def validate(self) -> None:
        """Refuse what a model stated by hand can get wrong."""
        known = _distinct(self.variables, "the model")
        if self.total is not None:
            whole_number(self.total, "the total")
        for number, constraint in enumerate(self.constraints):
            if not isinstance(constraint, Constraint):
                raise InputError(f"constraint {number} must be a Constraint, not {type(constraint).__name__}")
            place = f"constraint {number} ({constraint.label!r})"
            whole_number(constraint.low, f"the low bound of {place}")
            whole_number(constraint.high, f"the high bound of {place}")
            _distinct(_counted(constraint.variables, f"the variables of {place}"), place)
            for variable in constraint.variables:
                if variable not in known:
                    raise InputError(f"{place} uses {variable!r}, which is not among the model's variables")


def require_model(model: object) -> Model:
    """Refuse anything but a sound model."""
    if not isinstance(model, Model):
        raise InputError(
            f"expected a Model, not {type(model).__name__}: make one with cspmine.Model or cspmine.build_model"
        )
    model.validate()
    return model


def _listed(items: Iterable[Any], name: str) -> tuple[Any, ...]:
    if not hasattr(items, "__iter__"):
        raise InputError(f"{name} must be a list, not {type(items).__name__}")
    return tuple(items)


def _counted(variables: Iterable[Any], name: str) -> tuple[Any, ...]:
    """A mapping may stand for its keys, as a graph's neighbours do, but not if its values read as weights."""
    if isinstance(variables, Mapping) and any(value != 1 and isinstance(value, Number) for value in variables.values()):
        raise InputError(f"{name} each count once, so they take no weights: give a list")
    return _listed(variables, name)


def _distinct(variables: tuple[Any, ...], place: str) -> set[Any]:
    try:
        distinct = set(variables)
    except TypeError as error:
        raise InputError(f"{place} has a variable that cannot be a name ({error}): write a cell as a tuple") from None
    if len(distinct) != len(variables):
        raise InputError(f"{place} lists a variable twice")
    return distinct
