"""How many hard steps are one sum, and how long drills take. Given another release's Python, `explain` beside it."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import cspmine
from bench.common import load_set, print_table
from cspmine.analysis.results import PATTERNS
from cspmine.board.dealing import Deal

GAMES = 40
PUZZLES = 15
DRILLS = 20
DRILL_SECONDS = 1.5  # a rare pattern is timed on fewer drills


def played_steps():
    """The steps of whole Expert games, which open a safe cell for a guess."""
    for index in range(GAMES):
        game = cspmine.Game(Deal.of("expert").board("reasons", index))
        while not game.won:
            steps = cspmine.explain(game.position, all=True).steps
            yield from steps
            for cell in [cell for step in steps for cell in step.mined]:
                game.flag(cell)
            safe = [cell for step in steps for cell in step.safe]
            for cell in safe or [min(game.position.covered - game.board.layout)]:
                if game.position[cell] == "?":
                    game.reveal(cell)


def steps_of(positions):
    return [step for position in positions for step in cspmine.explain(position, all=True).steps]


def sum_row(title, steps):
    hard = [step for step in steps if step.technique in ("enumeration", "total")]
    sums = sum(step.sum is not None for step in hard)
    return [title, len(hard), f"{sums} ({sums / len(hard):.1%})", sum(step.pattern is not None for step in hard)]


def drill_milliseconds(pattern, reduced):
    began, dealt = time.process_time(), 0
    while dealt < DRILLS and time.process_time() - began < DRILL_SECONDS:
        cspmine.drill(pattern, reduced=reduced, seed="bench", index=dealt)
        dealt += 1
    return f"{1000 * (time.process_time() - began) / dealt:,.0f} ({dealt})"


def explain_times(python):
    script = Path(__file__).with_name("explain_times.py")
    return json.loads(subprocess.run([python, "-I", script], capture_output=True, check=True).stdout)


def comparison(other_python):
    theirs, ours = explain_times(other_python), explain_times(sys.executable)
    for case in ours:
        medians = [f"{1000 * statistics.median(times[case]):.1f}" for times in (theirs, ours)]
        yield [case, *medians, f"{sum(ours[case]) / sum(theirs[case]):.2f}"]


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print_table(["Call and set", "Its median ms", "Ours", "Ratio of all the time"], comparison(sys.argv[1]))
        sys.exit()
    played = [position for name in ("played-expert", "played-50", "played-100") for position, _ in load_set(name)]
    puzzles = [cspmine.generate("10x10x25", puzzle=True, seed="reasons", index=n).position for n in range(PUZZLES)]
    print_table(
        ["From", "Hard steps", "One sum", "Named"],
        [
            sum_row("The played sets", steps_of(played)),
            sum_row(f"{GAMES} whole Expert games", played_steps()),
            sum_row("scattered-expert", steps_of(position for position, _ in load_set("scattered-expert"))),
            sum_row(f"{PUZZLES} puzzles of 10x10x25", steps_of(puzzles)),
        ],
    )
    print_table(
        ["Pattern", "ms a drill (drills timed)", "Reduced"],
        [[pattern, drill_milliseconds(pattern, False), drill_milliseconds(pattern, True)] for pattern in PATTERNS],
    )
