"""Each variant against brute force on its rule, which is stated here in another way."""

import runpy
from itertools import combinations
from math import dist
from pathlib import Path

import networkx as nx
import pytest

import cspmine
from cspmine import Position
from examples.models.any_graph import graph_position
from examples.models.hexagonal import PARITY
from examples.models.knights_move import KNIGHT
from examples.models.line_totals import with_line_totals
from examples.models.mine_in_every_2x2 import BLOCKS
from tests import naive
from tests.models import chances


def fitting(cells, mines, clues, touches):
    return [
        frozenset(layout)
        for layout in combinations([cell for cell in cells if cell not in clues], mines)
        if all(sum(touches(cell, mine) for mine in layout) == clue for cell, clue in clues.items())
    ]


def assert_has(subject, every):
    cells = subject.covered if isinstance(subject, Position) else subject.variables
    assert len(every) > 1
    assert cspmine.layouts(subject).count == len(every)
    assert cspmine.probabilities(subject) == chances(every, cells)
    assert set(cspmine.layouts(subject).sample(20, seed=1)) <= set(every)


def test_hexagonal():
    def touching(cell, layout):
        centres = [(column + row % 2 / 2, row * 0.87) for row, column in (cell, *layout)]
        return sum(dist(centres[0], centre) < 1.1 for centre in centres[1:])

    position = Position.from_rows(["????", "?1??", "??0?", "???1"], 4, tiling="hex", rules=PARITY)
    every = [
        frozenset(layout)
        for layout in combinations(position.covered, 4)
        if all(touching(cell, layout) % 2 == clue for cell, clue in position.clues.items())
    ]
    assert_has(position, every)


def test_knights_move():
    position = Position.from_rows(["1??1", "????", "?1??", "1??1"], mines=4, rules=KNIGHT)
    every = fitting(position.covered, 4, position.clues, lambda a, b: {abs(a[0] - b[0]), abs(a[1] - b[1])} == {1, 2})
    assert_has(position, every)


@pytest.mark.parametrize("graph", [nx.petersen_graph(), nx.circular_ladder_graph(6), nx.wheel_graph(12)])
def test_any_graph(graph):
    clues = {1: 1, 2: 1}
    every = [layout for layout in fitting(graph, 3, clues, graph.has_edge) if not graph.subgraph(layout).edges]
    assert_has(graph_position(graph, clues, 3), every)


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
    assert_has(Position.from_rows(position.rows, 5, rules=BLOCKS), every)


@pytest.mark.parametrize("path", sorted(Path("examples/models").glob("*.py")), ids=lambda path: path.stem)
def test_each_runs_as_a_script(path, capsys):
    runpy.run_path(str(path), run_name="__main__")
    assert capsys.readouterr().out.strip()
