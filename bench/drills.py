"""The CPU seconds that a thousand graded drills take, with their records, from the mean of 200."""

import time

import cspmine
from bench.common import print_table

DRILLS = 200


def seconds(board, clues):
    began = time.process_time()
    for index in range(DRILLS):
        cspmine.drill(clues=clues, guess=not clues, board=board, seed="bench", index=index).to_dict()
    return round((time.process_time() - began) * 1000 / DRILLS)


if __name__ == "__main__":
    cspmine.drill(clues=3)  # loads the solvers
    rows = ([board, *(seconds(board, clues) for clues in (1, 2, 3, 4, None))] for board in ("9x9x17", "9x9x14"))
    print_table(["Board", "1 clue", "2", "3", "4", "Guess"], rows)
