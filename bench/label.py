"""`label` against ms_toollib on played-expert, on one core, in bulk and one at a time; and from file to file."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import cspmine
from bench.common import load_set, peer_board, print_table, run_peer
from bench.processes import run_command

_PASSES = 5
_FILE_LENGTHS = (10_000, 100_000)


def best_pass(call):
    """The result and the least CPU time of several passes, after one to warm up."""
    seconds = []
    for _ in range(1 + _PASSES):
        began = time.process_time()
        result = call()
        seconds.append(time.process_time() - began)
    return result, min(seconds[1:])


def by_peer(boards, mines):
    import ms_toollib

    return best_pass(lambda: [ms_toollib.cal_probability_onboard(board, mines)[0] for board in boards])


def median_seconds(call, items):
    """The median CPU time of a call on each item, after one to warm up."""
    seconds = []
    for item in (items[0], *items):
        began = time.thread_time()
        call(item)
        seconds.append(time.thread_time() - began)
    return statistics.median(seconds[1:])


def one_at_a_time(boards, array):
    """The least median of several passes, for each caller. They take turns, so that a slow spell falls on all."""
    import ms_toollib

    def label(positions):
        return cspmine.label(positions, 99)

    callers = {
        "ms_toollib": (lambda board: ms_toollib.cal_probability_onboard(board, 99), boards),
        "`label`, int8": (label, list(array[:, None])),
        "`label`, int64": (label, list(array[:, None].astype(np.int64))),
        "`label`, float32": (label, list(array[:, None].astype(np.float32))),
    }
    passes = [[median_seconds(*caller) for caller in callers.values()] for _ in range(_PASSES)]
    return dict(zip(callers, np.min(passes, axis=0).tolist(), strict=True))


def flags_row(positions):
    """Checking against trusting, with a flag on every proved mine."""
    array = np.array([position.to_numpy(flag=-2) for position in positions])
    array[cspmine.label(array, 99, flag=-2).mined] = -2
    calls = [partial(cspmine.label, array, 99, flag=-2, flags=flags) for flags in ("check", "trust")]
    check, trust = np.min([[best_pass(call)[1] for call in calls] for _ in range(_PASSES)], axis=0)
    return [*(f"{1e6 * total / len(array):.0f}" for total in (check, trust)), f"{check / trust:.2f}"]


def check(labels, records):
    """Against the set's stored answers."""
    for row, record in enumerate(records):
        assert labels["status"][row] == "ok"
        assert labels["safe"][row].sum() == record["safe_count"]
        assert labels["mined"][row].sum() == record["mined_count"]
        assert all(abs(labels["probabilities"][row][*cell] - chance) < 1e-9 for cell, chance in record["chances"])


def from_files(array, records):
    """A child's peak memory starts from its parent's, so the commands run before this one loads anything large."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "positions.npy"), Path(folder, "labels.npz")
        for length in (len(array), *_FILE_LENGTHS):
            np.save(source, np.tile(array, (length // len(array), 1, 1)))
            run = run_command("label", source, "--mines", 99, "--jobs", 1, "-o", output)
            assert run.status == 0
            rows.append([f"{length:,}", f"{run.seconds:.1f}", f"{run.megabytes:.0f}"])
        with np.load(output) as saved:
            check({name: saved[name][-len(records) :].copy() for name in saved}, records)
    return rows[1:]  # the first run may have compiled


def main():
    positions, records = zip(*load_set("played-expert"), strict=True)
    boards = list(map(peer_board, positions))
    array = np.where(np.array(boards) == 10, -1, boards).astype(np.int8)
    file_rows = from_files(array, records)
    labels, seconds = best_pass(lambda: cspmine.label(array, mines=99))
    check(vars(labels), records)
    peer = run_peer(by_peer, boards, 99, seconds=60)
    if peer is None:
        raise SystemExit("ms_toollib did not finish")
    peer_chances, peer_seconds = peer
    gap = np.nanmax(np.abs(labels.probabilities - np.array(peer_chances)))
    each = [f"{1e6 * total / len(array):,.0f}" for total in (seconds, peer_seconds)]
    print_table(
        ["Set", "`label`, µs a position", "ms_toollib, µs a position", "Times faster", "Largest difference"],
        [["played-expert", *each, f"{peer_seconds / seconds:.0f}", f"{gap:.0e}"]],
    )
    single = run_peer(one_at_a_time, boards, array, seconds=60)
    print_table(
        ["One position a call", "Median µs", "Times faster"],
        [[name, f"{1e6 * each:,.0f}", f"{single['ms_toollib'] / each:.1f}"] for name, each in single.items()],
    )
    print_table(["All flags proved: `check`, µs a position", "`trust`, µs", "Ratio"], [flags_row(positions)])
    print_table(["`cspmine label`, .npy to .npz, one job: positions", "Seconds", "Peak MB"], file_rows)


if __name__ == "__main__":
    main()
