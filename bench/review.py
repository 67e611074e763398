"""The verdicts of whole games, beside ms_toollib's probabilities for the same moves, and its needless guesses.

With no argument it makes Expert games. Given a folder, it takes the Expert replays in and below it.
"""

import sys
import time
from pathlib import Path

import cspmine
from bench.common import median_and_worst, peer_board, print_table, run_peer
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.reviews.verdicts import Judge
from tests.reviews.players import played

GAMES = 12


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
    judge = Judge(replay.board.grid, replay.board.mines, Meter(), Memo())
    return [judge.judge(field.codes, move.targets) for move, field in zip(replay.moves, replay.walk(), strict=True)]


def peer_chances(boards):
    """The chance under each cell that was clicked, and the time for the whole game."""
    import ms_toollib

    grids, seconds = least_cpu_time(lambda: [ms_toollib.cal_probability_onboard(rows, 99)[0] for rows, _ in boards])
    return [[grid[r][c] for r, c in cells] for grid, (_, cells) in zip(grids, boards, strict=True)], seconds


def peer_needless(boards):
    """How many moves it takes for needless guesses. It marks the board that it is given, so each call gets a copy."""
    import ms_toollib

    return sum(
        any(ms_toollib.is_guess_while_needless([row[:] for row in rows], cell) == 3 for cell in cells)
        for rows, cells in boards
    )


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
    chances, peer_seconds = run_peer(peer_chances, boards, seconds=60)
    judged, seconds = least_cpu_time(verdicts, replay)
    for judgement, theirs in zip(judged[1:], chances, strict=True):
        assert max(theirs) - 1e-6 <= judgement.risk <= sum(theirs) + 1e-6
    needless = sum(judgement.verdict == "needless" for judgement in judged)
    began = time.process_time()
    cspmine.review(replay)
    return seconds, peer_seconds, time.process_time() - began, needless, run_peer(peer_needless, boards) or 0


if __name__ == "__main__":
    games = list(games_in(sys.argv[1])) if sys.argv[1:] else [played("expert", n, careless=0.01) for n in range(GAMES)]
    if not games:
        sys.exit(f"there is no replay of a won Expert game in {sys.argv[1]}")
    cspmine.advise(cspmine.read("examples/guess.mine"))  # loads the kernel, which ranks forced guesses
    ours, peers, whole, needless, peer_count = zip(*map(measure, games), strict=True)
    print(f"{len(games)} won Expert games, of {sum(len(game.moves) for game in games) / len(games):.0f} moves each\n")
    print_table(
        ["CPU time a game", "Median ms", "Worst", "Needless guesses found"],
        [
            ["Verdicts and risks", *median_and_worst(ours), sum(needless)],
            ["ms_toollib's `cal_probability_onboard` at each move", *median_and_worst(peers), ""],
            ["ms_toollib's `is_guess_while_needless` at each move", "", "", sum(peer_count)],
            ["The whole `review`", *median_and_worst(whole), ""],
        ],
    )
