"""Deal a Lights Out puzzle that can be solved.

Only a quarter of 5x5 patterns can be, so the dealer starts in the dark and presses buttons. A press undoes itself,
so the same presses are the proof. Their number is the difficulty, and an upper bound on the shortest solution.
"""

import argparse
import itertools

from cspmine import RandomSource, cell_name

SIDE = 5

Cell = tuple[int, int]


def toggled_by(press: Cell) -> set[Cell]:
    row, column = press
    cross = [press, (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return {(r, c) for r, c in cross if 0 <= r < SIDE and 0 <= c < SIDE}


def deal(seed: str, moves: int = 6) -> tuple[set[Cell], list[Cell]]:
    """The lit cells, and the presses that put them out."""
    if moves < 1:
        raise ValueError("a puzzle needs at least one press")
    random = RandomSource(seed, purpose="lights out")
    lit: set[Cell] = set()
    while not lit:  # a few sets of presses cancel out
        presses = random.sample(itertools.product(range(SIDE), repeat=2), moves)
        for press in presses:
            lit ^= toggled_by(press)
    return lit, sorted(presses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("--moves", type=int, default=6, choices=range(1, SIDE * SIDE + 1), metavar="1..25")
    options = parser.parse_args()
    lit, presses = deal(options.seed, options.moves)
    for row in range(SIDE):
        print(*("#" if (row, column) in lit else "." for column in range(SIDE)))
    print(f"Solved in {len(presses)} moves by pressing:", *map(cell_name, presses))


if __name__ == "__main__":
    main()
