"""Variants by brute force, on the rules as the proof checker writes them out."""

import random
from itertools import combinations

from cspmine import Position
from examples import literal_rules

LAYOUT_TAGS = literal_rules.STANDING
CLUE_TAGS = ("V", "M", "L", "W", "N", "X", "P", "E", "X'", "K", "W'", "E'", "LM", "MX", "NX", "MN")


def layouts(record):
    """Every set of mines that fits a position's JSON record."""
    game = literal_rules.Game(record)
    tests = [test for rule in game.rules for _, test in literal_rules.standing(game, rule, game.mines)]
    tests += [literal_rules.group(list(map(tuple, each["cells"])), each["value"])[1] for each in game.groups]
    clues = {cell: found for cell in game.all if (found := game.clue(cell))}
    flags = {cell for cell, token in game.shows.items() if token[0] == "F"}
    covered = sorted(cell for cell, token in game.shows.items() if token[0] == "?")
    for size in range(len(covered) + 1) if game.mines is None else [game.mines - len(flags)]:
        for chosen in combinations(covered, size) if size >= 0 else ():
            layout = dict.fromkeys(game.all, 0) | dict.fromkeys([*flags, *chosen], 1)
            fits = all(token in literal_rules.could_show(game, at, rule, layout) for at, (rule, token) in clues.items())
            if fits and all(test(layout) for test in tests):
                yield frozenset([*flags, *chosen])


def random_records(seed, count, rules, tiling="square", torus=False, size=(4, 4), mixed=(), holes=0):
    """Positions with a few clues that some layout fits, but for one in five, which have a slip."""
    source, (width, height) = random.Random(str(seed)), size
    base = {"rules": [rule for rule in rules if rule != "V"], "tiling": tiling, "torus": torus}
    while count:
        rows = [["?"] * width for _ in range(height)]
        for _ in range(holes):
            rows[source.randrange(height)][source.randrange(width)] = None
        game = literal_rules.Game(base | {"rows": rows})
        mines = source.choice([4, 8]) if "B" in rules else source.randint(2, len(game.all) // 2)
        if (layout := _grown(game, mines, source)) is None:
            continue
        safe = source.sample(sorted(cell for cell in layout if not layout[cell]), len(layout) - mines)
        for row, column in safe[: max(len(layout) - 12, source.randint(2, 6))]:
            rule = source.choice(mixed or [game.clue_rule])
            token = source.choice(sorted(literal_rules.could_show(game, (row, column), rule, layout)))
            rows[row][column] = "S" if source.random() < 0.15 else f"{rule}:" * bool(mixed) + token
        if source.random() < 0.2:
            rows[safe[0][0]][safe[0][1]] = source.choice(["F", "0", "2", "5"])
        count -= 1
        yield base | {"rows": rows, "mines": mines if "B" in rules or source.random() < 0.8 else None}


def _grown(game, mines, source):
    tests = [test for rule in game.rules for _, test in literal_rules.standing(game, rule, mines)]
    tests.append(literal_rules.between(mines, mines, game.all)[1])
    layout = {}
    for cell in sorted(game.all):
        first = int(source.random() < mines / len(game.all))
        value = next((v for v in (first, 1 - first) if all(test(layout | {cell: v}) for test in tests)), None)
        if value is None:
            return None
        layout[cell] = value
    return layout


def position_of(record):
    settings = {key: record[key] for key in ("tiling", "torus", "rules")}
    return Position.from_rows(record["rows"], record["mines"], **settings)
