"""Why a position is impossible, or a model has no solution.

The members of a conflict are clues and flags. Dropping a clue leaves its cell open with no number, and dropping a flag
leaves its cell covered, so here a flag is a constraint on a variable, like any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cspmine.analysis.conflict_text import conflict_text
from cspmine.analysis.flag_text import flag_advice
from cspmine.analysis.proofs import with_proof
from cspmine.analysis.results import Conflict
from cspmine.analysis.wrong_total import mine_range, total_core
from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.model.components import linked_groups
from cspmine.model.model import Constraint, Model
from cspmine.model.problem import Problem
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.cores import ConstraintOracle, Core, shrink, shrink_to_smallest
from cspmine.solvers.refutations import REFUTING_WORK, reduced, total_equation

_SMALLEST_WORK = 60_000  # solver work to spend on proving each conflict the smallest


def one_conflict(problem: Problem, meter: Meter) -> Conflict:
    """A minimal conflict of a position that is known to be impossible."""
    model = problem.members
    try:
        local = next(_local_conflicts(problem, model, meter, smallest=False), None)
    except LimitError as error:
        return _unlocated(problem, error)
    return with_flag_advice(problem, local or _total_conflict(problem, model, meter, smallest=False))


def all_conflicts(problem: Problem, meter: Meter) -> tuple[list[Conflict], Limit | None]:
    """Conflicts that share no member, smallest first, such that the rest can hold; or those found before a limit."""
    model = problem.members
    conflicts: list[Conflict] = []
    limit = None
    try:
        conflicts.extend(_local_conflicts(problem, model, meter, smallest=True))
    except LimitError as error:
        if not conflicts:
            return [_unlocated(problem, error)], error.limit
        limit = error.limit
    if not conflicts:
        return [_total_conflict(problem, model, meter, smallest=True)], None
    conflicts.sort(key=_size)
    least = _size(conflicts[0])
    proved = least <= 2 or (limit is None and all(conflict.smallest for conflict in conflicts))
    return [replace(conflict, smallest=proved and _size(conflict) == least) for conflict in conflicts], limit


def with_flag_advice(problem: Problem, conflict: Conflict) -> Conflict:
    advice = flag_advice(problem.flag_check.verdicts, conflict.flags)
    return replace(conflict, text=f"{conflict.text} {advice}") if advice else conflict


def _unlocated(problem: Problem, error: LimitError) -> Conflict:
    text = f"No layout fits this position, but {error} before the culprits were found."
    clues, rules = problem.cited(each.label for each in problem.members.constraints if not problem.is_flag(each.label))
    total = problem.model.total is not None
    return Conflict(
        clues, problem.named(problem.flags), total, None, text, minimal=False, limit=error.limit, rules=rules
    )


def _size(conflict: Conflict) -> int:
    return len(conflict.clues) + len(conflict.flags) + len(conflict.rules)


def _local_conflicts(problem: Problem, model: Model, meter: Meter, smallest: bool) -> Iterator[Conflict]:
    allowance, proving = Allowance(meter, SOLVING_WORK), Allowance(meter, REFUTING_WORK)
    # A clue that fails by itself is the plainest conflict there is.
    alone = {constraint for constraint in model.constraints if not constraint.can_hold}
    for constraint in sorted(alone):
        yield _conflict(problem, [constraint], Core([0], smallest=True), proving)
    for group in linked_groups([constraint for constraint in model.constraints if constraint not in alone]):
        members = list(range(len(group)))
        with ConstraintOracle(group, allowance) as oracle:
            while len(members) > 1 and (refuted := oracle.refute(members)) is not None:
                core = shrink(oracle, refuted)
                if len(core.members) == 2:
                    core = core._replace(smallest=True)
                elif smallest:
                    with oracle.spending(Allowance(meter, _SMALLEST_WORK)) as share:
                        core = shrink_to_smallest(oracle, core, members, share)
                yield _conflict(problem, group, core, proving)
                members = [member for member in members if member not in core.members]


def _total_conflict(problem: Problem, model: Model, meter: Meter, smallest: bool) -> Conflict:
    fitting, limit = mine_range(model, meter)
    core = total_core(model, meter, smallest, problem.is_variant)
    conflict = _conflict(problem, model.constraints, core, Allowance(meter, REFUTING_WORK), model, fitting)
    return replace(conflict, limit=conflict.limit or limit)


def _conflict(
    problem: Problem,
    constraints: Sequence[Constraint],
    core: Core,
    proving: Allowance,
    whole: Model | None = None,
    mine_range: tuple[int, int] | None = None,
) -> Conflict:
    """The `whole` model is given if its total is to blame."""
    members = sorted(constraints[member] for member in core.members)
    flags = [member.label for member in members if problem.is_flag(member.label)]
    equations = [member for member in members if not problem.is_flag(member.label)]
    clues = [equation.label for equation in equations]
    if whole:
        equations.append(total_equation(whole))
    text = conflict_text(problem, clues, flags, bool(whole), mine_range)
    cells, rules = problem.cited(clues)
    named = cells, problem.named(flags), bool(whole), mine_range, text
    conflict = Conflict(*named, core.minimal, core.smallest, limit=core.limit, rules=rules)
    if not problem.has_sums(clues):
        return conflict
    return with_proof(conflict, list(reduced(equations, dict.fromkeys(flags, True))), problem, proving)
