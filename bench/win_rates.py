"""The win rates of the policy `best`, and what each of its ideas adds.

    python -m bench.win_rates records 500000 FOLDER
    python -m bench.win_rates ideas 150000 FOLDER

Finished chunks are kept in the folder, so a run can be stopped, resumed or extended. Empty it if the policy changes.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import numba
import numpy as np

from bench.common import print_table
from bench.train_value import rule_of_thumb
from cspmine.base.budget import UNTIMED, Meter
from cspmine.base.files import write_atomically
from cspmine.board.dealing import Deal
from cspmine.kernel.codes import codes_of
from cspmine.kernel.guessing.lookahead import list_guesses, score_guesses
from cspmine.kernel.guessing.policy import Guesser, Limits
from cspmine.kernel.guessing.search import survey
from cspmine.kernel.guessing.value import set_weights
from cspmine.kernel.statuses import LOOKAHEAD
from cspmine.studies.selfplay import WON, Player, play_games, solver_move

SEED = "report"
CHUNK = 5_000

RECORDS = {
    Deal.of("beginner", start=(0, 0), first_click="safe"): 91.69,
    Deal.of("beginner", start=(2, 2)): 97.17,
    Deal.of("intermediate", start=(0, 0), first_click="safe"): 78.23,
    Deal.of("intermediate", start=(2, 2)): 89.08,
    Deal.of("expert", start=(0, 0), first_click="safe"): 41.13,
    Deal.of("expert", start=(3, 3)): 54.3,
}
CLASSIC = Deal.of("expert", start=(0, 0), first_click="safe")
IDEAS = {
    "safest": "The safest cell",
    "ahead": "Look one move ahead, at the two safest cells; skip dead cells",
    "fifties": "Take unavoidable 50/50s, and allow for those that may form",
    "network": "Judge the next position with the fitted network",
    "exact": "Solve endgames and sealed regions exactly",
    "narrow": "Search larger endgames narrowly",
    "best": "Play out close guesses",
}


@numba.njit
def _look_ahead_without_fifties(state):
    scene, guesses = state.scene, state.guesses
    guesses.length = 0
    list_guesses(state.lookahead, scene, guesses)
    score_guesses(state.lookahead, scene, guesses, 0, scene.counter.sweep.work + state.look_work)
    state.cell = guesses.listed[guesses.best].cell


def player_with(idea, grid):
    """A player with this idea and those before it."""
    if idea in ("safest", "best"):
        return Player(idea)
    limits = Limits.of(1)._replace(rivals=0)
    if idea != "narrow":
        limits = limits._replace(narrow_layouts=0, exact_layouts=limits.exact_layouts * (idea == "exact"))
    guesser = Guesser(grid, limits, Meter(UNTIMED))
    if idea in ("ahead", "fifties"):
        set_weights(guesser.state.lookahead.network, rule_of_thumb())

    def choose(position):
        codes = codes_of(position)
        if idea == "ahead" and survey(guesser.state, codes, position.mines) == LOOKAHEAD:
            _look_ahead_without_fifties(guesser.state)
        elif guesser.choose(codes, position.mines) is None:
            return solver_move(position)
        return grid.cell(int(guesser.state.cell))

    return Player(choose)


def play_chunk(folder, idea, deal, first):
    path = folder / f"{idea} {deal.purpose} {first}"
    if not path.exists():
        results = play_games(deal, SEED, range(first, first + CHUNK), player_with(idea, deal.grid))
        write_atomically(path, (results["outcome"] == WON).tobytes())
    return np.fromfile(path, np.int8)


def wins(folder, games, idea, deal):
    """1 for each game won, and 0 for each lost."""
    with ProcessPoolExecutor() as pool:
        return np.concatenate(list(pool.map(partial(play_chunk, folder, idea, deal), range(0, games, CHUNK))))[:games]


def with_interval(results, sign=""):
    return f"{100 * results.mean():{sign}.2f} ± {196 * results.std() / math.sqrt(len(results)):.2f}"


def records(folder, games):
    rows = (
        [deal.purpose, f"{games:,}", with_interval(wins(folder, games, "best", deal)), record]
        for deal, record in RECORDS.items()
    )
    print_table(["Board", "Games", "Won, %", "Published record"], list(rows))


def ideas(folder, games):
    results = {idea: wins(folder, games, idea, CLASSIC) for idea in IDEAS}
    gains = ["", *(with_interval(after - before, "+") for before, after in pairwise(results.values()))]
    rows = zip(IDEAS.values(), map(with_interval, results.values()), gains, strict=True)
    print_table(["Policy, each adding to the last", "Won, %", "Paired gain"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=["records", "ideas"])
    parser.add_argument("games", type=int)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    {"records": records, "ideas": ideas}[given.table](given.folder, given.games)
