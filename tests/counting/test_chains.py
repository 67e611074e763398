"""The sampler of wide components, on small models whose answers brute force knows."""

import random

import numpy as np
import pytest
from hypothesis import given, settings

from cspmine import Budget, Constraint, Model
from cspmine.base.budget import Allowance, Meter
from cspmine.counting.estimates import chains, listing
from cspmine.counting.estimates.approximate import approximate
from cspmine.counting.estimates.chain_moves import find_move
from cspmine.counting.estimates.intervals import intervals
from cspmine.counting.estimates.population import Population
from cspmine.model.components import merged, split
from tests.models import chances, models, small_model, solutions


def frontier(model):
    """A possible model's components as one, with each of their solutions as the mines in each box."""
    wide = merged(split(model.numbered()).components)
    every = solutions(Model([name for box in wide.boxes for name in box.variables], wide.constraints))
    return wide, [tuple(len(chosen.intersection(box.variables)) for box in wide.boxes) for chosen in every]


@settings(max_examples=60)
@given(models(most=9))
def test_moves_lead_from_solution_to_solution_and_chains_hold_only_solutions(model):
    if not solutions(model) or not (found := frontier(model))[0].boxes:
        return
    wide, every = found
    start, members = every[0], wide.boxes_of_constraints()
    population = Population(wide, [start], 64, np.random.default_rng(1))
    for box, (cells, _) in enumerate(wide.boxes):
        for step in [step for step in (1, -1) if 0 <= start[box] + step <= len(cells)]:
            move = find_move(wide, members, start, box, step, Allowance(Meter(), 1e6))
            assert (move is not None) == any((other[box] - start[box]) * step > 0 for other in every)
            if move:
                gains, sign = dict(move), 1 if dict(move)[box] * step > 0 else -1
                assert tuple(mines + sign * gains.get(place, 0) for place, mines in enumerate(start)) in every
                population.add(move)
    for _ in range(10):
        population.sweep(0.3)
    assert set(map(tuple, population.mines().T.tolist())) <= set(every)


def assert_sampled_right(model, monkeypatch):
    monkeypatch.setattr(listing, "_MOST_BOXES", 0)
    exact = chances(solutions(model.numbered()), range(len(model.variables)))
    parts = split(model.numbered())
    boxes, _ = approximate(parts, parts.total, {}, "test", Meter(Budget(work=0.15)))
    for component, shares in zip(parts.components, boxes, strict=True):
        for box, share in zip(component.boxes, shares, strict=True):
            assert share.chance == pytest.approx(float(exact[box.variables[0]]), abs=0.012)


@pytest.mark.parametrize("seed", range(16))
def test_chains_weigh_every_solution_alike(seed, monkeypatch):
    source = random.Random(seed)
    while not (solutions(model := small_model(source)) and split(model).components):
        pass
    assert_sampled_right(model, monkeypatch)


@pytest.mark.parametrize("total", [None, 2, 11])
def test_a_box_larger_than_a_boards(total, monkeypatch):
    rules = [Constraint(None, tuple(range(12)), 2, 9), Constraint.at_least(1, range(11, 14))]
    assert_sampled_right(Model(range(14), rules, total), monkeypatch)


def test_a_box_that_no_move_changes_is_not_passed_off_as_known(monkeypatch):
    monkeypatch.setattr(listing, "_MOST_BOXES", 0)
    monkeypatch.setattr(chains, "find_move", lambda *_: None)
    model = Model(range(13), [Constraint.exactly(1, [0, other]) for other in range(1, 13)], None)
    [shares], _ = approximate(split(model), None, {}, "test", Meter(Budget(work=0.01)))
    assert all(low <= 0.5 <= high for _, low, high in shares)
    [agreed] = intervals(np.zeros((16, 4, 1)), np.ones((16, 4)), np.array([True]))
    assert agreed.high > 0.18


def test_groups_that_remember_their_starts_get_the_whole_of_their_spread():
    """Both boxes have the same spread between groups. In the second, a group's batches agree, so it is stuck."""
    generator = np.random.default_rng(1)
    noise = generator.normal(0.5, 0.1, (16, 4))
    stuck = noise.mean(axis=1, keepdims=True).repeat(4, axis=1)
    mixed, unmixed = intervals(np.stack([noise, stuck], axis=2), np.ones((16, 4)))
    spread = stuck[:, 0].std(ddof=1)
    assert mixed.high - mixed.chance == pytest.approx(2.131 * spread / 4, abs=0.002)
    assert unmixed.high - unmixed.chance == pytest.approx(2.131 * spread / 4 + spread, abs=0.002)
