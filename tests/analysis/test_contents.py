from fractions import Fraction

import pytest
from hypothesis import given, settings

import cspmine
from cspmine.rules.classic import BoardProblem
from tests import naive
from tests.strategies import lattice, positions, scattered


@settings(max_examples=300)
@given(positions())
def test_contents_agree_with_brute_force(position):
    found = cspmine.contents(position, flags="trust")
    for cell, tally in naive.contents(position).items():
        assert list(found[cell]) == sorted(tally, key=lambda content: -1 if content == "mine" else content)


@given(positions(total=True, most_unopened=7))
def test_the_chance_of_each_content_is_exact(position):
    found = cspmine.contents(position, flags="trust")
    for cell, tally in naive.contents(position).items():
        assert found.chances(cell) == {content: Fraction(ways, sum(tally.values())) for content, ways in tally.items()}


@pytest.mark.parametrize("position", [lattice(11, 3), scattered(14, 14, 40, 22, 1)])
def test_contents_agree_with_the_solver_on_larger_boards(position):
    found = cspmine.contents(position)
    for cell in sorted(position.covered)[::17]:
        opened = {number: position.with_cells({cell: number}) for number in range(9)}
        model = {number: cspmine.solve(BoardProblem(shown).model) for number, shown in opened.items()}
        assert [number for number in opened if model[number] is not None] == [c for c in found[cell] if c != "mine"]
