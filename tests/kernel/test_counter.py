"""The kernel's chances and forced cells, against brute force and the exact counter."""

import random

import networkx as nx
import numpy as np
import pytest

from bench.common import load_set
from cspmine import Board, Grid, InputError, Position, probabilities
from cspmine.kernel import codes
from cspmine.kernel.codes import codes_of
from cspmine.kernel.counting.batch import label_codes
from cspmine.kernel.statuses import COUNTED, IMPOSSIBLE, TOO_WIDE
from tests import naive
from tests.strategies import lattice, position_of, scattered, small_position


def label(position):
    mines = -1 if position.mines is None else position.mines
    labels = label_codes(position.grid, codes_of(position)[None], np.array([mines]), trusting=True)
    return labels._make(field[0] for field in labels)


def assert_agrees(position, chances):
    labels = label(position)
    assert labels.status == COUNTED
    for cell in position.covered:
        index, chance = position.grid.index(cell), chances[cell]
        assert (labels.safe[index], labels.mined[index]) == (chance == 0, chance == 1), (position, cell)
        assert abs(labels.chances[index] - chance) < 1e-9, (position, cell)


@pytest.mark.parametrize("corrupt", [False, True])
def test_small_positions_agree_with_brute_force(corrupt):
    source = random.Random(corrupt)
    for _ in range(400):
        position = small_position(source, corrupt, most_unopened=9)
        if naive.layouts(position):
            assert_agrees(position, naive.chances(position))
        else:
            assert label(position).status == IMPOSSIBLE, position


@pytest.mark.parametrize(("name", "count"), [("played-expert", 100), ("played-50", 3), ("played-100", 2)])
def test_played_positions_agree_with_the_exact_count(name, count):
    for position, _ in load_set(name)[:count]:
        assert_agrees(position, probabilities(position))


@pytest.mark.parametrize("seed", range(10))
def test_a_torus_agrees_with_the_exact_count(seed):
    grid = Grid(12, 9, torus=True)
    cells = random.Random(seed).sample([grid.cell(index) for index in range(grid.size)], 45)
    position = position_of(set(cells[:22]), cells[22:], grid)
    assert_agrees(position, probabilities(position))


def tiled(source, grid, density, covered):
    """A true position with so many cells covered, and flags on the other mines."""
    layout = {cell for cell in grid.cells if source.random() < density}
    return Board(grid, layout).uncovered().with_cells(dict.fromkeys(source.sample(grid.cells, covered), "?"))


@pytest.mark.parametrize("tiling", ["hex", "triangle"])
def test_other_tilings_agree_with_brute_force(tiling):
    source, shown = random.Random(tiling), set()
    for _ in range(300):
        position = tiled(source, Grid(6, 4, source.random() < 0.5, tiling), source.random(), 9)
        if (clues := sorted(naive.numbers(position))) and source.random() < 0.3:
            position = position.with_cells({source.choice(clues): source.randint(0, 12)})
        position = position.with_cells(dict.fromkeys(source.sample(clues, len(clues) // 2), "S"))
        assert codes.position_of(codes_of(position), position.grid, position.mines) == position
        if naive.layouts(position):
            assert_agrees(position, naive.chances(position))
            shown |= set(naive.numbers(position).values())
        else:
            assert label(position).status == IMPOSSIBLE, position
    assert shown == set(range(7 if tiling == "hex" else 13))


@pytest.mark.parametrize("number", range(13))
def test_a_lone_triangle_has_a_box_of_twelve(number):
    position = Position.on(Grid(7, 4, tiling="triangle"), {(1, 3): number}, 13)
    assert_agrees(position, probabilities(position))


@pytest.mark.parametrize("density", [0.2, 0.5, 0.7])
@pytest.mark.parametrize("tiling", ["hex", "triangle"])
def test_other_tilings_agree_with_the_exact_count(tiling, density):
    position = tiled(random.Random(1), Grid(14, 6, tiling=tiling), density, 64)
    assert_agrees(position, probabilities(position, flags="trust"))


@pytest.mark.parametrize(
    "position",
    [
        Position.from_rows([["1", "?", None]], 1),
        Position.on(Grid.from_graph(nx.path_graph(4)), {0: 1}, 1),
        Position.from_rows(["1??"], 1, tiling="hexcells"),
        Position.from_rows(["1??"], 1, rules="L"),
        Position.from_rows([["L:1", "?", "?"]], 1),
        Position.from_rows([["?:1", "?", "?"]], 1),
        Position.from_rows([["13", "?", "?"]], 1),
        Position.from_rows(["1??"], cut="left"),
    ],
    ids=["hole", "graph", "hexcells", "rule", "tagged clue", "covered clue", "13", "cut"],
)
def test_what_codes_cannot_say_is_refused(position):
    with pytest.raises(InputError, match="the kernel takes only"):
        label(position)


def chain(links, mines):
    """Pairs of 1s, each pair a component with one shared mine or two apart."""
    middle = "?1?1?S" * links
    return Position.from_rows([middle.replace("1", "?"), middle, middle.replace("1", "?")], mines)


@pytest.mark.parametrize("mines", [40, 41, 60, 79, 80])
def test_a_binding_total_agrees_with_the_exact_count(mines):
    position = chain(40, mines)
    assert_agrees(position, probabilities(position))


@pytest.mark.parametrize("spare", [0, 1, 300])
def test_counts_beyond_the_range_of_a_float_force_the_same_cells(spare):
    """The fewest mines that 800 components can hold are far less likely, unweighted, than the smallest float."""
    rows = [row for _ in range(20) for row in (*chain(40, None).rows, "S" * 240)]
    position = Position.from_rows([*rows, "?" * 240], 800 + spare)
    assert_agrees(position, probabilities(position))


def test_a_large_and_very_dense_board():
    position = scattered(100, 100, 9_000, 300, seed=1)
    assert_agrees(position, probabilities(position))


def test_the_largest_board():
    position = scattered(250, 250, 12_000, 150, seed=2)
    assert_agrees(position, probabilities(position))


def test_a_position_that_is_too_wide_gets_no_answer():
    labels = label(lattice(41, seed=1))
    assert labels.status == TOO_WIDE
    assert np.isnan(labels.chances).all()
    assert not (labels.safe | labels.mined).any()


def test_one_row_leaves_nothing_behind_for_the_next():
    good = scattered(41, 41, 300, 60, seed=3)
    batch = [good, lattice(41, seed=1), good.with_mines(1), good]
    rows = np.array(list(map(codes_of, batch)))
    labels = label_codes(good.grid, rows, np.array([position.mines for position in batch]), trusting=True)
    assert list(labels.status) == [COUNTED, TOO_WIDE, IMPOSSIBLE, COUNTED]
    np.testing.assert_array_equal(labels.chances[0], labels.chances[3])
