"""`probabilities` beside ms_toollib's `cal_probability_onboard`, and `forced_cells`. Every answer is checked."""

import math
import statistics

import cspmine
from bench.common import SETS, load_set, median_and_worst, peer_board, print_table, run_peer, timed

PEER_FAILS = ("scattered-30", "lattice")  # there each position gets a process of its own, since the peer may abort
REPEATS = 3


def best_of(call, *arguments):
    runs = [timed(call, *arguments) for _ in range(REPEATS)]
    return runs[0][0], min(seconds for _, seconds in runs)


def right_chances(chance_of, record):
    return all(math.isclose(chance_of(*cell), chance, abs_tol=1e-9) for cell, chance in record["chances"])


def right_forced(result, record):
    return (len(result.safe), len(result.mined)) == (record["safe_count"], record["mined_count"])


def floats(position):
    """The peer returns a grid of floats, so making ours is timed too."""
    chances = cspmine.probabilities(position)
    return chances, chances.to_rows()


def our_times(entries):
    counting, solving = [], []
    for position, record in entries:
        (chances, rows), seconds = best_of(floats, position)
        assert chances.layouts == int(record["layouts"])
        assert right_chances(lambda row, column, rows=rows: rows[row][column], record)
        assert right_forced(chances, record)
        counting.append(seconds)
        forced, seconds = timed(cspmine.forced_cells, position)
        assert (forced.safe, forced.mined) == (chances.safe, chances.mined)
        solving.append(seconds)
    return counting, solving


def peer_times(entries, repeat):
    import ms_toollib

    ms_toollib.cal_probability_onboard([[1, 10], [10, 10]], 1)  # its first call is slow
    times = []
    for position, record in entries:
        measure = best_of if repeat else timed
        (rows, _), seconds = measure(ms_toollib.cal_probability_onboard, peer_board(position), position.mines)
        right = right_chances(lambda row, column, rows=rows: rows[row][column], record)
        times.append(seconds if right else None)
    return times


def peer_cells(name, entries, ours):
    if name in PEER_FAILS:
        times = [(run_peer(peer_times, [entry], False, seconds=5) or [None])[0] for entry in entries]
    else:
        times = run_peer(peer_times, entries, True, seconds=120) or [None] * len(entries)
    if None in times:
        return [f"fails on {times.count(None)} of {len(times)}", "", ""]
    return [*median_and_worst(times), f"{statistics.median(times) / statistics.median(ours):.1f}"]


def row(name):
    entries = load_set(name)
    counting, solving = our_times(entries)
    return [
        name,
        len(entries),
        *median_and_worst(counting),
        *peer_cells(name, entries, counting),
        *median_and_worst(solving),
    ]


if __name__ == "__main__":
    our_times(load_set("played-expert")[:20])  # loads the solvers
    header = ["Set", "Positions", "`probabilities`, median ms", "worst", "ms_toollib, median", "worst", "Speed-up"]
    print_table([*header, "`forced_cells`, median", "worst"], [row(name) for name in SETS])
