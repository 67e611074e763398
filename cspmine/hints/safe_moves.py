"""A hint for a position that has a safe cell."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells, Step
from cspmine.base.budget import Meter
from cspmine.base.errors import Limit, LimitError
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.hints.results import Advice, Move
from cspmine.hints.simple_proofs import simple_proof
from cspmine.reasoning.explain import first_moves

_NO_RISK = Fraction(0)


def safe_move(
    position: Position, proved: ForcedCells | Analysis, meter: Meter, memo: Memo, unseen: frozenset[Cell] = frozenset()
) -> Advice:
    """A safe cell that is easy to prove. If a limit stops the search for a proof, it is safe all the same."""
    steps: list[Step] = []
    offered = proved.safe - unseen
    for step in _proof(position, proved, meter, memo, unseen):
        steps.append(step)
        if reached := offered.intersection(step.safe):
            cell, reason, limit = min(reached), " ".join(step.text for step in steps), None
            break
    else:
        cell, steps, limit = min(offered), [], _limit_reached(meter)
        reason = f"No layout that fits has a mine at {cell_name(cell)}; the search for a short proof did not finish."
    others = tuple([Move(other, _NO_RISK) for other in sorted(offered - {cell})])
    return Advice(position, "safe", reason, cell, _NO_RISK, alternatives=others, steps=tuple(steps), limit=limit)


def _proof(
    position: Position, proved: ForcedCells | Analysis, meter: Meter, memo: Memo, unseen: frozenset[Cell]
) -> Iterable[Step]:
    if unseen:  # the simplest proof may be of one of those
        return first_moves(position, proved.safe, proved.mined, meter, unseen=unseen)
    with suppress(LimitError):
        steps = simple_proof(position, {row * position.width + column for row, column in proved.safe}, meter, memo)
        if steps and proved.safe.issuperset(steps[-1].safe):  # at a limit, it may know more than was proved
            return steps
    return first_moves(position, proved.safe, proved.mined, meter)


def _limit_reached(meter: Meter) -> Limit:
    return "cancelled" if meter.watch.cancelled else "budget" if meter.seconds_left else "time"
