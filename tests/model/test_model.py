"""Propagation, components and a position's public model, against brute force."""

import random
from itertools import product

import pytest
from hypothesis import given

import cspmine
from cspmine import Constraint, Model
from cspmine.model.components import split, split_again
from cspmine.model.propagation import UnsatisfiableError
from tests import naive
from tests.models import chances, models, solutions
from tests.strategies import positions


@given(models(most=9))
def test_a_split_model_has_the_same_solutions(model):
    try:
        parts = split(model)
    except UnsatisfiableError:
        assert not solutions(model)
        return
    free = [name for part in parts.components for box in part.boxes for name in box.variables] + [*parts.interior]
    assert sorted(map(str, [*free, *parts.settled])) == sorted(map(str, model.variables))
    rest = Model(free, [constraint for part in parts.components for constraint in part.constraints], parts.total)
    true = {name for name, value in parts.settled.items() if value}
    assert {chosen | true for chosen in solutions(rest)} == set(solutions(model))
    for part in parts.components:
        for constraint, boxes in zip(part.constraints, part.boxes_of_constraints(), strict=True):
            assert {name for box in boxes for name in part.boxes[box].variables} == set(constraint.variables)


def test_a_value_that_is_given_again_is_not_taken_off_the_total_again():
    parts = split(Model("abc", [Constraint.exactly(1, "a")], total=2))
    assert split_again(parts, {"a": True, "b": False}).total == 1


@given(models(most=8))
def test_numbering_keeps_the_solutions(model):
    renamed = {frozenset(model.variables[number] for number in chosen) for chosen in solutions(model.numbered())}
    assert renamed == set(solutions(model))


@given(positions(most_unopened=9) | positions(most_unopened=8, corrupt=True))
def test_the_solutions_of_a_positions_model_are_its_layouts(position):
    assert set(solutions(cspmine.build_model(position))) == set(naive.layouts(position))


@pytest.mark.parametrize("name", ["neighbours", "adjacency"])
def test_a_grid_with_other_neighbours_is_refused_and_pointed_to_a_graph(name):
    mixin = type("Mixin", (), {name: lambda self, cell: []})
    for bases, members in (((cspmine.Grid,), dict(vars(mixin))), ((mixin, cspmine.Grid), {})):
        with pytest.raises(cspmine.InputError, match=r"Knight changes .* Grid\.from_graph"):
            type("Knight", bases, members)
    assert type("Named", (cspmine.Grid,), {"title": "plain"})(2, 1).neighbours((0, 0)) == [(0, 1)]


@pytest.mark.parametrize(
    ("added", "message"),
    [
        (Constraint.exactly(1, "az", "row"), "'row'.* uses 'z'"),
        ([Constraint.exactly(1, "a")], "must be a Constraint, not list"),
        (Constraint.exactly(1, [[0, 1]]), "write a cell as a tuple"),
        (Constraint.exactly(1.5, "ab"), "whole number"),
    ],
)
def test_a_slip_in_an_added_constraint_is_refused(added, message):
    with pytest.raises(cspmine.InputError, match=message):
        Model("ab", []).with_constraints(added)


def test_weights_are_not_dropped_in_silence():
    assert cspmine.solve(Model("ab", [Constraint.exactly(2, {"a": 2, "b": 1})])) == {"a"}
    with pytest.raises(cspmine.InputError, match="has weights"):
        cspmine.solve(Model("ab", [Constraint("a", {"a": 2, "b": 1}, 2, 2)]))
    assert Constraint.at_least(1, {"a": {}, "b": 1}).variables == ("a", "b")


def test_every_analysis_takes_a_model():
    model = Model([1, "b", "c"], [Constraint.exactly(1, [1, "b"], "one"), Constraint.at_least(2, [1, "b", "c"], "two")])
    for engine in (cspmine, cspmine.Analyzer()):
        analysis = engine.analyze(model)
        assert (analysis.mined, analysis.layouts, engine.forced_cells(model).mined) == ({"c"}, 2, {"c"})
        assert analysis.to_dict()["probabilities"] == [[0.5, 0.5, 1]]
        assert engine.analyze(model.with_constraints(Constraint.exactly(0, "c", "no"))).conflict.clues == (
            "one",
            "two",
            "no",
        )


@pytest.mark.parametrize("seed", range(40))
def test_weights_sets_and_tables_match_brute_force(seed):
    source, names = random.Random(seed), "abcdefg"
    weights = [{name: source.randint(-3, 3) for name in source.sample(names, 4)} for _ in range(3)]
    sums, listed = set(source.sample(range(-3, 6), 5)), source.sample(names, 3)
    rows = source.sample(list(product((0, 1), repeat=3)), 5)
    constraints = [
        Constraint.among(sums, weights[0], "set"),
        Constraint.at_most(1, weights[1], "most"),
        Constraint.at_least(0, weights[2], "least"),
        Constraint.table(rows, listed, "table"),
    ]
    model, every = Model(names, constraints, source.choice([None, 3])), []
    for values in product((0, 1), repeat=len(names)):
        value = dict(zip(names, values, strict=True))
        first, second, third = (sum(value[name] * each[name] for name in each) for each in weights)
        fits = first in sums and second <= 1 and third >= 0 and tuple(map(value.get, listed)) in rows
        if fits and model.total in (None, sum(values)):
            every.append(frozenset(name for name in names if value[name]))
    analysis = cspmine.analyze(model)
    assert analysis.layouts == len(every)
    assert (cspmine.solve(model) in every) if every else cspmine.find_conflict(model)
    if every:
        assert analysis.probabilities == chances(every, names)
        steps = cspmine.explain(model, all=True).steps
        assert {name for step in steps for name in step.mined} == frozenset.intersection(*every)
