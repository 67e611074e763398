"""What the benchmarks share: the position sets, the peer's child process and the tables."""

import json
import multiprocessing
import os
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import cspmine

SETS = ("played-expert", "played-50", "played-100", "scattered-expert", "scattered-30", "lattice")

_PEER_MEMORY = 4_000_000_000
_PEER_SECONDS = 10


def load_set(name):
    """Pairs of a position and its record of right answers."""
    lines = (Path(__file__).parent / "positions" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [(cspmine.Position.from_rows(record["rows"], record["mines"]), record) for record in map(json.loads, lines)]


def timed(call, *arguments, **options):
    """The result, and the seconds that it took."""
    began = time.perf_counter()
    result = call(*arguments, **options)
    return result, time.perf_counter() - began


def run_peer(function, *arguments, seconds=_PEER_SECONDS):
    """`function(*arguments)` in a child process with capped memory and CPU time, or None if that dies.

    ms_toollib can abort its process, and leaves a crash log where it runs.
    """
    with tempfile.TemporaryDirectory() as folder:
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, context, _confine, (folder, seconds)) as pool:
            try:
                return pool.submit(function, *arguments).result()
            except BrokenProcessPool:
                return None


def peer_board(position):
    """A position as ms_toollib takes it."""
    return [[{"?": 10, "F": 11}.get(symbol) or int(symbol) for symbol in row] for row in position.rows]


def median_and_worst(seconds):
    """Two table cells, in milliseconds."""
    return [f"{1000 * value:,.{2 if value < 0.01 else 0}f}" for value in (statistics.median(seconds), max(seconds))]


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def _confine(folder, seconds):
    import resource  # Windows has none, and the tests import this file

    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, (_PEER_MEMORY, _PEER_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
