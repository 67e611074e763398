"""`cspmine check` as a whole process, from start-up to the last line of its report.

Given another release's Python, it sets the CPU time beside that release's, turn about.
"""

import statistics
import sys

from bench.common import SETS, load_set, median_and_worst, print_table
from bench.processes import run_check

MOST_POSITIONS = 20


def row(name):
    runs = []
    for position, record in load_set(name)[:MOST_POSITIONS]:
        runs.append(run_check(position))
        assert runs[-1].status == 0
        for title, count in (("Safe", record["safe_count"]), ("Mines", record["mined_count"])):
            assert f"{title} ({count}):" in runs[-1].output if count else f"{title} (" not in runs[-1].output
    return [name, len(runs), *median_and_worst([run.seconds for run in runs]), round(max(r.megabytes for r in runs))]


def compared_row(name, other_python):
    positions = [position for position, _ in load_set(name)[:MOST_POSITIONS]]
    pairs = [(run_check(each, python=other_python), run_check(each)) for each in positions]
    assert all(run.status == 0 for pair in pairs for run in pair)
    theirs, ours = ([run.cpu_seconds for run in runs] for runs in zip(*pairs, strict=True))
    ratio = statistics.median(ours) / statistics.median(theirs)
    return [name, len(pairs), *median_and_worst(theirs), *median_and_worst(ours), f"{ratio:.2f}"]


if __name__ == "__main__":
    for python in (sys.executable, *sys.argv[1:]):
        run_check(load_set("played-expert")[0][0], python=python)  # fills the disk cache
    if len(sys.argv) > 1:
        header = ["Set", "Positions", "Its median ms", "Worst", "Ours", "Worst", "Ratio of medians"]
        print_table(header, (compared_row(name, sys.argv[1]) for name in SETS))
    else:
        print_table(["Set", "Positions", "Median ms", "Worst", "Most memory, MB"], [row(name) for name in SETS])
