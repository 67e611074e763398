"""Why a model has no solution, in the words of its labels."""

from dataclasses import replace
from typing import Any

from cspmine.analysis.proofs import with_proof
from cspmine.analysis.results import Conflict
from cspmine.analysis.wording import listing, shortened
from cspmine.analysis.wrong_total import mine_range, total_core
from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import LimitError
from cspmine.model.model import Model
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.cores import ConstraintOracle, Core, shrink
from cspmine.solvers.refutations import REFUTING_WORK, total_equation


def model_conflict(model: Model, meter: Meter) -> Conflict:
    """A minimal conflict of a model that is known to have no solution. Its `clues` are the constraints' labels."""
    numbered = labelled_by_place(model)
    members = list(range(len(model.constraints)))
    try:
        with ConstraintOracle(numbered.constraints, Allowance(meter, SOLVING_WORK)) as oracle:
            refuted = oracle.refute(members)
            core = None if refuted is None else shrink(oracle, refuted)
    except LimitError as error:
        return _conflict(model, Core(members, limit=error.limit), model.total is not None, None)
    if core:
        conflict = _conflict(model, core, False, None)
    else:
        core = total_core(numbered, meter, smallest=False)
        fitting, limit = mine_range(numbered, meter)
        conflict = replace(_conflict(model, core, True, fitting), limit=core.limit or limit)
    equations = [numbered.constraints[member] for member in core.members] + [total_equation(numbered)] * conflict.total
    proving = Allowance(meter, REFUTING_WORK)
    return with_proof(
        conflict, equations, lambda place: (label_of(model, place),), model.variables.__getitem__, proving
    )


def labelled_by_place(model: Model) -> Model:
    """The model with its variables numbered, and its constraints too, since their labels need not differ."""
    numbered = model.numbered()
    constraints = [constraint._replace(label=place) for place, constraint in enumerate(numbered.constraints)]
    return Model(numbered.variables, constraints, numbered.total)


def label_of(model: Model, place: int) -> Any:
    """A constraint that has no label is known by its place."""
    label = model.constraints[place].label
    return place if label is None else label


def constraint_name(model: Model, place: int) -> str:
    label = model.constraints[place].label
    return f"constraint {place}" if label is None else repr(label)


def _conflict(model: Model, core: Core, total: bool, fitting: tuple[int, int] | None) -> Conflict:
    names = shortened([constraint_name(model, member) for member in core.members], "other constraint")
    parts = [names] * bool(names) + [f"a total of {model.total}"] * total
    text = f"No solution fits {listing(parts, 'with' if len(core.members) > 1 else 'and')}"
    text += " together." if len(core.members) + total > 1 else "."
    if fitting:
        text += f" Without the total, from {fitting[0]} to {fitting[1]} of the variables are true."
    labels = tuple(label_of(model, member) for member in core.members)
    return Conflict(labels, (), total, fitting, text, core.minimal, core.smallest, limit=core.limit)
