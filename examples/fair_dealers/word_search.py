"""Deal a word search in which each listed word appears exactly once.

A place that clashes with earlier letters is refused. If a word fits nowhere, or the filler spells one again, the whole
grid is redrawn: a word is never dropped from the grid and left on the list.
"""

import argparse
import itertools
import string

from cspmine import RandomSource

WORDS = ["BOARD", "CLUE", "FLAG", "FORCED", "FRONTIER", "LAYOUT", "MINE", "TORUS"]
ATTEMPTS = 200

Cell = tuple[int, int]
Letters = dict[Cell, str]


def lines(side: int, length: int) -> list[list[Cell]]:
    """Every straight run of `length` cells, in all eight directions."""
    directions = [pair for pair in itertools.product((-1, 0, 1), repeat=2) if any(pair)]
    runs = (
        [(row + down * at, column + across * at) for at in range(length)]
        for row, column in itertools.product(range(side), repeat=2)
        for down, across in directions
    )
    return [run for run in runs if min(run[-1]) >= 0 and max(run[-1]) < side]


def places(word: str, letters: Letters, side: int) -> list[list[Cell]]:
    """The runs where `word` clashes with no letter. In a full grid, those are where it appears."""
    return [
        run
        for run in lines(side, len(word))
        if all(letters.get(cell, letter) == letter for cell, letter in zip(run, word, strict=True))
    ]


def draw(words: list[str], side: int, random: RandomSource) -> Letters | None:
    letters: Letters = {}
    for word in sorted(words, key=len, reverse=True):
        free = places(word, letters, side)
        if not free:
            return None
        letters.update(zip(random.choice(free), word, strict=True))
    filler = {cell: random.choice(string.ascii_uppercase) for cell in itertools.product(range(side), repeat=2)}
    return filler | letters


def deal(seed: str, words: list[str], side: int = 10) -> list[str]:
    """The rows of a grid that holds each word once. A palindrome read both ways counts as once."""
    random = RandomSource(seed, purpose="word search")
    for _ in range(ATTEMPTS):
        letters = draw(words, side, random)
        if letters and all(len(set(map(frozenset, places(word, letters, side)))) == 1 for word in words):
            return ["".join(letters[row, column] for column in range(side)) for row in range(side)]
    raise ValueError(f"no fair {side}x{side} grid in {ATTEMPTS} attempts: try a larger side, or other words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=WORDS, type=str.upper)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("--side", type=int, default=10)
    options = parser.parse_args()
    try:
        rows = deal(options.seed, options.words, options.side)
    except ValueError as error:
        parser.error(str(error))
    print(*(" ".join(row) for row in rows), sep="\n")
    print("Find:", *options.words)


if __name__ == "__main__":
    main()
