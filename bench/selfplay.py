"""The kernel's speed on one core: games, and the first compilation. Run `python -m bench.selfplay`."""

import math
import os
import subprocess
import sys
import tempfile
import time

from bench.common import print_table
from cspmine.board.dealing import Deal
from cspmine.studies.selfplay import WON, Player, play_games

# A deal, a policy, the games to play, and the share that it is known to win.
RUNS = (
    (Deal.of("beginner"), "safest", 40_000, 0.962),
    (Deal.of("intermediate"), "safest", 20_000, 0.872),
    (Deal.of("expert"), "safest", 20_000, 0.494),
    (Deal.of("expert", start=(0, 0), first_click="safe"), "best", 4_000, 0.413),
    (Deal.of("expert", start=(3, 3)), "best", 4_000, 0.549),
)
KNOWN_TO = 0.007

FIRST_USES = {
    "games": "from cspmine.studies.selfplay import Player; Player().compile()",
    "the policy `best`": "from cspmine.kernel.parts import load_part; load_part('guesses')",
    "every part": "import cspmine; cspmine.compile_kernel()",
}


def game_row(deal, policy, games, known):
    player = Player(policy)
    player.compile()
    began = time.process_time()
    won = (play_games(deal, "speed", range(games), player)["outcome"] == WON).mean()
    seconds = time.process_time() - began
    if abs(won - known) > KNOWN_TO + 4 * math.sqrt(known * (1 - known) / games):
        sys.exit(f"{policy} won {won:.1%} of {deal.purpose}, but should win about {known:.1%}")
    return [deal.purpose.removeprefix("game "), policy, f"{games:,}", f"{won:.1%}", f"{1000 * seconds / games:.2f}"]


def start_row(name, code):
    """Two fresh processes: the first has an empty cache."""
    seconds = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(2):
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", code], env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
            seconds.append(f"{time.perf_counter() - began:.1f}")
    return [name, *seconds]


if __name__ == "__main__":
    print_table(["Board", "Policy", "Games", "Won", "ms a game"], [game_row(*run) for run in RUNS])
    print_table(["Code for", "First start, s", "Later starts, s"], [start_row(*use) for use in FIRST_USES.items()])
