"""What to play next. The solver path proves what is certain, the kernel's policy ranks the guesses."""

from dataclasses import replace

from cspmine.analysis.analyze import analysis_of, apply_flags
from cspmine.analysis.forced import forced_cells_of
from cspmine.analysis.memo import Memo
from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Flags, Position, require_position
from cspmine.hints import HINT_EFFORT, advice_text
from cspmine.hints.flags import doubtful_flags, forced_if_flags_are_proved, with_flag_caveat
from cspmine.hints.guesses import best_guess
from cspmine.hints.results import Advice, Move
from cspmine.hints.safe_moves import safe_move

__all__ = ["Advice", "Move", "advice_on", "advise", "safe_move_exists"]


def advise(
    position: Position,
    *,
    effort: int = HINT_EFFORT,
    flags: Flags = "trust",
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Advice:
    """A safe cell with its proof, or else the guess most likely to win. The position needs its mine total.

    At an `effort` of 0 the guess is just the safest cell; from 1 it is that of the policy `best`.
    There is always a move, even at a limit, unless the game is finished. Raises `ContradictionError` if no layout fits.

    >>> advice = advise(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> advice.kind, advice.cell
    ('safe', (2, 3))
    """
    return advice_on(position, Meter(budget, watch), Memo(), effort=effort, flags=flags)


def advice_on(
    position: Position,
    meter: Meter,
    memo: Memo,
    *,
    effort: int = HINT_EFFORT,
    flags: Flags = "trust",
    asked: Cell | None = None,
) -> Advice:
    """If the advice is a guess, the cell `asked` is among its moves, with a score on the same scale or else None."""
    effort = whole_number(effort, "the effort", 0)
    position = _with_total(apply_flags(position, flags))
    forced = forced_if_flags_are_proved(position, meter, memo)
    if forced and forced.safe:
        return safe_move(position, forced, meter, memo)
    forced = forced or forced_cells_of(position, meter, memo)
    if forced.safe:  # which needs no count, so a wide frontier elsewhere cannot delay it
        return with_flag_caveat(safe_move(position, forced, meter, memo), meter, memo)
    analysis = analysis_of(position, meter, memo)
    if analysis.conflict:
        raise ContradictionError(analysis.conflict)
    if analysis.safe:
        return with_flag_caveat(safe_move(position, analysis, meter, memo), meter, memo)
    if _is_finished(position):
        return Advice(position, "finished", advice_text.FINISHED, limit=analysis.limit)
    analysis = replace(analysis, mined=analysis.mined | forced.mined)
    return with_flag_caveat(best_guess(analysis, effort, meter, memo, asked), meter, memo)


def safe_move_exists(
    position: Position, meter: Meter, memo: Memo, unseen: frozenset[Cell] = frozenset()
) -> tuple[bool | None, str, Limit | None]:
    """The answer, or None with the limit that stopped the search, and a sentence that gives away nothing more."""
    forced = forced_cells_of(position if unseen else _with_total(position), meter, memo)
    if forced.safe - unseen:
        doubtful, safe_anyway = doubtful_flags(position, meter, memo)
        proviso = ", if your flags are right: not all of them are proved" if doubtful and safe_anyway <= unseen else ""
        return True, f"There is a safe move{proviso}.", None
    if forced.undecided:
        return None, "No safe move was found, but the search did not finish.", forced.limit
    if unseen:
        return False, "There is no safe move in this part of the board.", None
    return False, advice_text.FINISHED if _is_finished(position) else "There is no safe move: you must guess.", None


def _with_total(position: Position) -> Position:
    if require_position(position).mines is None:
        raise InputError("a hint needs the mine total: give it with --mines or --mines-left, or mines= in Python")
    return position


def _is_finished(position: Position) -> bool:
    """Whether the cells that are not open are just as many as the mines."""
    return position.codes.count(COVERED) + position.codes.count(FLAG) == position.mines
