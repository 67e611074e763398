"""The `study` and `hint` commands as a user meets them: start-up, two jobs against one, and memory.

Name `start-up` or `scaling` to run only that part.
"""

import json
import os
import statistics
import sys
import tempfile
from pathlib import Path
from unittest import mock

from bench.common import print_table
from bench.processes import run_command

_PARTS = {"start-up", "scaling"}
_GUESS = Path(__file__).parents[1] / "examples" / "guess.mine"
_COMMANDS = {
    "`study`, 100 Expert games": ["study", "--board", "expert", "--games", 100, "--seed", "bench", "--json"],
    "`hint`, an Expert guess": ["hint", _GUESS, "--json"],
}


def start_up(name, arguments):
    """Each command begins with an empty cache."""
    with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
        first, *later = (run_command(*arguments) for _ in range(4))
    assert all((run.status, run.output) == (0, first.output) for run in later)
    return name, f"{first.seconds:.1f}", f"{statistics.median(run.seconds for run in later):.2f}"


def scaling(games):
    study = ["study", "--board", "beginner", "--games", games, "--seed", "bench", "--json"]
    one, two = (run_command(*study, "--jobs", jobs) for jobs in (1, 2))
    assert one.output == two.output
    assert json.loads(one.output)["games"] == games
    seconds = [f"{one.seconds:.1f}", f"{two.seconds:.1f}", f"{one.seconds / two.seconds:.2f}"]
    return f"{games:,}", *seconds, f"{one.megabytes:.0f}", f"{two.megabytes:.0f}"


def main():
    parts = set(sys.argv[1:]) or _PARTS
    if not parts <= _PARTS:
        raise SystemExit(__doc__)
    if "scaling" in parts:
        run_command(*next(iter(_COMMANDS.values())))  # compiles, if need be
        print_table(
            ["Beginner games", "1 job, s", "2 jobs, s", "Speed-up", "1 job, peak MB", "2 jobs, peak MB a process"],
            [scaling(games) for games in (100_000, 1_000_000)],
        )
    if "start-up" in parts:
        print_table(["Command", "First run, s", "Later runs, s"], [start_up(*each) for each in _COMMANDS.items()])


if __name__ == "__main__":
    main()
