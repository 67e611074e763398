"""What to play next. The solver path proves what is certain, the kernel's policy ranks the guesses."""

from dataclasses import replace

from cspmine.analysis.analyze import analysis_of
from cspmine.analysis.flag_text import flag_caveat, flags_judged
from cspmine.analysis.flags import problem_of
from cspmine.analysis.forced import forced_cells_of
from cspmine.analysis.memo import Memo
from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import COVERED, FLAG, Flags, Position, require_position
from cspmine.hints import HINT_EFFORT, advice_text
from cspmine.hints.guesses import best_guess
from cspmine.hints.results import Advice, Move
from cspmine.hints.safe_moves import marking_move, safe_move
from cspmine.rules.classic import BoardProblem

__all__ = ["Advice", "Move", "advice_on", "advise", "safe_move_exists"]


def advise(
    position: Position,
    *,
    effort: int = HINT_EFFORT,
    flags: Flags = "check",
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Advice:
    """A safe cell with its proof, or else the guess most likely to win. Only a guess needs the mine total.

    At an `effort` of 0 the guess is just the safest cell; from 1 it is that of the policy `best`.
    There is always a move, even at a limit, unless the game is finished. Raises `ContradictionError` if no layout fits.

    >>> advice = advise(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> advice.kind, advice.cell
    ('safe', (2, 3))
    """
    meter, memo = Meter(budget, watch), Memo()
    return advice_on(problem_of(require_position(position), flags, meter, memo), meter, memo, effort=effort)


def advice_on(
    problem: BoardProblem, meter: Meter, memo: Memo, *, effort: int = HINT_EFFORT, asked: Cell | None = None
) -> Advice:
    """If the advice is a guess, the cell `asked` is among its moves, with a score on the same scale or else None."""
    advice = _best_move(problem, whole_number(effort, "the effort", 0), meter, memo, asked)
    verdicts, safe_if_right, limit, _ = problem.flag_check
    if not verdicts:
        return advice
    caveat = flag_caveat(verdicts, safe_if_right)
    if advice.cell and advice.cell in verdicts:
        caveat += f" Lift the flag at {cell_name(advice.cell)} to open it."
    return replace(
        advice,
        reason=f"{advice.reason} {caveat}",
        caveat=caveat,
        unproved_flags=frozenset(flags_judged(verdicts, "unproved")),
        safe_if_flags=safe_if_right,
        limit=advice.limit or limit,
    )


def _best_move(problem: BoardProblem, effort: int, meter: Meter, memo: Memo, asked: Cell | None) -> Advice:
    position, forced = problem.stated, forced_cells_of(problem, meter, memo, by="count")
    if forced.safe:  # which needs no count, so a wide frontier elsewhere cannot delay it
        return safe_move(problem, forced, meter, memo)
    if forced.mined and position.clue_rule.marks_mines:
        return marking_move(problem, forced, meter)
    if position.mines is None and not _is_finished(position):
        raise LimitError(forced.limit) if forced.limit else _no_guess_without_total(problem)
    analysis = analysis_of(problem, meter, memo)
    if analysis.conflict:
        raise ContradictionError(analysis.conflict)
    if analysis.safe:
        return safe_move(problem, analysis, meter, memo)
    if _is_finished(position):
        return Advice(position, "finished", advice_text.FINISHED, limit=analysis.limit)
    return best_guess(replace(analysis, mined=analysis.mined | forced.mined), effort, meter, memo, asked)


def safe_move_exists(problem: BoardProblem, meter: Meter, memo: Memo) -> tuple[bool | None, str, Limit | None]:
    """The answer, or None with the limit that stopped the search, and a sentence that gives away nothing more."""
    position, forced = problem.stated, forced_cells_of(problem, meter, memo, by="count")
    if forced.safe:
        return True, "There is a safe move.", None
    if forced.mined and position.clue_rule.marks_mines:
        return True, "There is a mine that can be marked.", None
    if forced.undecided:
        return None, "No safe move was found, but the search did not finish.", forced.limit
    unproved = " Some of your flags are not proved." * bool(forced.flags)
    if position.cut:
        return False, f"There is no safe move in this part of the board.{unproved}", None
    if position.mines is None and not _is_finished(position):
        raise _no_guess_without_total(problem)
    guess = f"There is no safe move: you must guess.{unproved}"
    return False, advice_text.FINISHED if _is_finished(position) else guess, None


def _no_guess_without_total(problem: BoardProblem) -> InputError:
    if problem.stated.cut:
        text = "no cell in this part of the board is safe, and choosing a guess needs all of it"
    else:
        text = (
            "the clues alone prove no cell safe, so a hint needs the mine total: give it with --mines or --mines-left"
        )
    caveat = flag_caveat(problem.flag_check.verdicts, problem.flag_check.safe_if_right)
    return InputError(f"{text}. {caveat[:-1]}" if caveat else text)


def _is_finished(position: Position) -> bool:
    """Whether the cells that are not open are just as many as the mines."""
    if position.clue_rule.marks_mines:
        return COVERED not in position.codes
    return position.codes.count(COVERED) + position.codes.count(FLAG) == position.mines
