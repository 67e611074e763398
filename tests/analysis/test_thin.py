"""The quick count's shortcuts give what the solvers give, and spare them only where they may."""

import pytest
from hypothesis import given

import cspmine
from bench.common import load_set
from cspmine import Position
from cspmine.analysis import thin
from cspmine.solvers.cpsat import BoxSolver
from cspmine.solvers.sat import Sat
from tests.strategies import positions

PLAYED = [position for position, _ in load_set("played-expert")[:40]]


def answers(position):
    found = [cspmine.analyze(position), cspmine.explain(position), cspmine.explain(position, all=True)]
    return [each.to_dict() for each in found]


def without_the_count(position):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(thin, "_SHARE", -1)
        patch.setattr("cspmine.reasoning.explain._at_a_glance", lambda *_: None)
        return answers(position)


@given(positions(most_unopened=12) | positions(most_unopened=10, corrupt=True))
def test_small_positions_get_the_solvers_answers(position):
    assert answers(position) == without_the_count(position)


def test_played_positions_get_the_solvers_answers_with_flags_and_without():
    for position in PLAYED[:15]:
        flagged = position.with_cells(dict.fromkeys(cspmine.forced_cells(position).mined, "F"))
        assert [answers(position), answers(flagged)] == [without_the_count(position), without_the_count(flagged)]


def test_only_analyze_needs_the_solvers_for_an_easy_position(monkeypatch):
    asked = set()
    for solver in (Sat, BoxSolver):
        monkeypatch.setattr(solver, "solve", lambda *a, solve=solver.solve: asked.add(type(a[0])) or solve(*a))
    position = Position.from_rows(["001??", "012??", "01???"], mines=3)
    assert (cspmine.explain(position).steps[0].mined, cspmine.advise(position).cell, asked) == (
        ((2, 2),),
        (2, 3),
        set(),
    )
    cspmine.analyze(position)
    assert asked == {Sat, BoxSolver}


def test_an_easy_step_does_not_hide_an_impossible_position():
    for position in (Position.from_rows(["0?S????", "SSS1312"]), Position.from_rows(["0?S???", "SSS121"], mines=1)):
        assert cspmine.explain(position).status == "contradiction"
        with pytest.raises(cspmine.ContradictionError):
            cspmine.advise(position)
