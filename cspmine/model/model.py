"""A solver-neutral model: named booleans, and labelled bounds on how many of some of them are true."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import filterfalse
from numbers import Number
from typing import Any, NamedTuple

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError

_ANY_SUM = 10**18


class Constraint(NamedTuple):
    """From `low` to `high` of `variables` are true. `label` is how a conflict names this constraint."""

    label: Any
    variables: tuple[Any, ...]
    low: int
    high: int

    @property
    def can_hold(self) -> bool:
        return max(self.low, 0) <= min(self.high, len(self.variables))

    def allows(self, true: Collection[Any]) -> bool:
        return self.low <= sum([variable in true for variable in self.variables]) <= self.high

    def given(self, values: Mapping[Any, bool]) -> Constraint:
        """What is left of it once some variables have these values."""
        label, variables, low, high = self
        true = sum(filter(None, map(values.get, variables)))
        return Constraint(label, tuple(filterfalse(values.__contains__, variables)), low - true, high - true)

    def forced(self, quickly: bool = False) -> dict[Any, bool]:
        """The values that it leaves no choice about, if it can hold."""
        return dict.fromkeys(self.variables, self.high > 0) if self.high == 0 or self.low == len(self.variables) else {}

    def relabelled(self, label: Any, variables: tuple[Any, ...] | None = None) -> Constraint:
        """The same, with a new label and perhaps a new name for each variable."""
        return Constraint(label, self.variables if variables is None else variables, self.low, self.high)

    @classmethod
    def exactly(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        """If `variables` maps each to a number, here and below, that is its weight."""
        if _has_weights(variables):
            return cls.among([count], variables, label)
        return cls(label, _listed(variables, "a constraint's variables"), count, count)

    @classmethod
    def at_most(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        if _has_weights(variables):
            return cls.among(range(-_ANY_SUM, whole_number(count, "a bound", -_ANY_SUM) + 1), variables, label)
        return cls(label, _listed(variables, "a constraint's variables"), 0, count)

    @classmethod
    def at_least(cls, count: int, variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        if _has_weights(variables):
            return cls.among(range(whole_number(count, "a bound", -_ANY_SUM), _ANY_SUM), variables, label)
        names = _listed(variables, "a constraint's variables")
        return cls(label, names, count, max(whole_number(count, f"the low bound of {label!r}"), len(names)))

    @classmethod
    def among(cls, counts: Iterable[int], variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        """The number of true variables is one of `counts`.

        >>> Constraint.among({0, 3}, {"a": 2, "b": 1}).allows({"a", "b"})
        True
        """
        from cspmine.model.shaped import weighted_sum

        names = _listed(variables, "a constraint's variables")
        _distinct(names, f"the constraint {label!r}")
        given = variables if isinstance(variables, Mapping) and _has_weights(variables) else dict.fromkeys(names, 1)
        weights = {name: whole_number(weight, f"the weight of {name!r}", -_ANY_SUM) for name, weight in given.items()}
        if not isinstance(counts, range):
            counts = {whole_number(count, "a count", -_ANY_SUM) for count in _listed(counts, "the counts")}
        return weighted_sum(label, weights, counts)

    @classmethod
    def table(cls, rows: Iterable[Iterable[int]], variables: Iterable[Hashable], label: Hashable = None) -> Constraint:
        """The variables, in order, have the values of one of the `rows` of 0 and 1."""
        from cspmine.model.shaped import listed_rows

        names = _listed(variables, "a constraint's variables")
        _distinct(names, f"the constraint {label!r}")
        return listed_rows(label, names, _listed(rows, "a table's rows"))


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

    @property
    def has_ranges_only(self) -> bool:
        return are_ranges(self.constraints)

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
            Constraint(each.label, tuple(sorted(numbers)), int(each.low), int(each.high))
            if type(each) is Constraint
            else each.relabelled(each.label, numbers)
            for each in self.constraints
            for numbers in [tuple([places[variable] for variable in each.variables])]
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
            whole_number(constraint.high, f"the high bound of {place}", -1)  # as it is where nothing fits
            if _has_weights(constraint.variables):
                raise InputError(f"{place} has weights, so make it with Constraint.exactly or Constraint.among")
            _distinct(_listed(constraint.variables, f"the variables of {place}"), place)
            for variable in constraint.variables:
                if variable not in known:
                    raise InputError(f"{place} uses {variable!r}, which is not among the model's variables")


def are_ranges(constraints: Iterable[Constraint]) -> bool:
    return set(map(type, constraints)) <= {Constraint}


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


def _has_weights(variables: object) -> bool:
    """A mapping may just stand for its keys, as a graph's neighbours do."""
    return isinstance(variables, Mapping) and any(each != 1 and isinstance(each, Number) for each in variables.values())


def _distinct(variables: tuple[Any, ...], place: str) -> set[Any]:
    try:
        distinct = set(variables)
    except TypeError as error:
        raise InputError(f"{place} has a variable that cannot be a name ({error}): write a cell as a tuple") from None
    if len(distinct) != len(variables):
        raise InputError(f"{place} lists a variable twice")
    return distinct
