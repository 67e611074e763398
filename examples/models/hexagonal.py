"""A clue rule on hexagons: each number says only whether it touches an odd number of mines. It can be dealt too."""

import cspmine
from cspmine import ClueRule

PARITY = ClueRule("parity", lambda mines: sum(mines) % 2, words="is 1 if it touches an odd number of mines")

if __name__ == "__main__":
    level = cspmine.generate("5x4x6", tiling="hex", rules=PARITY, seed="friday")
    print(level.opening(), cspmine.advise(level.opening()).reason, sep="\n")
