"""Prints the CPU seconds of `explain` as JSON. It imports only cspmine, so that it runs under any release's Python."""

import json
import time
import timeit
from pathlib import Path

import cspmine

SETS = ("played-expert", "played-100", "scattered-expert")


def positions(name):
    records = map(
        json.loads, (Path(__file__).parent / "positions" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    )
    return [cspmine.Position.from_rows(record["rows"], record["mines"]) for record in records]


def seconds(position, **options):
    """The best of three."""
    return min(timeit.repeat(lambda: cspmine.explain(position, **options), "gc.enable()", time.process_time, 3, 1))


if __name__ == "__main__":
    for position in positions("scattered-expert")[:3]:  # loads the solvers
        seconds(position, all=True)
    times = {
        f"{call}, {name}": [seconds(position, **options) for position in positions(name)]
        for call, options in (("`explain`", {}), ("`explain(all=True)`", {"all": True}))
        for name in SETS
    }
    print(json.dumps(times))
