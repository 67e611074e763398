"""Why a model has no solution, in the words of its labels."""

from collections.abc import Sequence
from typing import Any

from cspmine.analysis.results import Conflict
from cspmine.analysis.wording import listing
from cspmine.analysis.wrong_total import mine_range, total_core
from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.model.model import Constraint, Model
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.cores import ConstraintOracle, Core, shrink

_MOST_NAMED = 8


def model_conflict(model: Model, meter: Meter) -> Conflict:
    """A minimal conflict of a model that is known to have no solution. Its `clues` are the constraints' labels."""
    numbered = model.numbered()
    members = list(range(len(model.constraints)))
    try:
        with ConstraintOracle(numbered.constraints, Allowance(meter, SOLVING_WORK)) as oracle:
            if (refuted := oracle.refute(members)) is not None:
                return _conflict(model, shrink(oracle, refuted), False, None)
    except LimitError:
        return _conflict(model, Core(members), model.total is not None, None)
    return _conflict(model, total_core(numbered, meter, smallest=False), True, mine_range(numbered, meter))


def _conflict(model: Model, core: Core, total: bool, fitting: tuple[int, int] | None) -> Conflict:
    names = [_name(model.constraints[member], member) for member in core.members]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED // 2 :] = [f"{len(names) - _MOST_NAMED // 2} other constraints"]
    if total:
        names.append(f"a total of {model.total}")
    text = f"No solution fits {listing(names)}{' together' * (len(names) > 1)}."
    if fitting:
        text += f" Without the total, from {fitting[0]} to {fitting[1]} of the variables are true."
    labels: Sequence[Any] = [model.constraints[member].label for member in core.members]
    return Conflict(tuple(labels), (), total, fitting, text, core.minimal, core.smallest)


def _name(constraint: Constraint, number: int) -> str:
    return f"constraint {number}" if constraint.label is None else repr(constraint.label)
