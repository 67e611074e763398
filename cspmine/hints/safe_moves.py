"""A hint for a position that has a move with no risk."""

from fractions import Fraction
from itertools import islice

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import Meter
from cspmine.board.grid import cell_name
from cspmine.hints.results import Advice, Move
from cspmine.reasoning.explain import first_moves, way_to_safety
from cspmine.reasoning.wording.passages import passages
from cspmine.rules.classic import BoardProblem

_NO_RISK = Fraction(0)


def safe_move(problem: BoardProblem, proved: ForcedCells | Analysis, meter: Meter, memo: Memo) -> Advice:
    """A safe cell that is easy to prove. If a limit stops the search for a proof, it is safe all the same."""
    if steps := way_to_safety(problem, proved.safe, proved.mined, meter, memo):
        cell, reason, limit = min(steps[-1].safe), " ".join(passage.text for passage in passages(steps)), None
    else:
        cell, limit = min(proved.safe), meter.stop or "budget"
        reason = f"No layout that fits has a mine at {cell_name(cell)}; the search for a short proof did not finish."
    others = tuple([Move(other, _NO_RISK) for other in sorted(proved.safe - {cell})])
    return Advice(problem.stated, "safe", reason, cell, _NO_RISK, alternatives=others, steps=steps, limit=limit)


def marking_move(problem: BoardProblem, proved: ForcedCells, meter: Meter) -> Advice:
    """A mine, in a game where to mark one is a move. No cell is safe."""
    steps = tuple(islice(first_moves(problem, (), proved.mined, meter), 1))
    cell = min(steps[0].mined if steps else proved.mined)
    reason = steps[0].text if steps else f"Every layout that fits has a mine at {cell_name(cell)}."
    return Advice(problem.stated, "mine", reason, cell, Fraction(1), steps=steps, limit=proved.limit)
