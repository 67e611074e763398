"""The verdicts of whole games, beside ms_toollib's probabilities for the same moves, and its needless guesses.

With no argument it makes Expert games. Given a folder, it takes the Expert replays in and below it.
"""

import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

import cspmine
from bench.common import median_and_worst, peer_board, print_table, run_peer
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.reviews.verdicts import FIRST, Judge
from tests.reviews.players import played

GAMES = 12
PEER_COVERED, PEER_NEEDLESS = 10, 3


def games_in(folder):
    for path in sorted(Path(folder).rglob("*")):
        try:
            replay = cspmine.read_replay(path)
        except cspmine.InputError:
            continue
        if (replay.board.grid, replay.board.mines, replay.result) == (cspmine.Grid(30, 16), 99, "won"):
            yield replay


def least_cpu_time(call, *arguments):
    """The result, and the best of three times."""
    times = []
    for _ in range(3):
        began = time.process_time()
        result = call(*arguments)
        times.append(time.process_time() - began)
    return result, min(times)


def verdicts(replay):
    """Each move's verdict and exact risk, with nothing remembered from an earlier game."""
    judge = Judge(Meter(), Memo())
    moves = zip(replay.moves, replay.walk(), strict=True)
    return [
        judge.judge(partial(getattr, field, "position"), move.targets) if field.begun else FIRST
        for move, field in moves
    ]


def peer_opinions(boards):
    """Its time, and for each move: the chances clicked, the least chance, and whether it calls the move needless."""
    import ms_toollib

    grids, seconds = least_cpu_time(lambda: [ms_toollib.cal_probability_onboard(rows, 99)[0] for rows, _ in boards])
    opinions = []
    for grid, (rows, cells) in zip(grids, boards, strict=True):
        least = min(grid[r][c] for r, row in enumerate(rows) for c, shown in enumerate(row) if shown == PEER_COVERED)
        needless = any(ms_toollib.is_guess_while_needless(rows, cell) == PEER_NEEDLESS for cell in cells)
        opinions.append(([grid[r][c] for r, c in cells], least, needless))
    return seconds, opinions


def peer_reading(files):
    """What ms_toollib finds in each (suffix, content), for the tests."""
    import ms_toollib

    found = []
    for suffix, data in files:
        video = getattr(ms_toollib, f"{suffix.title()}Video")(raw_data=data)
        video.parse()
        video.analyse()
        video.current_time = 1e8
        rows = [list(row) for row in video.board]
        names = {"openings": "op", "islands": "isl", "left_clicks": "left", "chords": "double"}
        found.append(
            {ours: getattr(video, theirs) for ours, theirs in names.items()}
            | {"layout": {(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == -1}}
            | {"bbbv": ms_toollib.cal_bbbv(rows)}
            | {"won": video.is_completed, "zini": ms_toollib.cal_zini(rows), "effective_clicks": video.ce}
        )
    return found


def measure(replay):
    cell = replay.board.grid.cell
    moves = list(zip(replay.moves, replay.positions(), strict=True))[1:]
    boards = [(peer_board(seen.without_flags()), list(map(cell, move.targets))) for move, seen in moves]
    peer_seconds, opinions = run_peer(peer_opinions, boards, seconds=60)
    judged, seconds = least_cpu_time(verdicts, replay)
    calls = Counter()
    for judgement, (chances, least, needless) in zip(judged[1:], opinions, strict=True):
        assert max(chances) - 1e-6 <= judgement.risk <= sum(chances) + 1e-6
        assert (judgement.verdict == "forced") == (least > 1e-9)
        calls[judgement.verdict == "needless", needless] += 1
    began = time.process_time()
    cspmine.review(replay)
    return seconds, peer_seconds, time.process_time() - began, calls


if __name__ == "__main__":
    games = list(games_in(sys.argv[1])) if sys.argv[1:] else [played("expert", n, careless=0.02) for n in range(GAMES)]
    if not games:
        sys.exit(f"there is no replay of a won Expert game in {sys.argv[1]}")
    cspmine.advise(cspmine.read("examples/guess.mine"))  # loads the kernel, which ranks forced guesses
    ours, peers, whole, calls = zip(*map(measure, games), strict=True)
    print(f"{len(games)} won Expert games, of {sum(len(game.moves) for game in games) / len(games):.0f} moves each\n")
    print_table(
        ["CPU time a game", "Median ms", "Worst"],
        [
            ["Verdicts and risks", *median_and_worst(ours)],
            ["ms_toollib's `cal_probability_onboard` at each move", *median_and_worst(peers)],
            ["The whole `review`", *median_and_worst(whole)],
        ],
    )
    total = sum(calls, Counter())
    print(
        f"There are {total[True, True] + total[True, False]} needless guesses. ms_toollib's `is_guess_while_needless` "
        f"finds {total[True, True]} of them, and names {total[False, True]} other moves."
    )
