"""Small positions with known answers."""

from fractions import Fraction

import pytest

import cspmine
from tests.strategies import CASES

POSSIBLE = [case for case in CASES if case["layouts"] != "0"]
IMPOSSIBLE = [case for case in CASES if case["layouts"] == "0"]


def about(case):
    return case["about"]


def position_of(case):
    return cspmine.parse("\n".join(case["rows"]), mines=case["mines"])


@pytest.mark.parametrize("case", POSSIBLE, ids=about)
def test_a_possible_case(case):
    position = position_of(case)
    analysis = cspmine.analyze(position, contents=True, flags="trust")
    assert (analysis.status, analysis.layouts) == ("ok", int(case["layouts"]))
    for result in (analysis, cspmine.forced_cells(position, flags="trust")):
        assert result.safe == set(map(tuple, case["safe"]))
        assert result.mined == set(map(tuple, case["mined"]))
    for cell, held in case.get("contents") or ():
        assert list(analysis.contents[tuple(cell)]) == held
    if case["mines"] is None:
        assert analysis.probabilities is None
    for cell, chance in case.get("chances") or ():
        assert (
            analysis.probabilities[tuple(cell)]
            == cspmine.probabilities(position, flags="trust")[tuple(cell)]
            == Fraction(chance)
        )


@pytest.mark.parametrize("case", IMPOSSIBLE, ids=about)
def test_an_impossible_case_has_no_move_and_no_chance(case):
    position = position_of(case)
    analysis = cspmine.analyze(position, contents=True)
    assert (analysis.status, analysis.layouts) == ("contradiction", 0)
    assert (analysis.safe, analysis.mined, analysis.probabilities, analysis.contents) == (set(), set(), None, None)
    for call in (cspmine.forced_cells, cspmine.contents):
        assert pytest.raises(cspmine.ContradictionError, call, position).value.conflict == analysis.conflict


def test_a_total_outside_the_range():
    conflict = cspmine.analyze(cspmine.parse("?1?1???", mines=5)).conflict
    assert (conflict.total, conflict.mine_range) == (True, (1, 4))


def test_a_total_inside_the_range_that_no_layout_has():
    conflict = cspmine.analyze(cspmine.parse("??4?\n2???\n1?5?\n?2??", mines=8)).conflict
    assert conflict.total
    assert conflict.mine_range[0] < 8 < conflict.mine_range[1]
    assert "8" in conflict.text
