"""A hint for a position that has a safe cell."""

from fractions import Fraction

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import Meter
from cspmine.board.grid import cell_name
from cspmine.hints.results import Advice, Move
from cspmine.reasoning.explain import way_to_safety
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
