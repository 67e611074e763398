"""Deal a nonogram with one solution.

The clues are computed from a picture, so a solution exists. CP-SAT is then asked for any other picture with the same
clues, and the puzzle is shown only if it proves that there is none.
"""

import argparse
import itertools

from ortools.sat.python import cp_model

from cspmine import RandomSource

Picture = list[list[int]]


def runs(line: list[int]) -> list[int]:
    return [len(list(run)) for filled, run in itertools.groupby(line) if filled]


def columns(picture: Picture) -> Picture:
    return [list(column) for column in zip(*picture, strict=True)]


def add_clue(model: cp_model.CpModel, line: list[cp_model.IntVar], clue: list[int]) -> None:
    """Make `line`, with a blank added at each end, spell the clue's pattern. Only a blank may repeat."""
    pattern = [0]
    for length in clue:
        pattern += [1] * length + [0]
    advances = [(state, symbol, state + 1) for state, symbol in enumerate(pattern)]
    repeats = [(state + 1, 0, state + 1) for state, symbol in enumerate(pattern) if symbol == 0]
    model.add_automaton([0, *line, 0], 0, [len(pattern)], advances + repeats)


def is_unique(picture: Picture) -> bool:
    model = cp_model.CpModel()
    cells = [[model.new_bool_var("") for _ in row] for row in picture]
    for line, shown in zip(cells + columns(cells), picture + columns(picture), strict=True):
        add_clue(model, line, runs(shown))
    pairs = zip(itertools.chain(*cells), itertools.chain(*picture), strict=True)
    model.add_bool_or([~cell if filled else cell for cell, filled in pairs])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    return solver.solve(model) == cp_model.INFEASIBLE


def deal(seed: str, side: int = 10) -> Picture:
    """A mirrored picture, three fifths filled, that its clues determine."""
    random = RandomSource(seed, purpose="nonogram")
    while True:
        halves = [[int(random.below(5) < 3) for _ in range((side + 1) // 2)] for _ in range(side)]
        picture = [half + half[: side // 2][::-1] for half in halves]
        if is_unique(picture):
            return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("--side", type=int, default=10, choices=range(1, 21), metavar="1..20")
    options = parser.parse_args()
    picture = deal(options.seed, options.side)
    for name, lines in (("Rows:", picture), ("Columns:", columns(picture))):
        print(name, " | ".join(" ".join(map(str, runs(line) or [0])) for line in lines))
    print("The only solution:")
    for row in picture:
        print(*(".#"[filled] for filled in row))


if __name__ == "__main__":
    main()
