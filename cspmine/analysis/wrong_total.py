"""What to say of a total that no layout has, when the clues and flags can hold without it."""

from contextlib import suppress

from cspmine.base.budget import Allowance, Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.counting.exact.count import COUNTING_WORK
from cspmine.counting.exact.possible_counts import PossibleCounts, total_oracle
from cspmine.model import count_sets
from cspmine.model.components import split
from cspmine.model.connected import Connected
from cspmine.model.model import Model
from cspmine.solvers.backbone import find_backbone, reachable_counts
from cspmine.solvers.cores import Core, Members, shrink, shrink_to_smallest
from cspmine.solvers.refutations import REFUTING_WORK, TOTAL, refuting_sum, total_equation

_MINIMAL_WORK = 20_000_000  # counting work to make the conflict minimal
_SMALLEST_WORK = 1_000_000
_MANY_CONSTRAINTS = 200


def mine_range(model: Model, meter: Meter) -> tuple[tuple[int, int] | None, Limit | None]:
    """The fewest and most mines that fit the constraints, or else the limit that came first."""
    if Connected in map(type, model.constraints):  # nothing short of a list of layouts would tell
        return None, None
    loose = Model(model.variables, model.constraints)
    forced = find_backbone(split(loose), meter).values
    try:
        try:
            counts = PossibleCounts(Allowance(meter, COUNTING_WORK)).counts(
                len(model.variables), model.constraints, forced
            )
        except LimitError:  # the solver is slower, but a wide frontier does not stop it
            parts = split(loose, forced)
            counts = reachable_counts(parts, meter) << sum(parts.settled.values())
    except LimitError as error:
        return None, error.limit
    return (count_sets.fewest(counts), count_sets.most(counts)), None


def total_core(model: Model, meter: Meter, smallest: bool, is_variant: bool) -> Core:
    """Constraints that rule out the total. Flags come last, so they are kept rather than the clues that prove them."""
    members = list(range(len(model.constraints)))
    oracle = total_oracle(model, Allowance(meter, _MINIMAL_WORK, "Finding the conflict"), is_variant)
    core = shrink(oracle, _disjoint_core(model) or _summed_core(model, meter) or members)
    if not smallest:
        return core
    allowance = Allowance(meter, _SMALLEST_WORK)
    return shrink_to_smallest(total_oracle(model, allowance, is_variant), core, members, allowance)


def _summed_core(model: Model, meter: Meter) -> Members | None:
    """The constraints of one sum that rules the total out. On a large board they are far fewer to shrink than all."""
    if len(model.constraints) < _MANY_CONSTRAINTS:
        return None
    equations = [constraint.relabelled(member) for member, constraint in enumerate(model.constraints)]
    with suppress(LimitError):
        weights = refuting_sum([*equations, total_equation(model)], {}, Allowance(meter, REFUTING_WORK))
        return sorted(weights.keys() - {TOTAL}) if weights else None
    return None


def _disjoint_core(model: Model) -> Members | None:
    """Constraints that share no cell, and whose mines or safe cells just add up to too many.

    A total that is far out has such a core, which a reader can check and which needs no count of a large board.
    """
    total = model.total or 0
    mines = [constraint.low for constraint in model.constraints]
    safe = [len(constraint.variables) - constraint.high for constraint in model.constraints]
    for needs, room in ((mines, total), (safe, len(model.variables) - total)):
        chosen, used = [], set[int]()
        for member in sorted(range(len(needs)), key=lambda member: -needs[member]):
            if room >= 0 and used.isdisjoint(cells := model.constraints[member].variables):
                chosen.append(member)
                used.update(cells)
                room -= needs[member]
        if room < 0:
            return sorted(chosen)
    return None
