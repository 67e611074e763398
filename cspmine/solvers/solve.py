"""Questions about a model stated by hand. A solution is the set of its true variables."""

from collections.abc import Collection, Hashable
from typing import Any

from cspmine.base.budget import DEFAULT_BUDGET, Allowance, Budget, Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.model.components import TOTAL, boxed, split
from cspmine.model.model import Constraint, Model, require_model
from cspmine.model.propagation import UnsatisfiableError, Values, propagate
from cspmine.solvers.backbone import SOLVING_WORK, find_backbone
from cspmine.solvers.cores import ConstraintOracle, shrink
from cspmine.solvers.whole_search import WholeSearch


def solve(model: Model, *, budget: Budget = DEFAULT_BUDGET) -> frozenset[Any] | None:
    """Some solution, or None if there is none. At a limit this raises `LimitError`, as do the calls below.

    >>> sorted(solve(Model("abc", [Constraint.exactly(0, "a")], total=2)))
    ['b', 'c']
    """
    require_model(model)
    return find_solution(model, Meter(budget))


def second_solution(
    model: Model, solution: Collection[Hashable], *, budget: Budget = DEFAULT_BUDGET
) -> frozenset[Any] | None:
    """A solution other than `solution`, or None if that is the only one."""
    require_model(model)
    try:
        true = frozenset(solution)
    except TypeError:
        raise InputError(f"a solution is a set of the model's variables, not {solution!r}") from None
    if not true <= set(model.variables) or not all(each.allows(true) for each in _with_total(model)):
        raise InputError("the first solution is not a solution of the model")
    # Another solution leaves out one of its variables, or has them all and one more.
    others = [variable for variable in model.variables if variable not in true]
    ordered = [variable for variable in model.variables if variable in true]
    meter = Meter(budget)
    for difference in (Constraint.at_most(len(true) - 1, ordered), Constraint.at_least(1, others)):
        found = find_solution(Model(model.variables, [*model.constraints, difference], model.total), meter)
        if found is not None:
            return found
    return None


def forced_values(model: Model, *, budget: Budget = DEFAULT_BUDGET) -> dict[Any, bool] | None:
    """The variables that have the same value in every solution, or None if there is no solution."""
    require_model(model)
    try:
        backbone = find_backbone(split(model), Meter(budget))
    except UnsatisfiableError:
        return None
    if backbone.limit:
        raise LimitError(backbone.limit)
    return backbone.values


def find_conflict(model: Model, *, budget: Budget = DEFAULT_BUDGET) -> tuple[Constraint, ...] | None:
    """Constraints that cannot all hold, but can once any one is dropped; or None if the model has a solution.

    The total takes part, as a constraint labelled "total", only if the other constraints can hold without it.
    """
    require_model(model)
    meter = Meter(budget)
    if find_solution(model, meter) is not None:
        return None
    constraints = _with_total(model)
    allowance = Allowance(meter, SOLVING_WORK)
    with ConstraintOracle(constraints, allowance) as oracle:
        members = oracle.refute(list(range(len(model.constraints)))) or list(range(len(constraints)))
        core = shrink(oracle, members)
    if not core.minimal:
        allowance.spend(0)  # raises the limit that stopped the shrinking
    return tuple(constraints[member] for member in core.members)


def find_solution(model: Model, meter: Meter, given: Values | None = None) -> frozenset[Any] | None:
    try:
        values, constraints = propagate(model.constraints, given)
    except UnsatisfiableError:
        return None
    true = [variable for variable, value in values.items() if value]
    if model.total is not None:
        rest = [variable for variable in model.variables if variable not in values]
        constraints.append(Constraint.exactly(model.total - len(true), rest, TOTAL))
    if not constraints:
        return frozenset(true)
    whole = boxed(constraints)
    if whole.must_connect:
        with WholeSearch(constraints, Allowance(meter, SOLVING_WORK)) as search:
            found = search.find()
            return None if found is None else frozenset(true).union(search.true(found))
    from cspmine.solvers.cpsat import BoxSolver  # slow to import

    mines = BoxSolver(whole, Allowance(meter, SOLVING_WORK), relax=model.total is not None).solve()
    if mines is None:
        return None
    return frozenset(true).union(*[box.variables[:count] for box, count in zip(whole.boxes, mines, strict=True)])


def _with_total(model: Model) -> list[Constraint]:
    total = [] if model.total is None else [Constraint.exactly(model.total, model.variables, "total")]
    return [*model.constraints, *total]
