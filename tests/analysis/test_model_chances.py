"""`probabilities` and `estimate` of a model, against brute force."""

import pickle

import pytest
from hypothesis import given, settings

import cspmine
from cspmine import Constraint, Model
from tests.models import chances, models, solutions


@settings(max_examples=80)
@given(models(most=9))
def test_counted_and_estimated(model):
    every = solutions(model)
    if not every:
        for call in (cspmine.probabilities, cspmine.estimate):
            assert pytest.raises(cspmine.ContradictionError, call, model).value.conflict.minimal
        return
    true = chances(every, model.variables)
    exact, estimate = cspmine.probabilities(model), cspmine.estimate(model)
    assert (dict(exact), exact.layouts, estimate.layouts) == (true, len(every), None)
    assert dict(estimate) == pytest.approx({name: float(chance) for name, chance in true.items()}, abs=1e-8)
    for found in (exact, estimate):
        assert (found.safe, found.mined) == tuple({name for name in true if true[name] == end} for end in (0, 1))
        assert pickle.loads(pickle.dumps(found)) == found


def test_a_wide_model_with_ranges_is_sampled():
    cells = [(row, column) for row in range(7) for column in range(7)]
    blocks = [[(r + down, c + right) for down in (0, 1) for right in (0, 1)] for r, c in cells if max(r, c) < 6]
    rows = [Constraint.at_most(3, cells[start : start + 7]) for start in range(0, 49, 7)]
    model = Model(cells, [*(Constraint.at_least(1, block) for block in blocks), *rows], 17)
    exact, estimate = cspmine.probabilities(model), cspmine.estimate(model, budget=cspmine.Budget(work=0.2))
    assert all(map(estimate.is_estimated, cells))
    assert max(abs(estimate[cell] - exact[cell]) for cell in cells) < 0.03
    held = [low <= exact[cell] <= high for cell in cells for low, high in [estimate.interval(cell)]]
    assert sum(held) > 0.8 * len(held)  # on so small a board, intervals miss together


def test_an_unknown_variable_is_refused():
    found = cspmine.probabilities(Model("ab", []))
    assert "c" not in found
    pytest.raises(cspmine.InputError, found.interval, "c")
