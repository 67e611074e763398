"""The exact counter on ranges and long sums, against brute force and closed forms."""

from fractions import Fraction
from itertools import pairwise
from math import comb

import pytest
from hypothesis import given, settings

import cspmine
from cspmine import Constraint, Model
from cspmine.base.budget import Budget, Meter
from cspmine.counting.exact import order, tally
from cspmine.counting.exact.count import ExactCount
from cspmine.model.components import split
from cspmine.model.propagation import UnsatisfiableError
from tests.models import chances, models, solutions


def counted(model, **budget):
    """The number of solutions, and each variable's chance."""
    try:
        parts = split(model.numbered())
    except UnsatisfiableError:
        return 0, {}
    factored, boxes, interior = ExactCount(parts).finish(Meter(Budget(**budget)))
    count = factored.value
    if not count:
        return 0, {}
    found = parts.settled | dict.fromkeys(parts.interior, Fraction(*interior))
    for part, shares in zip(parts.components, boxes, strict=True):
        for box, share in zip(part.boxes, shares, strict=True):
            found |= dict.fromkeys(box.variables, Fraction(*share))
    return count, {model.variables[number]: chance for number, chance in found.items()}


def assert_counted_right(model):
    every = solutions(model)
    assert counted(model) == (len(every), chances(every, model.variables) if every else {})


@settings(max_examples=300)
@given(models())
def test_counts_and_shares(model):
    assert_counted_right(model)


@given(models())
def test_the_methods_for_wide_components_and_long_numbers(model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(order, "FEW_BOXES", 1)
        patch.setattr("cspmine.counting.exact.sweep._MOST_STATES", 1)
        patch.setattr(tally, "_PAIRS_WORTH_A_NEW_ORDER", 0.3)
        patch.setattr(tally, "_FEW_LINKS", 0)
        patch.setattr(tally, "_LONG_BITS", 8)
        assert_counted_right(model)


def test_one_to_two_of_three():
    assert counted(Model("abc", [Constraint(None, tuple("abc"), 1, 2)]))[0] == 6


@pytest.mark.parametrize("need", [15, 16, 17, 31, 32, 70])
@pytest.mark.parametrize("slack", [0, 3])
def test_long_sums_that_overlap(need, slack):
    first, second = range(2 * need), range(need, 3 * need)
    model = Model(range(3 * need), [Constraint(None, tuple(names), need, need + slack) for names in (first, second)])
    ends = [sum(comb(need, need + more - shared) for more in range(slack + 1)) for shared in range(need + 1)]
    assert counted(model)[0] == sum(comb(need, shared) * ways**2 for shared, ways in enumerate(ends))


def apart(length, total):
    return Model(range(length), [Constraint.at_most(1, pair) for pair in pairwise(range(length))], total)


def test_a_long_chain_of_ranges():
    assert counted(apart(200, 60))[0] == comb(141, 60)


def test_row_and_column_totals():
    """The 0-1 matrices of side 6 with three in each line: OEIS A058527."""
    cells = [(row, column) for row in range(6) for column in range(6)]
    lines = [[cell for cell in cells if cell[axis] == at] for axis in (0, 1) for at in range(6)]
    assert counted(Model(cells, [Constraint.exactly(3, line) for line in lines]))[0] == 297_200


@pytest.mark.parametrize(
    "model", [apart(3000, 900), Model(range(40_000), [Constraint.at_most(9000, range(30_000))], 9000)]
)
def test_huge_numbers_stop_at_the_budget(model):
    with pytest.raises(cspmine.LimitError) as stopped:
        counted(model, work=0.02, memory=20_000_000)
    assert stopped.value.limit in ("budget", "memory")
