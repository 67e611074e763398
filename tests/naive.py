"""Brute force, which shares no code with the engine: the twin of every fast algorithm."""

from fractions import Fraction
from itertools import combinations, product


def neighbours(position, cell):
    row, column = cell
    if position.grid.tiling == "hex":
        left = column - 1 + row % 2
        near = {(row, column - 1), (row, column + 1), *product((row - 1, row + 1), (left, left + 1))}
    elif position.grid.tiling == "triangle":
        base = -1 if (row + column) % 2 else 1
        reach = {row - base: 1, row: 2, row + base: 2}
        near = {(r, column + right) for r, far in reach.items() for right in range(-far, far + 1)} - {cell}
    else:
        near = {(row + down, column + right) for down, right in product((-1, 0, 1), repeat=2)} - {cell}
    if position.grid.torus:
        return {(r % position.height, c % position.width) for r, c in near}
    return {(r, c) for r, c in near if 0 <= r < position.height and 0 <= c < position.width}


def numbers(position):
    """The clues, with those of 9 or more that a triangle can show."""
    return position.clues | {divmod(at, position.width): int(clue.value) for at, clue in position.special.items()}


def layouts(position):
    """Every layout that fits, as a set of cells that includes the flags."""
    covered, flags = sorted(position.covered), position.flags
    clues = [(neighbours(position, cell), number) for cell, number in numbers(position).items()]
    sizes = range(len(covered) + 1) if position.mines is None else [position.mines - len(flags)]
    return [
        layout
        for size in sizes
        if size >= 0
        for chosen in combinations(covered, size)
        for layout in [flags.union(chosen)]
        if all(len(near & layout) == number for near, number in clues)
    ]


def forced(position):
    """The safe cells and the mined cells of a possible position."""
    fitting = layouts(position)
    assert fitting
    return position.covered - frozenset.union(*fitting), position.covered & frozenset.intersection(*fitting)


def chances(position):
    fitting = layouts(position)
    return {cell: Fraction(sum(cell in layout for layout in fitting), len(fitting)) for cell in position.covered}


def contents(position):
    """For each covered cell, how many layouts give it each content."""
    found = {cell: {} for cell in position.covered}
    for layout in layouts(position):
        for cell, tally in found.items():
            content = "mine" if cell in layout else len(neighbours(position, cell) & layout)
            tally[content] = tally.get(content, 0) + 1
    return found


def keeping(position, clues, flags, total):
    """The position with every other clue and flag dropped, and the total too unless `total`."""
    dropped = {cell: "S" for cell in position.clues if cell not in clues}
    dropped |= {cell: "?" for cell in position.flags if cell not in flags}
    return position.with_cells(dropped).with_mines(position.mines if total else None)
