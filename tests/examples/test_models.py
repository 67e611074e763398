"""Each variant against brute force on its rule, which is stated here in another way."""

import runpy
from itertools import combinations
from math import dist
from pathlib import Path

import networkx as nx
import pytest

import cspmine
from cspmine import Position
from examples.models.any_graph import graph_model
from examples.models.hexagonal import hexagonal_model
from examples.models.knights_move import knights_model
from examples.models.line_totals import with_line_totals
from examples.models.mine_in_every_2x2 import with_a_mine_in_every_2x2
from tests import naive
from tests.models import chances


def fitting(cells, mines, clues, touches):
    return [
        frozenset(layout)
        for layout in combinations([cell for cell in cells if cell not in clues], mines)
        if all(sum(touches(cell, mine) for mine in layout) == clue for cell, clue in clues.items())
    ]


def assert_has(model, every):
    assert len(every) > 1
    assert cspmine.layouts(model).count == len(every)
    assert cspmine.probabilities(model) == chances(every, model.variables)
    assert set(cspmine.layouts(model).sample(20, seed=1)) <= set(every)


def test_hexagonal():
    def distance(first, second):
        q, r = first[0] - second[0], first[1] - second[1]
        return max(abs(q), abs(r), abs(q + r))

    cells = [(q, r) for q in range(-5, 5) for r in range(-5, 5) if distance((q, r), (0, 0)) <= 2]
    clues = {(0, 0): 2, (1, 0): 1, (2, -1): 1}
    assert_has(hexagonal_model(2, clues, 5), fitting(cells, 5, clues, lambda a, b: distance(a, b) == 1))


def test_knights_move():
    position = Position.from_rows(["1??1", "???F", "?1??", "1??1"], mines=4)
    cells = position.covered | position.flags
    every = fitting(cells, 4, position.clues, lambda a, b: {abs(a[0] - b[0]), abs(a[1] - b[1])} == {1, 2})
    assert_has(knights_model(position), [layout for layout in every if position.flags <= layout])


@pytest.mark.parametrize("graph", [nx.petersen_graph(), nx.circular_ladder_graph(6), nx.wheel_graph(12)])
def test_any_graph(graph):
    clues = {1: 1, 2: 1}
    assert_has(graph_model(graph, clues, 4), fitting(graph, 4, clues, graph.has_edge))


def test_line_totals():
    position, rows, columns = Position.from_rows(["????", "?3??", "???F", "????"], 6), [1, 2, 2, 1], [2, 1, 1, 2]
    every = [
        layout
        for layout in naive.layouts(position)
        if [[sum(cell[axis] == line for cell in layout) for line in range(4)] for axis in (0, 1)] == [rows, columns]
    ]
    assert_has(with_line_totals(position, rows, columns), every)


def test_a_mine_in_every_2x2():
    position = Position.from_rows(["????", "?2??", "????", "???1"], mines=5)
    centres = [(row + 0.5, column + 0.5) for row in range(3) for column in range(3)]
    every = [
        layout
        for layout in naive.layouts(position)
        if all(any(dist(centre, mine) < 1 for mine in layout) for centre in centres)
    ]
    assert_has(with_a_mine_in_every_2x2(position), every)


@pytest.mark.parametrize("path", sorted(Path("examples/models").glob("*.py")), ids=lambda path: path.stem)
def test_each_runs_as_a_script(path, capsys):
    runpy.run_path(str(path), run_name="__main__")
    assert capsys.readouterr().out.strip()
