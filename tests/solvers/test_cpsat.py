"""The lean way of calling CP-SAT and the public one give the same answers, and those of brute force."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cspmine import Budget, Constraint, LimitError
from cspmine.base.budget import Allowance, Meter
from cspmine.model.components import boxed
from cspmine.solvers import cpsat


@pytest.fixture(params=["lean", "public"], scope="module", autouse=True)
def way(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "public":
            patch.setattr("ortools.__version__", "99.0.0")
        elif not cpsat.ortools.__version__.startswith(cpsat.LEAN_VERSIONS):
            pytest.skip("this version of OR-Tools has no lean way")
        assert cpsat._program_type().__name__ == f"{request.param.capitalize()}Program"
        yield


groups = st.lists(st.integers(0, 6), min_size=1, max_size=5, unique=True)
constraints = st.builds(
    lambda cells, low, more: Constraint(None, tuple(cells), low, low + more), groups, *[st.integers(0, 2)] * 2
)


@settings(max_examples=60)
@given(st.lists(constraints, min_size=1, max_size=4), st.none() | st.integers(0, 255), st.booleans())
def test_a_solution_is_found_exactly_when_there_is_one(stated, counts, first_not_empty):
    component = boxed(stated)
    fitting = [
        list(mines)
        for mines in product(*(range(len(box.variables) + 1) for box in component.boxes))
        if (counts is None or counts >> sum(mines) & 1)
        and (mines[0] or not first_not_empty)
        and all(
            each.low <= sum(mines[box] for box in boxes) <= each.high
            for each, boxes in zip(stated, component.boxes_of_constraints(), strict=True)
        )
    ]
    found = cpsat.BoxSolver(component, Allowance(Meter(), 1e6)).solve(counts, {0: 0} if first_not_empty else None)
    assert found in fitting if fitting else found is None


def test_a_search_that_is_stopped_is_not_taken_for_a_proof():
    holes, pigeons = range(19), range(20)
    stated = [Constraint.exactly(1, product([pigeon], holes)) for pigeon in pigeons]
    stated += [Constraint.at_most(1, product(pigeons, [hole])) for hole in holes]
    for budget, limit in ((Budget(work=1e-6), "budget"), (Budget(time_limit=0.3), "time")):
        solver = cpsat.BoxSolver(boxed(stated), Allowance(Meter(budget), 1e9))
        assert pytest.raises(LimitError, solver.solve).value.limit == limit
