"""The count of a problem whose components are all thin, as in nearly all play. It is quicker than any search."""

from collections.abc import Hashable

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import LimitError
from cspmine.counting.exact.count import ExactCount, Tasks
from cspmine.counting.exact.total import Shares
from cspmine.model.model import are_ranges
from cspmine.model.problem import Problem
from cspmine.model.propagation import UnsatisfiableError

_MOST_BOXES = 60
_SHARE = 0.0001  # of the work of a count, for each component


def thin_count(problem: Problem, meter: Meter, memo: Memo) -> Shares | None:
    """None if it is not thin. Raises `UnsatisfiableError` if no layout fits."""
    if problem.is_variant or meter.is_stopped:
        return None
    parts = problem.reduced(memo).parts
    shares: Shares | None = memo.get(_key(problem, meter, memo))
    if shares or any([len(each.boxes) > _MOST_BOXES or not are_ranges(each.constraints) for each in parts.components]):
        return shares
    try:
        shares = ExactCount(parts, Tasks(memo, {})).finish(
            meter, foresee=True, share=_SHARE * (1 + len(parts.components))
        )
    except LimitError:
        return None
    if not shares.factored.times:
        raise UnsatisfiableError
    keep_thin_count(problem, shares, meter, memo)
    return shares


def keep_thin_count(problem: Problem, shares: Shares, meter: Meter, memo: Memo) -> None:
    memo.keep(_key(problem, meter, memo), shares, 3 * len(problem.codes) + 400 * sum(map(len, shares.boxes)))


def _key(problem: Problem, meter: Meter, memo: Memo) -> Hashable:
    return "thin", problem.reduced(memo).key, meter.budget.work, meter.budget.memory
