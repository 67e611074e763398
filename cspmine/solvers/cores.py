"""Shrinking a set of members that cannot all hold: to a minimal one, then to the smallest."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, Self

from cspmine.base.budget import Allowance
from cspmine.base.errors import Limit, LimitError
from cspmine.model.model import Constraint
from cspmine.model.propagation import Values
from cspmine.solvers.sat import Sat

Members = list[int]

_SOON = 4  # slices of a search


class Oracle(Protocol):
    def refute(self, members: Members) -> Members | None:
        """Some of `members` that cannot all hold, or None if they all can."""

    def also_holding(self) -> Collection[int]:
        """After `refute` gave None: members that can hold together with those, as far as that is known for free."""


class Core(NamedTuple):
    """It is minimal unless a `limit` stopped the shrinking."""

    members: Members
    smallest: bool = False
    limit: Limit | None = None

    @property
    def minimal(self) -> bool:
        return self.limit is None


class ConstraintOracle:
    """Members are places in `constraints`. The `total`, and the values in `given`, hold in every question."""

    def __init__(
        self, constraints: Sequence[Constraint], allowance: Allowance, total: Constraint | None = None
    ) -> None:
        names = dict.fromkeys(variable for each in (*constraints, total) if each for variable in each.variables)
        self.given: Values = {}
        self._numbers: dict[Any, int] = {name: len(constraints) + place for place, name in enumerate(names, 1)}
        self._sat = Sat(len(constraints) + len(names), allowance)
        self._bounds = [({self._numbers[name] for name in names}, low, high) for _, names, low, high in constraints]
        self._shaped = {member: each for member, each in enumerate(constraints) if type(each) is not Constraint}
        for member, each in enumerate(constraints):
            literals = [self._numbers[name] for name in each.variables]
            self._sat.add_constraint(each, literals if member in self._shaped else sorted(literals), member + 1)
        if total:
            self._sat.add_total([self._numbers[name] for name in total.variables], total.low)
        self._sat.prefer(range(1, len(constraints) + 1))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sat.__exit__()

    @contextmanager
    def spending(self, allowance: Allowance) -> Iterator[Allowance]:
        """Draw on another allowance for a while."""
        usual, self._sat.allowance = self._sat.allowance, allowance
        try:
            yield allowance
        finally:
            self._sat.allowance = usual

    def refute(self, members: Members) -> Members | None:
        if self._sat.solve(self._assuming(members)):
            return None
        return sorted(literal - 1 for literal in self._sat.core() if 0 < literal <= len(self._bounds))

    def answers_soon(self, members: Members) -> bool:
        return any(self._sat.try_briefly(self._assuming(members)) is not None for _ in range(_SOON))

    def _assuming(self, members: Members) -> list[int]:
        given = [self._numbers[name] * (1 if value else -1) for name, value in self.given.items()]
        return given + [member + 1 for member in members]

    def prefer(self, true: Collection[Any]) -> None:
        """Have the next solution differ little from this one."""
        self._sat.prefer([number if name in true else -number for name, number in self._numbers.items()])

    def values(self) -> Values:
        """After `refute` gave None: the solution."""
        solution = self._sat.solution()
        return {name: solution[number - 1] > 0 for name, number in self._numbers.items()}

    def also_holding(self) -> Collection[int]:
        true = set(self._sat.solution())
        self._sat.allowance.spend(len(self._bounds) / 20)
        fitting = [member for member, (names, low, high) in enumerate(self._bounds) if low <= len(names & true) <= high]
        if not self._shaped:
            return fitting
        mines = {name for name, number in self._numbers.items() if number in true}
        return [member for member in fitting if member not in self._shaped or self._shaped[member].allows(mines)]


def shrink(oracle: Oracle, members: Members) -> Core:
    """Drop members of a refuted set while it stays refuted. At a limit, what is left is still refuted."""
    needed: Members = []
    untested = list(members)
    chunk = max(len(untested) // 4, 1)
    try:
        while untested:
            core = oracle.refute(needed + untested[chunk:])
            if core is not None:
                kept = set(core)
                untested = [member for member in untested[chunk:] if member in kept]
                chunk = min(2 * chunk, len(untested) // 4 + 1)
            elif chunk > 1:
                chunk //= 2
            else:
                needed.append(untested.pop(0))
    except LimitError as error:
        return Core(sorted(needed + untested), limit=error.limit)
    return Core(sorted(needed), smallest=not needed)


def find_smaller(oracle: Oracle, members: Members, size: int, allowance: Allowance) -> Members | None:
    """A refuted set of fewer than `size` of `members`, or None if it is proved that there is none.

    This is the implicit hitting set method (Ignatiev and others, 2015). Every refuted set has a member outside each
    set that can hold. So propose a small set that does; if it can hold too, grow it as far as it will, and repeat.
    """
    with Sat(len(members), allowance) as proposer:
        proposer.add_bounds(range(1, len(members) + 1), 0, size - 1)
        while proposer.solve():
            proposal = [members[literal - 1] for literal in proposer.solution() if literal > 0]
            core = oracle.refute(proposal)
            if core is not None:
                return core
            holding = _grow(oracle, proposal, members)
            proposer.add_clause([place for place, member in enumerate(members, 1) if member not in holding])
    return None


def shrink_to_smallest(oracle: Oracle, core: Core, members: Members, allowance: Allowance) -> Core:
    """A minimal core that is the smallest among `members`, if the allowance lasts, and else the best found."""
    try:
        while core.minimal and not core.smallest:
            smaller = find_smaller(oracle, members, len(core.members), allowance)
            if smaller is None:
                return core._replace(smallest=True)
            shrunk = shrink(oracle, smaller)
            if not shrunk.minimal:
                break
            core = shrunk
    except LimitError:
        pass
    return core


def _grow(oracle: Oracle, start: Members, members: Members) -> set[int]:
    allowed = set(members)
    holding = allowed.intersection([*start, *oracle.also_holding()])
    for member in members:
        if member not in holding and oracle.refute([*sorted(holding), member]) is None:
            holding |= allowed.intersection([member, *oracle.also_holding()])
    return holding
