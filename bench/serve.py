"""An Expert `check` through `cspmine serve` and back, beside the library's call. Each position is asked once."""

import json
import statistics
import subprocess
import sys

import cspmine
from bench.common import load_set, median_and_worst, print_table, timed


def round_trip(server, position):
    server.stdin.write(json.dumps({"op": "check", "rows": position.rows, "mines": position.mines}) + "\n")
    server.stdin.flush()
    return json.loads(server.stdout.readline())


if __name__ == "__main__":
    command = [sys.executable, "-m", "cspmine", "serve"]
    called, served = [], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        for position, record in load_set("played-expert"):
            analysis, seconds = timed(cspmine.analyze, position)
            called.append(seconds)
            reply, seconds = timed(round_trip, server, position)
            served.append(seconds)
            assert reply["layouts"] == record["layouts"]
            assert reply["probabilities"] == analysis.probabilities.to_rows()
    called, served = called[10:], served[10:]  # the first calls load the solvers
    ratio = statistics.median(served) / statistics.median(called)
    print_table(
        ["`analyze`, median ms", "worst", "Round trip, median ms", "worst", "Times the call"],
        [[*median_and_worst(called), *median_and_worst(served), f"{ratio:.1f}"]],
    )
