"""What a move should have been, and why: proofs, patterns and the ranking of guesses."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from cspmine.analysis.analyze import Analysis
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import PATTERNS, Pattern, Step
from cspmine.base.budget import Meter
from cspmine.base.percent import Chance
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import Position
from cspmine.hints.advice import advice_on
from cspmine.hints.results import Advice, Move
from cspmine.reasoning.explain import explanation_of, first_moves, way_to_safety
from cspmine.reviews.moves import ReviewedMove
from cspmine.reviews.verdicts import has_move
from cspmine.rules.problems import board_problem


def hardest_pattern(steps: Iterable[Step]) -> Pattern | None:
    return max((step.pattern for step in steps if step.pattern), key=PATTERNS.index, default=None)


def proofs(position: Position, cells: Iterable[Cell], meter: Meter, memo: Memo) -> list[tuple[Step, ...]]:
    """A chain of steps to each of these forced cells, but for those that an earlier chain settles or a limit stops."""
    chains: list[tuple[Step, ...]] = []
    for cell in cells:
        if not meter.is_stopped and not any(cell in step.safe + step.mined for chain in chains for step in chain):
            steps = explanation_of(position, meter, memo, cell=cell, all=False, flags="ignore").steps
            if any(cell in step.safe + step.mined for step in steps):
                chains.append(steps)
    return chains


def difficulty(steps: Collection[Step]) -> tuple[int, int]:
    pattern = hardest_pattern(steps)
    return -1 if pattern is None else PATTERNS.index(pattern), len(steps)


def way_to_move(position: Position, safe: frozenset[Cell], mined: frozenset[Cell], meter: Meter) -> tuple[Step, ...]:
    """The steps to a safe cell. Where marking a mine is a move, the first step is one already."""
    if position.clue_rule.marks_mines:
        return tuple(islice(first_moves(board_problem(position), safe, mined, meter), 1))
    return way_to_safety(board_problem(position), safe, mined, meter)


def with_missed_move(move: ReviewedMove, analysis: Analysis, meter: Meter) -> ReviewedMove:
    """Add the safe cell that was easiest to prove. A chord's own safe cells count, since each could be clicked."""
    proved = () if meter.is_stopped else way_to_move(analysis.position, analysis.safe, analysis.mined, meter)
    found = proved[-1] if proved else analysis
    better = _nearest(found.safe or found.mined, move.cell, analysis.position.grid)
    move = replace(move, better=better, better_risk=Fraction(0), better_kind="safe" if found.safe else "mine")
    return replace(move, steps=proved, pattern=hardest_pattern(proved))


def with_proof_of_mine(move: ReviewedMove, analysis: Analysis, meter: Meter, memo: Memo) -> ReviewedMove:
    if has_move(analysis):
        move = with_missed_move(move, analysis, meter)
    mines = sorted((analysis.safe if move.kind == "mark" else analysis.mined).intersection(move.cells))
    steps = min(proofs(analysis.position, mines, meter, memo), key=difficulty, default=())
    return replace(move, steps=steps, pattern=hardest_pattern(steps))


def with_best_guess(move: ReviewedMove, analysis: Analysis, meter: Meter, memo: Memo) -> ReviewedMove:
    """A chord of several cells is given the better guess but no cost, since the policy weighs one cell at a time."""
    if limit := meter.stop:
        return replace(move, limit=move.limit or limit)
    asked = move.cells[0] if len(move.cells) == 1 else None
    advice = advice_on(board_problem(analysis.position), meter, memo, asked=asked)
    move = replace(move, limit=move.limit or advice.limit)
    if advice.kind == "rough":
        return move
    bettered = replace(move, better=advice.cell, better_risk=advice.mine_probability, better_kind=advice.kind)
    if advice.kind == "safest":  # nothing was ranked but the risk
        safer = move.risk is not None and advice.mine_probability is not None and advice.mine_probability < move.risk
        return bettered if safer else move
    chosen = next((each for each in advice.moves if each.cell == asked), None)
    cost = None if chosen is None else _cost(chosen, advice)
    return replace(move if cost == 0 else bettered, cost=cost)


def _cost(chosen: Move, advice: Advice) -> Chance | None:
    """The share of the best move's chance of winning that `chosen` gives away."""
    if chosen.win_probability is not None and advice.win_probability:
        return 1 - chosen.win_probability / advice.win_probability
    if chosen.cell in (advice.cell, *advice.tied):
        return 0.0
    if chosen.score is not None and advice.score:
        return max(1 - chosen.score / advice.score, 0.0)
    if any({chosen.cell, advice.cell} <= cells for cells in advice.fifty_fifties):
        return 0.0
    return None


def _nearest(cells: Iterable[Cell], to: Cell, grid: Grid) -> Cell:
    return min(cells, key=lambda cell: (math.dist(grid.place(cell), grid.place(to)), cell))
