"""Estimates against exact counts, and `check` on two boards that strain the counter. It takes a few minutes."""

import json
from statistics import mean

import cspmine
from bench.common import load_set, print_table, timed
from bench.processes import run_check
from tests.strategies import lattice, scattered


def accuracy(position):
    """Over the frontier cells that are not forced: forced ones are proved, and would only flatter the figures."""
    exact = cspmine.probabilities(position)
    estimate, seconds = timed(cspmine.estimate, position)
    assert (estimate.safe, estimate.mined) == (exact.safe, exact.mined)
    frontier = {near for clue in position.clues for near in position.grid.neighbours(clue)} & position.covered
    cells = frontier - exact.safe - exact.mined
    error = mean(abs(estimate[cell] - exact[cell]) for cell in cells)
    held = mean(low <= exact[cell] <= high for cell in cells for low, high in [estimate.interval(cell)])
    return error, held, seconds


def accuracy_row(name):
    errors, held, seconds = zip(*[accuracy(position) for position, _ in load_set(name)], strict=True)
    return [
        name,
        f"{mean(errors):.4f}",
        f"{max(errors):.4f}",
        f"{mean(held):.1%}",
        f"{min(held):.1%}",
        f"{max(seconds):.1f}",
    ]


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
    print_table(
        ["Position", "Exit status", "Method", "Forced cells", "Undecided", "Seconds", "MB"],
        [
            strain_row("41x41 lattice", lattice(41, seed="bench")),
            strain_row("100x100, 25% mines, 30% of safe cells open", scattered(100, 100, 2500, 2250, seed="bench")),
        ],
    )
    print_table(
        ["Set", "Mean error", "worst position", "Intervals that hold", "worst position", "Most seconds"],
        [accuracy_row(name) for name in ("scattered-expert", "scattered-30", "lattice")],
    )
