"""An `Analyzer` gives just what the functions give, whatever it was asked before."""

import inspect
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import cspmine
from cspmine.analysis.memo import Memo
from tests.strategies import lattice, position_of, scattered, small_position

METHODS = ("analyze", "probabilities", "forced_cells", "contents", "explain", "advise")


def outcome(owner, name, position, **options):
    try:
        return getattr(owner, name)(position, **options)
    except cspmine.Error as error:
        return type(error), str(error)


def opening_one_by_one(seed):
    """Positions that differ by one cell, and so share most of their components."""
    grid = cspmine.Grid(12, 9)
    cells = [grid.cell(index) for index in range(grid.size)]
    random.Random(seed).shuffle(cells)
    return [position_of(set(cells[:20]), cells[20 : 20 + opened], grid) for opened in range(10, 70, 3)]


@pytest.mark.parametrize("name", METHODS)
def test_a_method_takes_the_arguments_of_its_function(name):
    def described(call):
        return [(each.name, each.kind, each.default) for each in inspect.signature(call).parameters.values()]

    assert described(getattr(cspmine.Analyzer(), name)) == described(getattr(cspmine, name))


def test_every_method_gives_the_result_of_its_function():
    analyzer, source = cspmine.Analyzer(), random.Random(1)
    for number in range(40):
        position = small_position(source, corrupt=number % 4 == 0)
        for name in source.sample(METHODS[:-1] * 2, 10):
            options = {"flags": "ignore"} if name in ("analyze", "explain") and source.random() < 0.3 else {}
            assert outcome(analyzer, name, position, **options) == outcome(cspmine, name, position, **options)
    safe = cspmine.Position.from_rows(["001??", "012??", "01???"], mines=3)
    assert analyzer.advise(safe) == cspmine.advise(safe)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_takes_a_model_where_its_function_does(name):
    model = cspmine.Model("abc", [cspmine.Constraint.exactly(1, "ab"), cspmine.Constraint.at_least(2, "abc")])
    assert outcome(cspmine.Analyzer(), name, model) == outcome(cspmine, name, model)


def test_a_tight_budget_runs_out_at_the_same_place_in_any_order():
    budgets = [cspmine.Budget(work=work) for work in (1, 1e-3, 1e-4, 3e-5, 1e-5, 1e-6)] + [cspmine.Budget(memory=9999)]
    calls = [("probabilities", {}), ("forced_cells", {}), ("analyze", {"method": "exact"})]
    positions = [*opening_one_by_one(2)[::2], lattice(9, 1)]
    questions = [
        (name, position, {"budget": budget, **more})
        for position in positions
        for budget in budgets
        for name, more in calls
    ]
    expected = [outcome(cspmine, name, position, **options) for name, position, options in questions]
    stopped = [isinstance(each, tuple) or getattr(each, "limit", None) is not None for each in expected]
    assert 0.1 < sum(stopped) / len(stopped) < 0.9
    analyzer = cspmine.Analyzer()
    for number in random.Random(0).sample(range(len(questions)), len(questions)):
        name, position, options = questions[number]
        assert outcome(analyzer, name, position, **options) == expected[number]


def test_a_count_that_is_remembered_does_not_replace_an_estimate():
    analyzer, position = cspmine.Analyzer(), scattered(6, 5, 7, 8, 3)
    for options in ({}, {"method": "approx"}, {"contents": True}, {}):
        assert analyzer.analyze(position, **options) == cspmine.analyze(position, **options)


def test_a_cancelled_call_stops_though_its_answer_is_known():
    analyzer, position, watch = cspmine.Analyzer(), lattice(9, 1), cspmine.Watch()
    watch.cancel()
    for name in METHODS[:4]:
        for options in ({"watch": watch}, {}, {"watch": watch}):
            assert outcome(analyzer, name, position, **options) == outcome(cspmine, name, position, **options)


def test_a_component_is_counted_once(monkeypatch):
    analyzer, position = cspmine.Analyzer(), lattice(9, 1)
    analyzer.probabilities(position)
    expected = cspmine.probabilities(position.with_mines(position.mines + 1))
    monkeypatch.setattr("cspmine.counting.exact.tally.swept", None)
    assert analyzer.probabilities(expected.position) == expected


def test_threads_may_share_an_analyzer():
    analyzer, positions = cspmine.Analyzer(), [lattice(13, 4)] * 4 + opening_one_by_one(3) * 2
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(analyzer.analyze, positions))
    expected = {position: cspmine.analyze(position) for position in set(positions)}
    assert found == [expected[position] for position in positions]


def test_the_memo_drops_what_was_not_used_lately():
    memo = Memo(most_bytes=60)
    for key in range(100):
        memo.keep(key, key, 10)
        assert memo.get(0) == 0
    memo.keep("large", "large", 61)
    assert [memo.get(key) for key in (99, 93, 50, "large")] == [99, None, None, None]


def test_a_pickle_leaves_the_memory_behind():
    analyzer = cspmine.Analyzer()
    analyzer.analyze(lattice(9, 1))
    assert pickle.dumps(analyzer) == pickle.dumps(cspmine.Analyzer())
