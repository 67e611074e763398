"""What checking flags costs over trusting them, on played-expert with a flag on every proved mine."""

import statistics
import time

import cspmine
from bench.common import load_set, print_table

CALLS = (cspmine.analyze, cspmine.probabilities, cspmine.forced_cells, cspmine.explain)
REPEATS = 3


def flagged(position):
    return position.with_cells(dict.fromkeys(cspmine.forced_cells(position).mined, "F"))


def best_times(call, position):
    """The CPU seconds under `trust` and under `check`, turn about. The two must give the same answer."""
    times, answers = {"trust": [], "check": []}, {}
    for flags in [*times] * REPEATS:
        began = time.process_time()
        answers[flags] = call(position, flags=flags)
        times[flags].append(time.process_time() - began)
    assert answers["check"] == answers["trust"]
    return min(times["trust"]), min(times["check"])


def row(call, positions):
    trusted, checked = zip(*(best_times(call, position) for position in positions), strict=True)
    medians = statistics.median(trusted), statistics.median(checked)
    ratios = medians[1] / medians[0], sum(checked) / sum(trusted)
    return [f"`{call.__name__}`", *(f"{1000 * each:.2f}" for each in medians), *(f"{each:.2f}" for each in ratios)]


if __name__ == "__main__":
    positions = [flagged(position) for position, _ in load_set("played-expert")]
    header = ["Call", "`trust`, median ms", "`check`", "Ratio of medians", "Ratio of all the time"]
    print_table(header, (row(call, positions) for call in CALLS))
