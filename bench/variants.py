"""Play levels to the end by forced cells, beside a plain CP-SAT baseline, in CPU time.

    python -m bench.variants [FOLDER]

Each folder of levels under FOLDER is a family. With none, it deals its own. The baseline gets the same constraints, and
asks CP-SAT, with one worker, for a layout that differs in some cell that has not differed yet, until there is none.
"""

import gc
import resource
import statistics
import sys
import time
from pathlib import Path

from ortools.sat.python import cp_model

import cspmine
from bench.common import median_and_worst, print_table
from cspmine.model.clauses import clauses_of
from cspmine.model.connected import Connected
from cspmine.model.shaped import Table
from cspmine.rules.problems import board_problem

BASELINE_SECONDS = 20
FOURTEEN = "QCTODSBMLWNXPE"
LEVEL_FILES = (".14mv", ".hexcells", ".mosaic", ".puz")


def ours(position, _):
    forced = cspmine.forced_cells(position, flags="trust")
    assert not forced.undecided
    return dict.fromkeys(forced.safe, False) | dict.fromkeys(forced.mined, True)


def baseline(position, deadline):
    problem, model = board_problem(position), cp_model.CpModel()
    mine = {cell: model.new_bool_var("") for cell in problem.model.variables}
    for each in problem.model.constraints:
        literals = [mine[cell] for cell in each.variables]
        model.add_linear_constraint(cp_model.LinearExpr.sum(literals), each.low, each.high)
        if isinstance(each, Table):
            helpers, clauses = clauses_of(each.form, len(literals), each.low, each.high)
            literals += [model.new_bool_var("") for _ in range(helpers)]
            for clause in clauses:
                model.add_bool_or([literals[n - 1] if n > 0 else ~literals[-n - 1] for n in clause])
    if problem.model.total is not None:
        model.add(cp_model.LinearExpr.sum(list(mine.values())) == problem.model.total)
    joined, solver, same = [each for each in problem.model.constraints if isinstance(each, Connected)], _solver(), None
    while same != {}:
        solver.parameters.max_time_in_seconds = max(deadline - time.process_time(), 0)
        if (status := solver.solve(model)) == cp_model.INFEASIBLE:
            break
        if status == cp_model.UNKNOWN:
            raise TimeoutError
        layout = {cell: solver.boolean_value(mine[cell]) for cell in mine}
        cuts = [cut for each in joined for cut in each.cuts([cell for cell in layout if layout[cell]])]
        if not cuts:
            same = {cell: mined for cell, mined in (same or layout).items() if layout[cell] == mined}
            cuts = [{cell: not mined for cell, mined in same.items()}]
        for cut in cuts:
            model.add_bool_or([mine[cell] if mined else ~mine[cell] for cell, mined in cut.items()])
    return {problem.name(cell): mined for cell, mined in same.items()}


def _solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver


def played(load, engine):
    """The CPU seconds, reading included, and each round. A baseline that runs out of time has None for those."""
    gc.collect()  # or the other engine's garbage may fall to this one
    began, rounds = time.process_time(), []
    position, answer = load()
    try:
        while position.covered and (forced := engine(position, began + BASELINE_SECONDS)):
            rounds.append(forced)
            shown = {cell: answer[cell] if answer else "SF"[mined] for cell, mined in forced.items()}
            position = position.with_cells(shown)
    except TimeoutError:
        rounds = None
    return time.process_time() - began, rounds


def opened(path):
    if path.suffix == ".mosaic":
        return cspmine.read(path), None
    level = cspmine.parse_board(path.read_bytes())
    return level.first, level.answer


def families(folder):
    """For each family, a function that loads each level."""
    if folder:
        found = {}
        for path in sorted(path for path in Path(folder).rglob("*") if path.suffix in LEVEL_FILES):
            found.setdefault(path.parent.name, {})[path.name] = lambda path=path: opened(path)
        return found
    games = {
        "fourteen": [{"board": board, "rules": tag} for tag in FOURTEEN for board in ("6x6x12", "7x7x14")],
        "hexagons": [{"board": f"{n}x{n}x{n * n // 3}", "rules": "W", "tiling": "hex"} for n in range(6, 14)],
        "triangles": [{"board": f"{2 * n}x{n}x{n * n // 2}", "rules": "L", "tiling": "triangle"} for n in range(4, 7)],
    }
    return {
        family: {
            str(game): lambda level=cspmine.generate(**game, seed="bench"): (level.first, level.answer)  # noqa: B008
            for game in games[family]
        }
        for family in games
    }


def row(family, levels):
    times = {}
    for name, load in levels.items():
        (mine, rounds), (theirs, their_rounds) = played(load, ours), played(load, baseline)
        assert their_rounds in (rounds, None), name
        times[name] = mine, theirs, their_rounds is None
    mine, theirs, stalls = zip(*times.values(), strict=True)
    ratio, behind = statistics.median(theirs) / statistics.median(mine), max(a - b for a, b, _ in times.values())
    spans = [" / ".join(median_and_worst(each)) for each in (mine, theirs)]
    return [family, len(times), *spans, sum(stalls), f"{ratio:.1f}", f"{1000 * max(behind, 0):.0f}"]


if __name__ == "__main__":
    for engine in (ours, baseline):  # loads the code
        played(lambda: (cspmine.parse("Rules: L\n1??\n???"), None), engine)
    header = ["Family", "Levels", "cspmine, ms", "Baseline", "Its stalls", "Ratio of medians", "Most behind, ms"]
    print_table(header, (row(*family) for family in families(sys.argv[1] if sys.argv[1:] else None).items()))
    print(f"Peak memory, both together: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")
