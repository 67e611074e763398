"""Explanations and possible contents."""

import cspmine
from bench.common import load_set, median_and_worst, print_table, timed


def next_step(position, record):
    explanation, seconds = timed(cspmine.explain, position)
    assert (explanation.status, len(explanation.steps)) == ("ok", record["safe_count"] + record["mined_count"] > 0)
    return seconds


def all_steps(position, record):
    explanation, seconds = timed(cspmine.explain, position, all=True)
    assert sum(len(step.safe) for step in explanation.steps) == record["safe_count"]
    assert sum(len(step.mined) for step in explanation.steps) == record["mined_count"]
    return seconds


def contents(position, record):
    found, seconds = timed(cspmine.contents, position)
    assert sum("mine" not in found[cell] for cell in position.covered) == record["safe_count"]
    assert sum(found[cell] == ("mine",) for cell in position.covered) == record["mined_count"]
    return seconds


CALLS = {"`explain`": next_step, "`explain(all=True)`": all_steps, "`contents`": contents}

if __name__ == "__main__":
    for entry in load_set("scattered-expert"):  # loads the solvers
        all_steps(*entry)
    print_table(
        ["Call", "Set", "Median ms", "Worst"],
        [
            [title, name, *median_and_worst([call(*entry) for entry in load_set(name)])]
            for title, call in CALLS.items()
            for name in ("played-expert", "played-100", "scattered-expert")
        ],
    )
