"""Graded no-guess boards in bulk on one core, beside ms_toollib and Simon Tatham's Mines: `python -m bench.generate`.

Times are CPU time. `--rates` prints instead what does not depend on the clock: each method's grades and 3BV.
`--tilings` sets hexagons and triangles beside squares.
"""

import importlib.util
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter

import cspmine
from bench.common import print_table, run_peer, timed
from cspmine.board.dealing import parse_size
from cspmine.board.tilings import WHOLE_TILINGS

# For each size: the boards that cspmine deals, and that each peer does.
SIZES = {"30x16x99": (2000, 300), "30x20x130": (1500, 150), "30x16x170": (1500, 60), "100x100x2000": (60, 15)}
RATES = [
    *((size, method) for size in ("9x9x10", "16x16x40", "30x16x99") for method in ("uniform", "repair")),
    *((size, "repair") for size in ("9x9x35", "9x9x50", "9x9x70", "30x16x170", "30x16x200")),
]
VERIFIED = 10  # of each dealer's boards at each size
PEER_SECONDS = 6
TURNS = 5


def run_child(command):
    """The CPU seconds that a command takes, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def with_cspmine(size, count, tiling="square"):
    began = time.process_time()
    boards = list(cspmine.generate_pack(size, count=count, tiling=tiling))
    return (time.process_time() - began) / count, boards


def with_tatham(size, count):
    program = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
    if program is None:
        return "not installed"

    def run(size, count):
        return run_child([program, "--generate", str(count), "n".join(size.rsplit("x", 1))])

    start_up, _ = run("9x9x10", 1)
    seconds, game_ids = run(size, count)
    return (seconds - start_up) / count, list(map(cspmine.parse_board, game_ids.split()))


def with_toollib(size, count, function):
    if importlib.util.find_spec("ms_toollib") is None:
        return "not installed"
    return run_peer(_deal_with_toollib, size, count, function, seconds=PEER_SECONDS) or f"none in {PEER_SECONDS} s"


def _deal_with_toollib(size, count, function):
    import ms_toollib

    deal, (grid, mines), boards = getattr(ms_toollib, function), parse_size(size), []
    deal(9, 9, 10, 4, 4)  # the first call is slow
    began = time.process_time()
    while len(boards) < count and time.process_time() - began < PEER_SECONDS / 2:
        start = grid.cell(random.randrange(grid.size))
        rows, solvable = deal(grid.height, grid.width, mines, *start)
        if solvable:
            boards.append((rows, start))
    seconds = time.process_time() - began
    cells = list(map(grid.cell, range(grid.size)))
    dealt = [cspmine.Board(grid, {(r, c) for r, c in cells if rows[r][c] == -1}, start) for rows, start in boards]
    return (seconds / len(dealt), dealt) if dealt else None


def table_cell(result):
    if isinstance(result, str):
        return result
    seconds, boards = result
    failed = sum(not cspmine.verify(board) for board in boards[:VERIFIED])
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 1}f}" + f" ({failed} of {VERIFIED} need a guess)" * bool(
        failed
    )


def speed_row(size, ours, theirs):
    seconds, boards = with_cspmine(size, ours)
    for board in boards[:VERIFIED]:
        verdict = cspmine.verify(board)
        assert verdict.no_guess, board
        assert verdict.techniques == board.techniques, board
    peers = [
        with_tatham(size, theirs),
        with_toollib(size, theirs, "laymine_solvable"),
        with_toollib(size, theirs, "laymine_solvable_adjust"),
    ]
    fastest = min((peer[0] for peer in peers if not isinstance(peer, str)), default=None)
    lead = f"{fastest / seconds:.1f}" if fastest else "no peer"
    return [size, table_cell((seconds, [])), *map(table_cell, peers), lead]


def print_speeds():
    cspmine.generate("beginner")  # compiles the kernel, or loads it
    peers = ["sgt-mines", "ms_toollib, rejection", "ms_toollib, adjusting"]
    header = ["Mean ms a board", "cspmine", *peers, "Times as fast as the fastest peer"]
    print_table(header, [speed_row(size, *counts) for size, counts in SIZES.items()])
    command = [sys.executable, "-m", "cspmine", "generate", "--board", "expert"]
    runs = [timed(run_child, command) for _ in range(5)]
    clocks = {"Wall": [wall for _, wall in runs], "CPU": [cpu for (cpu, _), _ in runs]}
    rows = [[name, f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}"] for name, seconds in clocks.items()]
    print_table(["Seconds for one verified Expert board from the command line", "Median of 5", "Worst"], rows)


def tiling_row(size, count):
    """The tilings take turns, so that a slow spell falls on all."""
    turns = [[with_cspmine(size, count // TURNS, tiling) for tiling in WHOLE_TILINGS] for _ in range(TURNS)]
    for _, boards in turns[0]:
        for board in boards[:VERIFIED]:
            verdict = cspmine.verify(board)
            assert (verdict.no_guess, verdict.techniques) == (True, board.techniques), board
    means = [statistics.mean(seconds for seconds, _ in runs) for runs in zip(*turns, strict=True)]
    return [size, *(table_cell((mean, [])) for mean in means), *(f"{mean / means[0]:.2f}" for mean in means[1:])]


def print_tilings():
    cspmine.generate("beginner")
    header = ["Mean ms a board", *WHOLE_TILINGS, *(f"{tiling} over square" for tiling in WHOLE_TILINGS[1:])]
    print_table(header, [tiling_row(size, count) for size, (count, _) in SIZES.items()])


def print_rates(count=2000):
    rows = []
    for size, method in RATES:
        boards = list(cspmine.generate_pack(size, count=count, seed="rates", method=method))
        grades = Counter(board.difficulty for board in boards)
        shares = [f"{grades[grade] / count:.0%}" for grade in ("gentle", "steady", "tricky")]
        rows.append([size, f"`{method}`", *shares, f"{statistics.mean(board.bbbv for board in boards):.1f}"])
    print_table(["Board", "Method", "`gentle`", "`steady`", "`tricky`", "Mean 3BV"], rows)


if __name__ == "__main__":
    {"": print_speeds, "--rates": print_rates, "--tilings": print_tilings}["".join(sys.argv[1:])]()
