"""The rules of each game, written out afresh for `check_proof.py`. It imports nothing of cspmine's.

A layout maps cells to 1 for a mine or 0. A test says whether a layout that may lack some cells can still be right.
"""

from itertools import groupby, product

SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
RING = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
CROSS = SIDES + [(2 * down, 2 * right) for down, right in SIDES]
KNIGHT = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]
HEXCELLS = [(-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)]
BLUE = sorted({(a + c, b + d) for a, b in HEXCELLS for c, d in HEXCELLS} - {(0, 0)})
UPWARD = [(-1, 0), (-1, 1), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (1, -1), (1, -2), (0, -2), (0, -1), (-1, -1)]
WAYS = [(0, 1), (1, 0), (1, 1), (1, -1)]
STEPS = {"X": CROSS, "MX": CROSS, "NX": CROSS, "X'": SIDES, "K": KNIGHT, "blue": BLUE, "mosaic": [(0, 0), *RING]}
STANDING = ("Q", "C", "T", "O", "D", "S", "B", "T'", "D'", "A", "H", "U")
FEW = 7  # unknown cells, whose every filling can be tried


class Cells:
    """The cells of a position's JSON record, and how they lie."""

    def __init__(self, position):
        rows = position["rows"]
        self.height, self.width = len(rows), len(rows[0])
        self.tiling, self.torus, self.graph = (position.get(key) for key in ("tiling", "torus", "graph"))
        self.shows = {(r, c): token for r, line in enumerate(rows) for c, token in enumerate(line) if token}
        self.all = set(self.shows)

    def moved(self, cell, steps):
        """None stands where there is no cell."""
        places = [(cell[0] + down, cell[1] + right) for down, right in steps]
        places = [(r % self.height, c % self.width) for r, c in places] if self.torus else places
        return [place if place in self.all else None for place in places]

    def ring(self, cell):
        if self.graph:
            return [divmod(near, self.width) for near in self.graph["neighbours"][cell[0] * self.width + cell[1]]]
        odd, way = cell[0] % 2, -1 if sum(cell) % 2 else 1
        rings = {
            "hex": [(-1, odd), (0, 1), (1, odd), (1, odd - 1), (0, -1), (-1, odd - 1)],
            "triangle": [(way * down, right) for down, right in UPWARD],
            "hexcells": HEXCELLS,
        }
        return self.moved(cell, rings.get(self.tiling, RING))

    def sides(self, cell):
        if self.tiling == "triangle":
            return self.moved(cell, [(0, -1), (0, 1), (-1 if sum(cell) % 2 else 1, 0)])
        return self.ring(cell) if self.graph or self.tiling in ("hex", "hexcells") else self.moved(cell, SIDES)

    def arm(self, cell, way):
        cells = self.moved(cell, [(way[0] * far, way[1] * far) for far in range(1, self.width + self.height)])
        return cells[: cells.index(None)]


def runs(mines):
    return [len(list(run)) for mined, run in groupby(mines) if mined]


def could_show(board, cell, rule, layout):
    """Every token that a clue might show in a whole layout."""
    if rule in ("E", "E'"):
        up, right, down, left = ([*map(layout.get, board.arm(cell, way)), 1].index(1) for way in SIDES)
        return {str(1 + up + down + left + right if rule == "E" else up + down - left - right)}
    cells = clue_cells(board, cell, rule)
    mines = [layout.get(near, 0) for near in cells]
    count, coloured = sum(mines), sum(mined for near, mined in zip(cells, mines, strict=True) if near and sum(near) % 2)
    turned = mines[mines.index(0) :] + mines[: mines.index(0)] if 0 in mines else mines
    walls, plain = sorted(runs(turned)), count - coloured
    truth = {
        **dict.fromkeys(["M", "LM", "MX"], 2 * coloured + plain),
        **dict.fromkeys(["N", "NX"], abs(coloured - plain)),
        "MN": abs(2 * coloured - plain),
        "W": ".".join(map(str, walls)) or 0,
        "W'": max(walls, default=0),
        "P": len(walls),
    }.get(rule, count)
    if rule in ("L", "LM"):
        return {str(truth + 1), str(truth - 1)} - {"-1"}
    return {str(truth), f"-{count}-" if len(walls) > 1 else f"{{{count}}}"} if rule == "hexcells" else {str(truth)}


def clue_cells(board, cell, rule):
    if rule in ("E", "E'"):
        return [near for way in SIDES for near in board.arm(cell, way)]
    return board.moved(cell, STEPS[rule]) if rule in STEPS else board.ring(cell)


def between(low, high, cells):
    def test(layout):
        seen = [layout.get(cell) for cell in cells]
        return seen.count(1) <= high and len(seen) - seen.count(0) >= low

    return cells, test


def by_trial(cells, holds):
    """A test made from one that needs all of its cells."""

    def test(layout):
        seen = {cell: layout[cell] for cell in cells if cell in layout}
        unknown = [cell for cell in cells if cell not in seen]
        fillings = product((0, 1), repeat=len(unknown))
        return len(unknown) > FEW or any(holds(seen | dict(zip(unknown, each, strict=True))) for each in fillings)

    return cells, test


def clue(board, cell, rule, token):
    cells = list(filter(None, clue_cells(board, cell, rule)))
    if token.isdigit() and rule in ("V", "X", "X'", "K", "blue", "mosaic", "hexcells"):
        return between(int(token), int(token), cells)
    token = ".".join(sorted(token.split(".")))
    return by_trial(cells, lambda layout: token in could_show(board, cell, rule, layout))


