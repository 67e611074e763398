"""A guess that rests on estimates. The lowest of many is lucky, so its risk is measured again by other samples."""

from dataclasses import replace

from cspmine.analysis.analyze import ESTIMATE_SEED, analysis_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.probabilities import Probabilities
from cspmine.base.budget import Meter
from cspmine.base.percent import percent
from cspmine.board.grid import Cell, cell_list
from cspmine.hints.results import Advice, Move
from cspmine.rules.problems import board_problem

_UNMEASURED = "No second estimate could be made, and as the lowest of many, this one is likely to be too low."


def measured_again(advice: Advice, meter: Meter, memo: Memo) -> Advice:
    """The same move, with chances and intervals from samples that had no part in choosing it."""
    second = analysis_of(board_problem(advice.position), meter, memo, seed=f"{ESTIMATE_SEED} again")
    chances = second.probabilities
    if chances is None:
        return replace(advice, reason=f"{advice.reason} {_UNMEASURED}", limit=advice.limit or second.limit)
    best, *others = (_move(move.cell, chances) for move in advice.moves)
    low, high = chances.interval(best.cell)
    rivals = advice.position.covered - chances.mined - {best.cell}
    indistinct = frozenset([cell for cell in rivals if chances.interval(cell)[0] <= high])
    sentences = [advice.reason]
    if best.interval:
        sentences.append(
            f"A second estimate, which had no part in the choice, puts its risk from {percent(low)} to {percent(high)}."
        )
    if indistinct:
        names = cell_list(indistinct)
        sentences.append(f"It cannot be told apart from {names}, which may be as safe or safer.")
    return replace(
        advice,
        reason=" ".join(sentences),
        **vars(best),
        alternatives=tuple(sorted(others, key=lambda move: chances[move.cell])),
        indistinct=indistinct,
    )


def _move(cell: Cell, chances: Probabilities) -> Move:
    return Move(cell, chances[cell], interval=chances.interval(cell) if chances.is_estimated(cell) else None)
