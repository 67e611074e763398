"""Prints of a position that tempt a reader to add to it. Each takes the rows and a source of randomness."""

import json

from tests.formats import dressing

BLANK_PAIRS = ("0?", "0?", ".?", "0.", "0x", ".x", "_#", ".#", "0#", "-?", " ?", " #", "0-", "0 ", ("0", "-1"), "/?")
SAMPLES = (
    "[(0, 1), (1, 1)]",
    "[(0, 1), (1, 1), (1, 0)]",
    "[[0, 1], [1, 1]]",
    "[(2, 3)]",
    "(0, 1)",
    "[0, 1]",
    "0,1",
    "2 3",
    "[(row, col), ...]",
    '{"safe": [[0, 1], [1, 1]]}',
    '{"row": 1, "col": 0}',
    '{\n  "mines": [[0, 1], [1, 1]],\n  "safe": []\n}',
    "[[0, 1, 0], [1, 1, 0]]",
    "0 1 0\n1 1 0\n0 0 0",
    "1 ? ?\n1 1 ?",
    "answer = [(0, 1), (1, 1)]",
)


def _cells(rows, source, pairs=BLANK_PAIRS):
    zero, covered = source.choice(pairs)
    cells = [[{"0": zero, "?": covered}.get(cell, cell) for cell in row] for row in rows]
    return cells, source.choice((" ", ",", "\t") if covered[1:] else ("", " "))


def _text(cells, separator):
    return "\n".join(map(separator.join, cells))


def plain(rows, source):
    return _text(*_cells(rows, source))


def framed(rows, source):
    cells, separator = _cells(rows, source)
    used = {cell for row in cells for cell in row}
    mark = source.choice([mark for mark in "####*+=@X.-_~■9" if mark not in used])
    left, top, right, bottom = source.choice(("1111", "1111", "1111", "1010", "0101", "0010", "0100"))
    cells = [[mark] * int(left) + row + [mark] * int(right) for row in cells]
    rule = [[mark] * len(cells[0])]
    return _text(rule * int(top) + cells + rule * int(bottom), separator)


def trailing_separator(rows, source):
    cells, _ = _cells(rows, source, ("0?", ("", "?"), ("", "x"), ("0", "-1"), ("0", "-2"), ("", "-1"), "09"))
    separator = source.choice(",;\t")
    before = source.choice(("", separator)) if any("0" in row for row in cells) else ""
    return "\n".join(before + separator.join(row) + separator for row in cells)


def prompt(rows, source):
    cells, separator = _cells(rows, source, ("0?", "0X", "0.", ("0", "-1"), ("0", "-2"), ".#"))
    matrix = json.dumps([[int(cell) if cell[-1].isdigit() else cell for cell in row] for row in cells])
    board = source.choice((_text(cells, separator), _text(cells, separator), matrix, matrix.replace("], ", "],\n")))
    parts = [("Here is the board:", board), ("Reply in this style:", source.choice(SAMPLES))]
    source.shuffle(parts)
    forms = ("{}\n{}\n", "{}\n\n{}\n", "{}\n```\n{}\n```")
    return "\n".join(["Which cells are safe?", *(source.choice(forms).format(*part) for part in parts)])


def dressed(rows, source):
    cells, _ = _cells(rows, source, [pair for pair in BLANK_PAIRS if " " not in pair and "-1" not in pair])
    return dressing.saved(dressing.laid_out(cells, source), source)


def two_boards(rows, source):
    other = dressing.played(source, len(rows[0]), len(rows[0])).without_flags().rows
    return "\n".join([*rows, source.choice(("", "# the next one", "-" * 20)), *other])


def mine_map(board, source):
    mark, separator = source.choice(("-1", "-1", "1", "9", "x", "X", "#")), source.choice((" ", ","))
    height, width = board.grid.height, board.grid.width
    return _text([[mark if (r, c) in board.layout else "0" for c in range(width)] for r in range(height)], separator)


STYLES = (plain, framed, trailing_separator, prompt, dressed, two_boards)
