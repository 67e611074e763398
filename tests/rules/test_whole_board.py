"""Propagating the whole board at once, against propagating one constraint at a time."""

import random

import pytest

from cspmine import Grid, Position
from cspmine.base.store import Store
from cspmine.model.components import split
from cspmine.model.marks import SETTLED_MINE, SETTLED_SAFE, marked
from cspmine.model.propagation import UnsatisfiableError
from cspmine.rules.classic import BoardProblem
from cspmine.rules.whole_board_parts import reduced
from tests.strategies import position_of, small_position

STORE = Store(1e6)  # shared, so that a key which left something out would show


def clue_by_clue(position):
    settled, components, interior, total = split(BoardProblem(position).model)
    return settled, components, list(interior), len(interior), total


def at_once(position):
    marks, (settled, components, interior, total), _ = reduced(position, STORE)
    values = dict.fromkeys(marked(marks, SETTLED_SAFE), False) | dict.fromkeys(marked(marks, SETTLED_MINE), True)
    return values | settled, components, list(interior), len(interior), total


def outcome(propagate, position):
    try:
        return propagate(position)
    except UnsatisfiableError:
        return None


def with_a_band_open(source):
    grid = Grid(source.randint(3, 14), source.randint(3, 14), source.random() < 0.3)
    cells = [grid.cell(index) for index in range(grid.size)]
    layout = {cell for cell in cells if source.random() < 0.2}
    top = source.randrange(grid.height)
    opened = [cell for cell in cells if top <= cell[0] < top + 5 and cell not in layout and source.random() < 0.7]
    return position_of(layout, opened, grid, [cell for cell in sorted(layout) if source.random() < 0.03])


@pytest.mark.parametrize(("most_rounds", "few_cells"), [(40, 1000), (40, 0), (1, 0)])
def test_it_settles_what_single_constraints_do(most_rounds, few_cells, monkeypatch):
    monkeypatch.setattr("cspmine.rules.whole_board._FEW_CELLS", few_cells)
    monkeypatch.setattr("cspmine.rules.whole_board._MOST_ROUNDS", most_rounds)
    source = random.Random(most_rounds)
    positions = [small_position(source, corrupt=number % 2) for number in range(600)]
    positions += [with_a_band_open(source) for _ in range(100)]
    expected = [outcome(clue_by_clue, position) for position in positions]
    assert 100 < expected.count(None) < 400
    for position, outcome_expected in zip(positions, expected, strict=True):
        assert outcome(at_once, position) == outcome_expected, position


def test_components_kept_from_the_last_position_are_those_made_afresh(monkeypatch):
    monkeypatch.setattr("cspmine.rules.whole_board._FEW_CELLS", 80)
    source = random.Random(5)
    for _ in range(12):
        position = with_a_band_open(source).with_mines(None)
        for _ in range(25):
            edited = position.with_cells(
                {position.grid.cell(source.randrange(position.grid.size)): source.choice("???SF12")}
            )
            expected = outcome(clue_by_clue, edited)
            assert outcome(at_once, edited) == expected
            position = edited if expected else position


@pytest.mark.parametrize("end", ["", "0", "1"])
def test_a_chain_longer_than_its_rounds_is_followed_to_the_end(end):
    position = Position.from_rows(["1?" * 120 + end])
    assert outcome(at_once, position) == outcome(clue_by_clue, position)
