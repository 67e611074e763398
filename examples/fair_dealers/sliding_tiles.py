"""Deal a sliding-tile puzzle that can be solved.

Half of all arrangements cannot be, so the dealer never shuffles: it walks away from the solved state by legal moves.
The walk, reversed, is the proof. Its length is the difficulty, and an upper bound on the shortest solution.
"""

import argparse

from cspmine import RandomSource

GAP = 0


def beside(place: int, side: int) -> list[int]:
    row, column = divmod(place, side)
    steps = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [r * side + c for r, c in steps if 0 <= r < side and 0 <= c < side]


def deal(seed: str, side: int = 4, moves: int = 30) -> tuple[list[int], list[int]]:
    """The tiles in reading order, and the tiles to slide, in turn, to solve them."""
    random = RandomSource(seed, purpose="sliding tiles")
    solved = [*range(1, side * side), GAP]
    tiles = solved.copy()
    slid: list[int] = []
    while len(slid) < moves or tiles == solved:
        gap = tiles.index(GAP)
        # Sliding the same tile twice would undo a move.
        place = random.choice([place for place in beside(gap, side) if tiles[place] not in slid[-1:]])
        slid.append(tiles[place])
        tiles[gap], tiles[place] = tiles[place], GAP
    return tiles, slid[::-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("--side", type=int, default=4, choices=range(2, 10))
    parser.add_argument("--moves", type=int, default=30)
    options = parser.parse_args()
    tiles, solution = deal(options.seed, options.side, options.moves)
    for start in range(0, len(tiles), options.side):
        print(*(f"{tile or '.':>2}" for tile in tiles[start : start + options.side]))
    print(f"Solved in {len(solution)} moves by sliding:", *solution)


if __name__ == "__main__":
    main()
