"""Played positions, and the many ways in which people type and save them."""

from string import ascii_uppercase

from cspmine import Board, Grid

TITLES = (
    "My stuck game",
    "# from Tuesday's game",
    "// puzzle 12",
    "Help! What do I click next?",
    "Expert, game 3",
    "Puzzle #4",
    "Level 2:",
    "# Puzzle 7",
    "## Board",
    "扫雷残局",
    "Démineur",
)
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")


def board(source, least=1, most=12):
    grid = Grid(source.randint(least, most), source.randint(least, most))
    start, *others = source.sample([grid.cell(index) for index in range(grid.size)], grid.size)
    return Board(grid, frozenset(others[: round(grid.size * source.uniform(0.05, 0.3))]), start)


def played(source, least=1, most=12):
    """A game some clicks in, with some of its mines flagged."""
    dealt = board(source, least, most)
    safe = sorted(dealt.opening().covered - dealt.layout)
    position = dealt.opening()
    for cell in source.sample(safe, min(len(safe), source.choice((0, 2, 8)))):
        position = position.with_cells(Board(dealt.grid, dealt.layout, cell).opening().clues)
    return position.with_cells({cell: "F" for cell in sorted(dealt.layout) if source.random() < 0.2})


def spelled(position, source):
    """The rows as lists of cells, in symbols that leave no doubt."""
    covered, flag = source.choice("?HhUxX#_■□⬜.-"), source.choice("Ff*!M🚩⚑")
    blank_zero = position.covered and covered not in ".-" and source.random() < 0.3
    names = {"?": covered, "F": flag, "0": source.choice(".-") if blank_zero else "0"}
    return [[names.get(symbol, symbol) for symbol in row] for row in position.rows]


def laid_out(rows, source):
    """The lines of the grid, perhaps with labels, as packed or separated cells or as a Markdown table."""
    separator = source.choice(("", "", " ", " ", "  ", "\t", ",", ", ", ";", "|", " | ", "table"))
    labels = source.choice(("", "", "", "0", "1", "A")) if separator else ""
    if labels:
        first = int(labels != "0")
        columns = ascii_uppercase if labels == "A" else [str(first + index) for index in range(len(rows[0]))]
        rows = [["", *columns[: len(rows[0])]], *([str(first + index), *row] for index, row in enumerate(rows))]
    if separator != "table":
        return [separator.join(row) for row in rows]
    heading, *body = rows if labels else [[" "] * len(rows[0]), *rows]
    return [f"| {' | '.join(row)} |" for row in (heading, [source.choice(("---", ":-:"))] * len(heading), *body)]


def saved(lines, source):
    """A file of these lines, with whatever may stand around them."""
    indent = source.choice(("", "", "  ", "    "))
    lines = [indent + line + source.choice(("", "", " ")) for line in lines]
    if source.random() < 0.15:
        lines = ["```", *lines, "```"]
    if source.random() < 0.4:
        lines = [source.choice(TITLES), *[""] * source.randint(0, 1), *lines]
    text = source.choice(("\n", "\r\n")).join([*[""] * source.randint(0, 1), *lines, *[""] * source.randint(0, 2)])
    return text.encode(source.choice(ENCODINGS) if text[:2].isascii() else "utf-8")
