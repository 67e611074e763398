"""Estimates against exact counts and on a board too wide to count, and `check` on two that strain the counter.

Name the tables that you want (`mirror`, `sets`, `strain`), or none for all. Each takes about a minute or less.
"""

import json
import sys
from statistics import mean
from time import process_time

import numpy as np

import cspmine
from bench.common import load_set, print_table
from bench.processes import run_check
from tests.strategies import lattice, scattered


def estimated(position):
    """The estimate, and its seconds of CPU time."""
    began = process_time()
    return cspmine.estimate(position, budget=cspmine.Budget(time_limit=None)), process_time() - began


def accuracy(position):
    """Over the frontier cells that are not forced: forced ones are proved, and would only flatter the figures."""
    exact = cspmine.probabilities(position)
    estimate, seconds = estimated(position)
    assert (estimate.safe, estimate.mined) == (exact.safe, exact.mined)
    frontier = {near for clue in position.clues for near in position.grid.neighbours(clue)} & position.covered
    cells = frontier - exact.safe - exact.mined
    error = mean(abs(estimate[cell] - exact[cell]) for cell in cells)
    held = mean(low <= exact[cell] <= high for cell in cells for low, high in [estimate.interval(cell)])
    return error, held, mean(np.ptp(estimate.interval(cell)) for cell in cells), seconds


def accuracy_row(name):
    errors, held, widths, seconds = zip(*[accuracy(position) for position, _ in load_set(name)], strict=True)
    return [
        name,
        f"{mean(errors):.4f} ({max(errors):.4f})",
        f"{mean(held):.1%} ({min(held):.1%})",
        f"{mean(widths):.4f}",
        f"{max(seconds):.1f}",
    ]


def mirror_row(side, mines):
    """A 3 on every other cell of every other row. Eight mirror cells have equal chances, so their spread is error."""
    rows = ["".join("3" if row % 2 and column % 2 else "?" for column in range(side)) for row in range(side)]
    position = cspmine.Position.from_rows(rows, mines)
    estimate, seconds = estimated(position)
    found = estimate.to_numpy()
    mirrors = np.array([np.rot90(face, turns) for face in (found, found.T) for turns in range(4)])
    spreads = np.ptp(mirrors, axis=0), mirrors.std(axis=0, ddof=1)
    return [f"{side}x{side}x{mines}", *(f"{np.nanmean(s):.4f} ({np.nanmax(s):.4f})" for s in spreads), f"{seconds:.1f}"]


def strain_row(title, position):
    run = run_check(position, "--json")
    record = json.loads(run.output)
    forced = len(record["safe"]) + len(record["mined"])
    return [
        title,
        run.status,
        record["method"],
        forced,
        len(record["undecided"]),
        f"{run.seconds:.1f}",
        round(run.megabytes),
    ]


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["mirror", "sets", "strain"]
    if "mirror" in wanted:
        print_table(
            ["Board", "Highest less lowest (worst cell)", "Standard deviation (worst cell)", "Seconds"],
            [mirror_row(37, 395), mirror_row(41, 480)],
        )
    if "sets" in wanted:
        print_table(
            [
                "Set",
                "Mean error (worst position)",
                "Intervals that hold (worst position)",
                "Mean width",
                "Most seconds",
            ],
            [accuracy_row(name) for name in ("scattered-expert", "scattered-30", "lattice")],
        )
    if "strain" in wanted:
        print_table(
            ["Position", "Exit status", "Method", "Forced cells", "Undecided", "Seconds", "MB"],
            [
                strain_row("41x41 lattice", lattice(41, seed="bench")),
                strain_row("100x100, 25% mines, 30% of safe cells open", scattered(100, 100, 2500, 2250, seed="bench")),
            ],
        )
