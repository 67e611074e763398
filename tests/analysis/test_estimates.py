import statistics

import numpy as np
import pytest
from hypothesis import given, settings

import cspmine
from tests import naive
from tests.strategies import lattice, positions, scattered

SMALL_BUDGET = cspmine.Budget(work=0.15)


@settings(max_examples=60)
@given(positions(total=True))
def test_small_components_are_listed_outright(position):
    estimate = cspmine.estimate(position, flags="trust")
    assert (estimate.safe, estimate.mined) == naive.forced(position)
    for cell, chance in naive.chances(position).items():
        low, high = estimate.interval(cell)
        assert estimate[cell] == pytest.approx(float(chance), abs=1e-8)
        assert low <= float(chance) <= high


@pytest.mark.parametrize(
    "position", [scattered(20, 16, 70, 90, seed=1), lattice(9, seed=1)], ids=["scattered", "lattice"]
)
def test_wide_components_are_sampled_with_honest_intervals(position):
    exact, estimate = cspmine.probabilities(position), cspmine.estimate(position, budget=SMALL_BUDGET)
    open_question = [cell for cell in position.covered if 0 < exact[cell] < 1]
    assert (estimate.safe, estimate.mined, estimate.layouts) == (exact.safe, exact.mined, None)
    assert all(0 < estimate[cell] < 1 for cell in open_question)
    assert 0 < statistics.mean(abs(estimate[cell] - exact[cell]) for cell in open_question) < 0.03
    held = [low <= exact[cell] <= high for cell in open_question for low, high in [estimate.interval(cell)]]
    assert statistics.mean(held) > 0.85


def test_the_seed_decides_the_estimate():
    budget = cspmine.Budget(work=0.03)
    first, again, other = (
        cspmine.estimate(lattice(9, seed=2), seed=seed, budget=budget).to_rows() for seed in (42, "42", "other")
    )
    assert first == again != other


def test_auto_estimates_only_what_it_cannot_count():
    position, budget = lattice(13, seed=3), cspmine.Budget(work=0.3, memory=2000)
    auto, exact = (cspmine.analyze(position, method=method, budget=budget) for method in ("auto", "exact"))
    assert (auto.status, auto.method, auto.layouts) == ("ok", "approx", None)
    assert (exact.status, exact.method, exact.layouts, exact.probabilities) == ("undecided", None, None, None)
    assert (auto.safe, auto.mined) == (exact.safe, exact.mined)
    assert cspmine.analyze(lattice(7, seed=3)).method == "exact"


def test_mirror_cells_of_a_lattice_agree():
    """They have equal chances, so their spread is the error. The estimate knows nothing of the symmetry."""
    rows = ["".join("3" if row % 2 and column % 2 else "?" for column in range(17)) for row in range(17)]
    found = cspmine.estimate(cspmine.Position.from_rows(rows, 84), budget=cspmine.Budget(work=0.3)).to_numpy()
    spread = np.ptp([np.rot90(side, turns) for side in (found, found.T) for turns in range(4)], axis=0)
    assert 0 < np.nanmean(spread) < 0.015
    assert np.nanmax(spread) < 0.05
