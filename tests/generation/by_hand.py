"""The graded solve and 3BV, straight from their definitions. It shares no code with the kernel or with `verify`."""

from itertools import permutations

from cspmine import Position
from tests import naive

TECHNIQUES = ("count", "subset", "overlap", "enumeration", "total")


def solve_board(board, total=True):
    """Whether logic clears the board, the rounds of each technique, and the last position with proved mines flagged."""
    position = _opened(_blank(board, total), board.layout, {board.start})
    rounds = dict.fromkeys(TECHNIQUES, 0)
    while position.covered - board.layout:
        technique, safe, mined = next_round(position)
        if technique is None:
            return False, rounds, position
        rounds[technique] += 1
        position = _opened(position.with_cells(dict.fromkeys(mined, "F")), board.layout, safe)
    return True, rounds, position


def solve_puzzle(position):
    rounds = dict.fromkeys(TECHNIQUES, 0)
    while position.covered:
        technique, safe, mined = next_round(position)
        if technique is None:
            return False, rounds
        rounds[technique] += 1
        position = position.with_cells(dict.fromkeys(mined, "F") | dict.fromkeys(safe, "S"))
    return True, rounds


def next_round(position):
    covered, flags = position.covered, position.flags
    around = [(naive.neighbours(position, cell), number) for cell, number in naive.numbers(position).items()]
    clues = [(near & covered, number - len(near & flags)) for near, number in around if near & covered]
    pairs = [(a, m, b, n) for (a, m), (b, n) in permutations(clues, 2) if a & b]
    rests = [(b - a, n - m) for a, m, b, n in pairs if a < b]
    tight = [(a - b, b - a) for a, m, b, n in pairs if m - n == len(a - b)]
    finders = {
        "count": lambda: _finished(clues),
        "subset": lambda: _finished(rests),
        "overlap": lambda: ({c for _, own in tight for c in own}, {c for own, _ in tight for c in own}),
        "enumeration": lambda: naive.forced(_frontier_alone(position, clues)),
        "total": lambda: naive.forced(position) if position.mines is not None else ((), ()),
    }
    for technique, finder in finders.items():
        safe, mined = finder()
        if safe or mined:
            return technique, set(safe), set(mined)
    return None, set(), set()


def bbbv(board):
    position, clicks = _blank(board, True), 0
    safe = position.covered - board.layout
    for cell in sorted(safe, key=lambda cell: len(naive.neighbours(position, cell) & board.layout)):
        if cell in position.covered:
            position, clicks = _opened(position, board.layout, {cell}), clicks + 1
    return clicks


def _finished(groups):
    return (
        {cell for cells, mines in groups if mines == 0 for cell in cells},
        {cell for cells, mines in groups if mines == len(cells) for cell in cells},
    )


def _frontier_alone(position, clues):
    interior = position.covered.difference(*(cells for cells, _ in clues))
    return position.with_cells(dict.fromkeys(interior, "S")).with_mines(None)


def _blank(board, total):
    return Position(board.grid, bytes([9]) * board.grid.size, board.mines if total else None)


def _opened(position, layout, cells):
    numbers, pending = {}, list(cells)
    while pending:
        cell = pending.pop()
        if cell not in numbers:
            near = naive.neighbours(position, cell)
            numbers[cell] = len(near & layout)
            pending += near if numbers[cell] == 0 else ()
    return position.with_cells(numbers)
