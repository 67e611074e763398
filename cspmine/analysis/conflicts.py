"""Why a position is impossible.

The members of a conflict are clues and flags. Dropping a clue leaves its cell open with no number, and dropping a flag
leaves its cell covered, so here a flag is a constraint on a variable, like any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cspmine.analysis.conflict_text import local_conflict_text, total_conflict_text
from cspmine.analysis.proofs import with_proof
from cspmine.analysis.results import Conflict
from cspmine.analysis.wrong_total import mine_range, total_core
from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.board.position import FLAG, Position
from cspmine.model.components import linked_groups
from cspmine.model.indexed import indexed_model
from cspmine.model.model import Constraint, Model
from cspmine.solvers.backbone import SOLVING_WORK
from cspmine.solvers.cores import ConstraintOracle, Core, shrink, shrink_to_smallest
from cspmine.solvers.refutations import REFUTING_WORK, reduced, total_equation

_SMALLEST_WORK = 60_000  # solver work to spend on proving each conflict the smallest


def one_conflict(position: Position, meter: Meter) -> Conflict:
    """A minimal conflict of a position that is known to be impossible."""
    model = member_model(position)
    try:
        local = next(_local_conflicts(position, model, meter, smallest=False), None)
    except LimitError as error:
        return _unlocated(position, error)
    return local or _total_conflict(position, model, meter, smallest=False)


def all_conflicts(position: Position, meter: Meter) -> tuple[list[Conflict], Limit | None]:
    """Conflicts that share no member, smallest first, such that the rest can hold; or those found before a limit."""
    model = member_model(position)
    conflicts: list[Conflict] = []
    limit = None
    try:
        conflicts.extend(_local_conflicts(position, model, meter, smallest=True))
    except LimitError as error:
        if not conflicts:
            return [_unlocated(position, error)], error.limit
        limit = error.limit
    if not conflicts:
        return [_total_conflict(position, model, meter, smallest=True)], None
    conflicts.sort(key=_size)
    least = _size(conflicts[0])
    proved = least <= 2 or (limit is None and all(conflict.smallest for conflict in conflicts))
    return [replace(conflict, smallest=proved and _size(conflict) == least) for conflict in conflicts], limit


def _unlocated(position: Position, error: LimitError) -> Conflict:
    text = f"No layout fits this position, but {error} before the culprits were found."
    total = position.mines is not None
    return Conflict(
        tuple(position.clues), tuple(sorted(position.flags)), total, None, text, minimal=False, limit=error.limit
    )


def member_model(position: Position) -> Model:
    """A constraint for each clue and each flag, labelled with its cell's index."""
    unflagged = indexed_model(position.without_flags())
    flags = [Constraint.exactly(1, [cell], cell) for cell, code in enumerate(position.codes) if code == FLAG]
    return Model(unflagged.variables, [*unflagged.constraints, *flags], unflagged.total)


def _size(conflict: Conflict) -> int:
    return len(conflict.clues) + len(conflict.flags)


def _local_conflicts(position: Position, model: Model, meter: Meter, smallest: bool) -> Iterator[Conflict]:
    allowance, proving = Allowance(meter, SOLVING_WORK), Allowance(meter, REFUTING_WORK)
    # A clue that fails by itself is the plainest conflict there is.
    alone = {constraint for constraint in model.constraints if constraint.low > len(constraint.variables)}
    for constraint in sorted(alone):
        yield _conflict(position, [constraint], Core([0], smallest=True), proving)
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
                yield _conflict(position, group, core, proving)
                members = [member for member in members if member not in core.members]


def _total_conflict(position: Position, model: Model, meter: Meter, smallest: bool) -> Conflict:
    fitting, limit = mine_range(model, meter)
    core = total_core(model, meter, smallest)
    conflict = _conflict(position, model.constraints, core, Allowance(meter, REFUTING_WORK), model, fitting)
    return replace(conflict, limit=conflict.limit or limit)


def _conflict(
    position: Position,
    constraints: Sequence[Constraint],
    core: Core,
    proving: Allowance,
    whole: Model | None = None,
    mine_range: tuple[int, int] | None = None,
) -> Conflict:
    """The `whole` model is given if its total is to blame."""
    members = sorted(constraints[member] for member in core.members)
    flags = [cell for cell, _, _, _ in members if position.codes[cell] == FLAG]
    equations = [member for member in members if position.codes[member.label] != FLAG]
    clues = [equation.label for equation in equations]
    if whole:
        equations.append(total_equation(whole))
        text = total_conflict_text(position, clues, flags, mine_range)
    else:
        text = local_conflict_text(position, clues, flags)
    cell = position.grid.cell
    named = tuple(map(cell, clues)), tuple(map(cell, flags))
    conflict = Conflict(*named, bool(whole), mine_range, text, core.minimal, core.smallest, limit=core.limit)
    return with_proof(conflict, list(reduced(equations, dict.fromkeys(flags, True))), cell, cell, proving)
