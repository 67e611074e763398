"""Small positions for property tests, and larger ones from a seed."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

from cspmine import Grid, Position
from tests import naive

CASES = json.loads((Path(__file__).parent / "data" / "cases.json").read_text(encoding="utf-8"))


def position_of(layout, opened, grid, flags=()):
    blank = Position(grid, bytes([9]) * grid.size, len(layout))
    clues = {cell: len(naive.neighbours(blank, cell) & set(layout)) for cell in opened}
    return blank.with_cells(clues | dict.fromkeys(flags, "F"))


def scattered(width, height, mines, opened, seed):
    """Random mines, with some safe cells open at random."""
    cells = [(row, column) for row in range(height) for column in range(width)]
    random.Random(seed).shuffle(cells)
    return position_of(set(cells[:mines]), cells[mines : mines + opened], Grid(width, height))


def blank(width, height, mines):
    return Position.from_rows(["?" * width] * height, mines)


def lattice(side, seed):
    """A clue on every other cell of every other row: the widest frontier there is."""
    cells = [(row, column) for row in range(side) for column in range(side)]
    opened = [(row, column) for row, column in cells if row % 2 and column % 2]
    layout = random.Random(seed).sample(sorted(set(cells) - set(opened)), side * side // 4)
    return position_of(set(layout), opened, Grid(side, side))


def small_position(source, corrupt=False, total=None, most_unopened=11):
    """With or without flags, a torus and, unless `total` says which, the mine total."""
    torus = source.random() < 0.2
    grid = Grid(source.randint(3 if torus else 1, 6), source.randint(3 if torus else 1, 4), torus)
    cells = [grid.cell(index) for index in range(grid.size)]
    source.shuffle(cells)
    unopened = cells[: source.randint(min(grid.size // 2, most_unopened), min(grid.size, most_unopened))]
    density = source.choice((0.2, 0.35, 0.5, 0.7))
    layout = [cell for cell in unopened if source.random() < density]
    flag_share, blank_share = source.choice((0, 0, 0.4)), source.choice((0, 0.4, 0.7))
    opened = cells[len(unopened) :]
    position = position_of(layout, opened, grid, [cell for cell in layout if source.random() < flag_share])
    position = position.with_cells({cell: "S" for cell in opened if source.random() < blank_share})
    for _ in range(source.choice((1, 1, 2)) if corrupt else 0):
        if source.random() < 0.35:
            position = position.with_mines(max(position.mines + source.choice((-2, -1, 1, 2, 5)), 0))
        else:
            position = position.with_cells({source.choice(cells): source.choice("0112234F")})
    return position if (source.random() < 0.7 if total is None else total) else position.with_mines(None)


def positions(**options):
    return st.integers(0, 2**32).map(lambda seed: small_position(random.Random(seed), **options))
