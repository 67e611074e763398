"""Each kind of everyday work beside ms_toollib's `cal_probability_onboard`, turn about in one process.

The two must give the same chances. Ours include making a grid of floats, which is what the peer returns.
"""

import math
import random
import statistics
import time

import cspmine
from bench.common import load_set, peer_board, print_table, run_peer

REPEATS = 3


def dealt(width, height, mines, source):
    grid = cspmine.Grid(width, height)
    cells = {grid.cell(index) for index in range(grid.size)} - {grid.centre, *grid.neighbours(grid.centre)}
    return cspmine.Board(grid, frozenset(source.sample(sorted(cells), mines)), grid.centre)


def expert_game(seed, clicks_a_turn):
    """The position before each turn, which opens safe cells if there are any, or else the safest."""
    source = random.Random(seed)
    game, positions = cspmine.Game(dealt(30, 16, 99, source)), []
    while not (game.won or game.lost):
        positions.append(game.position)
        chances = cspmine.probabilities(game.position)
        safe = source.sample(sorted(chances.safe), min(clicks_a_turn, len(chances.safe)))
        for cell in safe or [min(chances, key=chances.get)]:
            if cell in game.position.covered:
                game.reveal(cell)
    return positions


def cpu_timed(call, *arguments):
    began = time.thread_time()
    result = call(*arguments)
    return result, time.thread_time() - began


def peer_rows(board, mines):
    import ms_toollib

    return ms_toollib.cal_probability_onboard(board, mines)[0]


def check(position, ours, theirs):
    assert all(math.isclose(ours[row][column], theirs[row][column], abs_tol=1e-9) for row, column in position.covered)


def medians(chances_of, positions, peer_repeats=REPEATS):
    """The median over the positions of each side's best time. Nothing is remembered from one call to the next."""
    times = []
    for position in positions:
        ours = [cpu_timed(lambda position=position: chances_of(position).to_rows()) for _ in range(REPEATS)]
        theirs = [cpu_timed(peer_rows, peer_board(position), position.mines) for _ in range(peer_repeats)]
        check(position, ours[0][0], theirs[0][0])
        times.append([min(seconds for _, seconds in runs) for runs in (ours, theirs)])
    return len(times), *map(statistics.median, zip(*times, strict=True))


def step_medians(positions):
    """`explain` gives no chances to compare, so it must give a step wherever the peer finds a forced cell."""
    times = []
    for position in positions:
        ours = [cpu_timed(cspmine.explain, position) for _ in range(REPEATS)]
        theirs = [cpu_timed(peer_rows, peer_board(position), position.mines) for _ in range(REPEATS)]
        chances = [theirs[0][0][row][column] for row, column in position.covered]
        assert bool(ours[0][0].steps) == any(min(chance, 1 - chance) < 1e-9 for chance in chances)
        times.append([min(seconds for _, seconds in runs) for runs in (ours, theirs)])
    return len(times), *map(statistics.median, zip(*times, strict=True))


def means(chances_of, games):
    """Each side's mean time over every position, each asked once. Each game has an `Analyzer` of its own."""
    our_time = peer_time = 0
    for game in games:
        analyzer, boards = cspmine.Analyzer(), list(map(peer_board, game))
        ours = [cpu_timed(lambda at=position, by=analyzer: chances_of(by, at).to_rows()) for position in game]
        theirs = [cpu_timed(peer_rows, board, 99) for board in boards]
        for position, (our_rows, our_seconds), (rows, seconds) in zip(game, ours, theirs, strict=True):
            check(position, our_rows, rows)
            our_time, peer_time = our_time + our_seconds, peer_time + seconds
    positions = sum(map(len, games))
    return positions, our_time / positions, peer_time / positions


def measured():
    expert, opened = ([position for position, _ in load_set(name)] for name in ("played-expert", "played-100"))
    first_clicks = [dealt(100, 100, 2000, random.Random(seed)).opening() for seed in range(25)]
    by_clicks, by_rounds = (
        [expert_game(seed, clicks) for seed in range(games)] for games, clicks in ((12, 1), (30, 480))
    )
    for position in expert[:20]:  # loads the solvers, and the peer's first call is slow
        cspmine.analyze(position), peer_rows(peer_board(position), position.mines)
    counted = cspmine.Analyzer.probabilities
    return {
        "`probabilities`, played Expert, median": medians(cspmine.probabilities, expert),
        "`probabilities`, 100x100 after the first click, median": medians(cspmine.probabilities, first_clicks),
        "`probabilities`, 100x100 well opened, median": medians(cspmine.probabilities, opened, 1),
        "`Analyzer.probabilities`, Expert games, after every click, mean": means(counted, by_clicks),
        "`Analyzer.probabilities`, Expert games, after every round of safe cells, mean": means(counted, by_rounds),
        "`analyze`, played Expert, median": medians(lambda at: cspmine.analyze(at).probabilities, expert),
        "`explain`, the next step, played Expert, median": step_medians(expert),
        "`Analyzer.analyze`, Expert games, after every click, mean": means(
            lambda analyzer, at: analyzer.analyze(at).probabilities, by_clicks
        ),
    }


if __name__ == "__main__":
    print_table(
        ["Work", "Positions", "cspmine, ms", "ms_toollib, ms", "Times as fast"],
        [
            [work, positions, f"{1000 * ours:.2f}", f"{1000 * theirs:,.2f}", f"{theirs / ours:.1f}"]
            for work, (positions, ours, theirs) in run_peer(measured, seconds=180).items()
        ],
    )
