"""A grid is data: with six neighbours in place of eight, every analysis and explanation is still right."""

import random
from fractions import Fraction

import pytest

import cspmine
from cspmine import Board, Grid
from tests import naive
from tests.strategies import position_of


def test_neighbours_are_those_of_the_contract():
    assert Grid(5, 5, tiling="hex").neighbours((2, 2)) == [(1, 1), (1, 2), (2, 1), (2, 3), (3, 1), (3, 2)]
    assert Grid(5, 5, tiling="hex").neighbours((1, 2)) == [(0, 2), (0, 3), (1, 1), (1, 3), (2, 2), (2, 3)]
    upward = Grid(7, 3, tiling="triangle").neighbours((1, 3))
    assert [[column for row, column in upward if row == line] for line in range(3)] == [
        [2, 3, 4],
        [1, 2, 4, 5],
        [1, 2, 3, 4, 5],
    ]


def test_a_triangle_shows_numbers_above_eight():
    grid = Grid(7, 3, tiling="triangle")
    opening = Board(grid, grid.neighbours((1, 3))[:11], (1, 3)).opening()
    assert (opening[1, 3], opening.rows[1][2:5]) == ("11", ["?", "11", "?"])
    assert cspmine.probabilities(opening)[0, 2] == Fraction(11, 12)


def hexagonal_positions(count):
    source = random.Random(6)
    for _ in range(count):
        grid = Grid(source.randint(3, 6), 4, source.random() < 0.2, "hex")
        cells = source.sample([grid.cell(index) for index in range(grid.size)], grid.size)
        layout = [cell for cell in cells[:10] if source.random() < 0.4]
        yield position_of(layout, cells[10:], grid), layout


def test_every_analysis_matches_brute_force():
    for position, _ in hexagonal_positions(150):
        analysis = cspmine.analyze(position, contents=True)
        assert (analysis.safe, analysis.mined) == naive.forced(position)
        assert dict(analysis.probabilities) == dict(cspmine.probabilities(position)) == naive.chances(position)
        assert set(cspmine.layouts(position).sample(5)) <= set(naive.layouts(position))
        for cell, tally in naive.contents(position).items():
            assert set(analysis.contents[cell]) == set(tally)
        if analysis.safe:
            assert cspmine.advise(position).cell in analysis.safe
        elif analysis.mined != position.covered:
            advice = cspmine.advise(position, effort=0)
            assert advice.mine_probability == min(map(Fraction, naive.chances(position).values()))


def test_each_step_follows_from_its_own_clues_and_has_no_name_of_a_square_shape():
    for position, _ in hexagonal_positions(100):
        steps = cspmine.explain(position, all=True).steps
        assert {cell for step in steps for cell in step.safe + step.mined} == set().union(*naive.forced(position))
        for step in steps:
            assert step.pattern in (None, "chain", "mine counting")
            safe, mined = naive.forced(naive.keeping(position, step.clues, position.flags, step.total))
            assert (safe >= set(step.safe), mined >= set(step.mined)) == (True, True)
            position = position.with_cells(dict.fromkeys(step.safe, "S") | dict.fromkeys(step.mined, "F"))


def test_a_conflict_is_real():
    for position, _ in hexagonal_positions(60):
        clue = min(position.clues)
        wrong = position.with_cells({clue: position.clues[clue] + 1})
        conflict = cspmine.explain(wrong).conflict
        assert bool(conflict) != bool(naive.layouts(wrong))
        assert not (conflict and naive.layouts(naive.keeping(wrong, conflict.clues, (), conflict.total)))


def test_verify_stops_just_where_logic_does():
    for position, layout in hexagonal_positions(60):
        board = Board(position.grid, layout, min(position.clues))
        stuck = cspmine.verify(board).stuck
        if stuck and len(stuck.covered) < 13:
            assert stuck.clues == {cell: len(naive.neighbours(stuck, cell) & board.layout) for cell in stuck.clues}
            assert not naive.forced(stuck)[0]


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("tiling", ["square", "hex"])
def test_a_grid_has_the_neighbours_of_its_tiling(tiling, torus):
    position = position_of((), (), Grid(5, 4, torus, tiling))
    for cell in position.covered:
        assert position.grid.neighbours(cell) == sorted(naive.neighbours(position, cell))
