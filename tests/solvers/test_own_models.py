"""Models stated by hand, against brute force."""

from itertools import chain, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cspmine
from cspmine import Constraint, Model
from cspmine.base.budget import Allowance, Meter
from cspmine.solvers.sat import Sat

NAMES = "abcdefg"


@st.composite
def models(draw):
    constraints = []
    for label in range(draw(st.integers(0, 5))):
        names = draw(st.lists(st.sampled_from(NAMES), unique=True, max_size=5))
        low = draw(st.integers(0, len(names)))
        constraints.append(Constraint(label, tuple(names), low, low + draw(st.sampled_from([0, 0, 1, 3]))))
    return Model(NAMES, constraints, draw(st.none() | st.integers(0, 8)))


def solutions(model):
    subsets = map(frozenset, chain.from_iterable(combinations(NAMES, size) for size in range(len(NAMES) + 1)))
    return [
        chosen
        for chosen in subsets
        if model.total in (None, len(chosen))
        and all(low <= len(chosen.intersection(names)) <= high for _, names, low, high in model.constraints)
    ]


@given(models())
def test_solutions_and_forced_values(model):
    every = solutions(model)
    first = cspmine.solve(model)
    if not every:
        assert (first, cspmine.forced_values(model)) == (None, None)
        return
    assert first in every
    assert cspmine.second_solution(model, first) in ([other for other in every if other != first] or [None])
    values = {name: {name in chosen for chosen in every} for name in NAMES}
    assert cspmine.forced_values(model) == {name: min(seen) for name, seen in values.items() if len(seen) == 1}


@given(models())
def test_a_conflict_is_minimal(model):
    conflict = cspmine.find_conflict(model)
    assert (conflict is None) == bool(solutions(model))
    if conflict is not None:
        assert not solutions(Model(NAMES, conflict))
        assert all(solutions(Model(NAMES, set(conflict) - {member})) for member in conflict)


@pytest.mark.parametrize(
    "model",
    [Model("aa", []), Model("a", [Constraint.exactly(1, "b")]), Model("a", [Constraint.exactly(1, "aa")])],
    ids=["variable twice", "unknown variable", "twice in a constraint"],
)
def test_a_slip_in_a_model_is_refused(model):
    with pytest.raises(cspmine.InputError):
        cspmine.solve(model)


@pytest.mark.parametrize("wrong", [cspmine.Position.from_rows(["1?"]), "1?", None, [Constraint.exactly(1, "a")]])
@pytest.mark.parametrize(
    "call",
    [cspmine.solve, cspmine.forced_values, cspmine.find_conflict, lambda model: cspmine.second_solution(model, [])],
)
def test_only_a_model_is_taken_for_one(call, wrong):
    with pytest.raises(cspmine.InputError, match=r"expected a Model, not \w+: .*build_model"):
        call(wrong)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Model(5, []),
        lambda: Model("a", None),
        lambda: Model("a", Constraint.exactly(1, "a")),
        lambda: Model(cspmine.Position.from_rows(["1?"]), []),
        lambda: Constraint.exactly("ab", 1),
        lambda: Constraint.at_least("1", "ab"),
        lambda: cspmine.solve(Model("a", [Constraint("one", 5, 1, 1)])),
        lambda: cspmine.solve(Model("a", [("one", "a", 1, 1)])),
        lambda: cspmine.second_solution(Model("a", []), None),
        lambda: cspmine.build_model(Model("a", [])),
        lambda: cspmine.export_model("1?", "cnf"),
    ],
)
def test_other_wrong_types_are_refused(call):
    with pytest.raises(cspmine.InputError):
        cspmine.solve(call())


@pytest.mark.parametrize("bound", range(4))
def test_a_repeated_selector_switches_a_native_bound(bound):
    """PySAT does not document that a repeated literal counts each time, and the cores rest on it."""
    with Sat(5, Allowance(Meter(), 10_000)) as sat:
        sat.add_bounds([1, 2, 3, 4], bound, bound, selector=5)
        for true in range(5):
            values = [variable if variable <= true else -variable for variable in range(1, 5)]
            assert (sat.solve([*values, 5]), sat.solve([*values, -5])) == (true == bound, True)


def test_a_slice_that_ends_without_an_answer_is_not_taken_for_a_proof(monkeypatch):
    answers = iter([None, None, True])
    with Sat(1, Allowance(Meter(), 10_000)) as sat:
        monkeypatch.setattr(sat, "try_briefly", lambda _: next(answers))
        assert sat.solve() is True


def test_forced_values_that_a_limit_cut_short_are_not_passed_off_as_all():
    model = Model("abc", [Constraint.at_least(2, "abc"), Constraint.at_most(1, "ab")])
    assert cspmine.forced_values(model) == {"c": True}
    with pytest.raises(cspmine.LimitError):
        cspmine.forced_values(model, budget=cspmine.Budget(work=1e-9))
