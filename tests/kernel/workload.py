"""A little of all the kernel's work, printed as JSON, for comparing the ways in which the kernel can be run.

`python -m tests.kernel.workload PART...`
"""

import json
import sys

import gymnasium

import cspmine
from cspmine.base.budget import UNTIMED, Meter
from cspmine.board.dealing import Deal
from cspmine.datasets.playing import GameRows
from cspmine.studies.selfplay import Player, play_games

ENDGAME = cspmine.Position.from_rows(["1???", "????"], mines=3)
CLOSE_CALL = cspmine.Position.from_rows(["1????", *["?????"] * 4], mines=14)
WORK = {
    "games": lambda: play_games(Deal.of("9x9x15"), 1, range(4), Player()).tolist(),
    "boards": lambda: sorted(cspmine.generate("8x8x24", seed=1, method="repair").layout),
    "triangles": lambda: sorted(cspmine.generate("10x5x24", seed=1, tiling="triangle").layout),
    "puzzles": lambda: cspmine.generate("5x5x6", seed=1, puzzle=True).position.rows,
    "labels": lambda: cspmine.label([ENDGAME]).probabilities.round(9).ravel().tolist(),
    "guesses": lambda: [
        [(move.cell, move.score and round(move.score, 9)) for move in cspmine.advise(position, effort=1).moves]
        for position in (ENDGAME, CLOSE_CALL)
    ],
    "datasets": lambda: [
        part["probabilities"].round(9).ravel().tolist()
        for part in GameRows(Deal.of("6x5x7"), "1", range(2), Player(), True, Meter(UNTIMED)).parts(9)
    ],
    "environments": lambda: (
        gymnasium.make_vec("cspmine.env:cspmine/Minesweeper-v0", 2, start=(0, 0)).reset(seed=1)[0].tolist()
    ),
}


def results(parts):
    return json.dumps({part: WORK[part]() for part in parts})


if __name__ == "__main__":
    print(results(sys.argv[1:]))
