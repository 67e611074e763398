"""A hint for a position that has a safe cell."""

from fractions import Fraction

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.results import ForcedCells, Step
from cspmine.base.budget import Meter
from cspmine.base.errors import Limit
from cspmine.board.grid import cell_name
from cspmine.board.position import Position
from cspmine.hints.results import Advice, Move
from cspmine.reasoning.explain import first_moves


def safe_move(position: Position, proved: ForcedCells | Analysis, meter: Meter) -> Advice:
    """The safe cell that is easiest to prove. If a limit stops the search for a proof, it is safe all the same."""
    steps: list[Step] = []
    for step in first_moves(position, proved.safe, proved.mined, meter):
        steps.append(step)
        if step.safe:
            cell, reason, limit = min(step.safe), " ".join(step.text for step in steps), None
            break
    else:
        cell, steps, limit = min(proved.safe), [], _limit_reached(meter)
        reason = f"No layout that fits has a mine at {cell_name(cell)}; the search for a short proof did not finish."
    others = tuple(Move(other, Fraction(0)) for other in sorted(proved.safe - {cell}))
    return Advice(position, "safe", reason, cell, Fraction(0), alternatives=others, steps=tuple(steps), limit=limit)


def _limit_reached(meter: Meter) -> Limit:
    return "cancelled" if meter.watch.cancelled else "budget" if meter.seconds_left else "time"
