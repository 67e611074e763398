"""`cspmine check` as a whole process, from start-up to the last line of its report."""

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


if __name__ == "__main__":
    run_check(load_set("played-expert")[0][0])  # fills the disk cache
    print_table(["Set", "Positions", "Median ms", "Worst", "Most memory, MB"], [row(name) for name in SETS])