def group(cells, token):
    """A line or a colour."""
    count = int(token.strip("{-}"))
    stretches = [set(cells[start : start + count]) for start in range(len(cells) - count + 1)]

    def test(layout):
        mines, open_to = ({cell for cell in cells if layout.get(cell, unknown)} for unknown in (0, 1))
        if not len(mines) <= count <= len(open_to) or token.isdigit():
            return len(mines) <= count <= len(open_to)
        if token[0] == "{":
            return any(mines <= stretch <= open_to for stretch in stretches)
        return mines not in stretches and open_to not in stretches

    return cells, test


def reached(start, cells, links):
    found = list(start)
    for cell in found:
        found += [near for near in links(cell) if near in cells and near not in found]
    return set(found)


def whole_board(board, rule):
    """The test of the part of C, O or S that is about every cell."""

    def is_joined(layout, value, links, rim=None):
        known, may = ({cell for cell in board.all if layout.get(cell, unknown) == value} for unknown in (None, value))
        return known <= reached(sorted(known)[:1] if rim is None else rim & may, may, links)

    def has_no_loop(layout):
        mines = {cell for cell in layout if layout[cell]}
        while ends := {cell for cell in mines if len(mines.intersection(board.sides(cell))) < 2}:
            mines -= ends
        return not mines

    rim = {cell for cell in board.all if None in board.sides(cell)}
    return {
        "C": lambda layout: is_joined(layout, 1, board.ring),
        "O": lambda layout: is_joined(layout, 0, board.sides) and is_joined(layout, 1, board.sides, rim),
        "S": lambda layout: is_joined(layout, 1, board.sides) and has_no_loop(layout),
    }[rule]


def standing(board, rule, mines):
    """Each part of a standing rule: its cells, and its test."""
    lines = {
        "T": [(3, way) for way in WAYS],
        "D'": [(2, (1, 1)), (2, (1, -1)), (5, (0, 1)), (5, (1, 0))],
        "A": [(2, way) for way in KNIGHT if way[0] > 0],
        "H": [(2, (0, 1))],
    }
    for cell in sorted(board.all):
        sides = list(filter(None, board.sides(cell)))
        for length, (down, right) in lines.get(rule, ()):
            if all(line := board.moved(cell, [(down * far, right * far) for far in range(length)])):
                yield between(0, length - 1, line)
        if rule == "Q" and all(block := board.moved(cell, [(0, 0), (0, 1), (1, 0), (1, 1)])):
            yield between(1, 4, block)
        if rule == "U":
            yield from (between(0, 1, [cell, side]) for side in sides)
        if rule in ("D", "S"):
            _, test = between(1, 1 + (rule == "S"), sides)
            yield [cell, *sides], lambda layout, cell=cell, test=test: layout.get(cell) != 1 or test(layout)
        if rule == "T'":
            steps = [[(down * n, right * n) for n in range(at, at + 3)] for down, right in WAYS for at in (-2, -1, 0)]
            rows = [row for each in steps if all(row := board.moved(cell, each))]
            yield (
                [cell, *(near for each in steps for near in board.moved(cell, each) if near)],
                lambda layout, cell=cell, rows=rows: (
                    layout.get(cell) != 1 or any(all(layout.get(near, 1) for near in row) for row in rows)
                ),
            )
    if rule in ("C", "O", "S"):
        yield sorted(board.all), whole_board(board, rule)
    if rule == "S":
        yield between(1, len(board.all), sorted(board.all))
    for axis, count in enumerate([board.height, board.width] if rule == "B" else []):
        for line in range(count):
            yield between(mines / count, mines // count, [cell for cell in board.all if cell[axis] == line])


class Game(Cells):
    """A position, and a search for the layouts that fit some of its clues and rules."""

    def __init__(self, position):
        super().__init__(position)
        self.mines, self.groups = position.get("mines"), position.get("groups", [])
        self.rules = [rule for rule in position.get("rules", []) if rule in STANDING]
        self.clue_rule = next((rule for rule in position.get("rules", []) if rule not in STANDING), "V")

    def clue(self, cell):
        """Its rule, and what it shows."""
        *tags, token = self.shows.get(cell, "?").split(":")
        if token in ("?", "F", "S"):
            return None
        return next((tag for tag in tags if tag not in ("?", "F")), self.clue_rule), token

    def cited(self, record):
        """The cells and the test of each thing that a step or a conflict cites."""
        tests = [clue(self, cell, *found) for cell in map(tuple, record["clues"]) if (found := self.clue(cell))]
        for part in record.get("rules", []):
            if part["rule"] == "group":
                known = [group(list(map(tuple, each["cells"])), each["value"]) for each in self.groups]
            else:
                known = standing(self, part["rule"], self.mines) if part["rule"] in self.rules else []
            cells = set(map(tuple, part["cells"])) or self.all
            tests += [(own, test) for own, test in known if set(own) == cells]
        return tests

    def can_hold(self, tests, total, known):
        """Whether some layout agrees with `known` and passes the tests."""
        layout = dict.fromkeys([cell for cell, token in self.shows.items() if token[0] not in "?F"], 0) | known
        counting = [between(self.mines, self.mines, self.all)[1]] if total and self.mines is not None else []
        cells = [cell for own, _ in tests for cell in own]
        watching = {cell: [test for own, test in tests if cell in own] + counting for cell in cells}

        def choices(cell):
            return [v for v in (0, 1) if all(test(layout | {cell: v}) for test in watching[cell])]

        def search():
            nonlocal layout
            left = [
                cell for own, _ in sorted(tests, key=lambda each: len(set(each[0]) - layout.keys())) for cell in own
            ]
            left, before = [cell for cell in dict.fromkeys(left) if cell not in layout], layout
            if not left:
                return True
            cell = next((cell for cell in left if len(choices(cell)) < 2), left[0])
            for value in choices(cell):
                layout = before | {cell: value}
                if search():
                    return True
            return False

        return all(test(layout) for test in [*counting, *(test for _, test in tests)]) and search()
