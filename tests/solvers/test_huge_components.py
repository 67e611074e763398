"""The paths for huge components, made to run on ones small enough to count."""

import pytest

import cspmine
from tests.strategies import lattice, scattered


@pytest.fixture(autouse=True)
def everything_is_huge(monkeypatch):
    monkeypatch.setattr("cspmine.solvers.backbone.HUGE_BOXES", 10)
    monkeypatch.setattr("cspmine.solvers.patches._PATCH_BOXES", 8)
    monkeypatch.setattr("cspmine.solvers.finder._WIDE_BOXES", 10)
    monkeypatch.setattr("cspmine.solvers.finder._SPARE_BOXES", 10)


@pytest.mark.parametrize(
    "position", [*(lattice(9, s) for s in range(3)), *(scattered(12, 12, 36, 45, s) for s in range(3))]
)
@pytest.mark.parametrize("extra_mines", [-5, -3, 0, 3, 40])
def test_patches_and_mended_counts_agree_with_the_counter(position, extra_mines):
    position = position.with_mines(position.mines + extra_mines)
    try:
        counted = cspmine.probabilities(position)
    except cspmine.ContradictionError:
        pytest.raises(cspmine.ContradictionError, cspmine.forced_cells, position)
    else:
        assert cspmine.forced_cells(position) == cspmine.ForcedCells(counted.safe, counted.mined)
