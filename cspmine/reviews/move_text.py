"""A reviewed move in a player's words."""

from collections.abc import Sequence

from cspmine.base.errors import LimitError
from cspmine.base.percent import Chance, percent
from cspmine.base.wording import shortened
from cspmine.board.grid import Cell, cell_name
from cspmine.reviews.moves import ReviewedMove

SMALL_MISTAKE = "It is a small mistake: playing the safe moves first would not have settled this guess."

_TOO_CLOSE = 0.02  # the look-ahead cannot tell guesses apart more finely
_UNAVOIDABLE = "The hint was to take {} first: that risk could not be avoided, and its number might have helped."
_UNWEIGHED = {"fifty-fifty": _UNAVOIDABLE, "sealed": _UNAVOIDABLE, "safest": "The safest cell was {}."}
_EARLY = "Before the first opening, fast players often click at random to save time."


def move_text(move: ReviewedMove) -> str:
    hasty = move.may_be_hasty and move.mode != "fair" and (move.verdict == "needless" or move.is_poor_guess)
    return " ".join(filter(None, [*_verdict(move), _EARLY * hasty, _wrong_flags(move)]))


def click(move: ReviewedMove) -> str:
    return cell_name(move.cell) if move.kind == "open" else f"the {move.kind} on {cell_name(move.cell)}"


def missed(move: ReviewedMove) -> str:
    """The proved move that there was."""
    return (
        f"{cell_name(move.better)} was {'a mine to mark' if move.better_kind == 'mine' else 'safe'}"
        if move.better
        else ""
    )


def chance(value: Chance) -> str:
    return percent(value, isinstance(value, float))


def risk(move: ReviewedMove) -> str:
    if move.risk is None:
        return "an unknown risk"
    if move.mode == "fair" and move.verdict != "first":
        return f"no {'chance' if move.risk else 'risk'} in a fair game"
    return f"a risk of {chance(move.risk)}{supposing(move)}"


def supposing(move: ReviewedMove) -> str:
    """What a chance takes for granted, where the game was dealt in another way."""
    return " on a random board" if move.mode in ("no-guess", "moving") else ""


def shown_by(move: ReviewedMove) -> str:
    """What proves the steps of a move, to follow "was safe" or "was a mine"."""
    if move.pattern or not move.steps:
        return f", by {pattern_name(move.pattern)}" if move.pattern else ""
    return ", by counting" if move.needs_only_counting else ", by comparing clues"


def pattern_name(pattern: str) -> str:
    return {"chain": "a chain of clues", "mine counting": "mine counting"}.get(pattern, f"the {pattern} pattern")


def flags_on(cells: Sequence[Cell]) -> str:
    return f"{'flag' if len(cells) == 1 else 'flags'} on {shortened(list(map(cell_name, cells)), 'other cell')}"


def proved_mine(move: ReviewedMove) -> str:
    mines = [cell for step in move.steps for cell in step.mined if cell in move.cells]
    if move.kind == "mark":
        return f"{cell_name(move.cell)} was marked as a mine, but was proved safe{shown_by(move)}"
    if move.kind == "open":
        return f"{click(move)} was a proved mine{shown_by(move)}"
    return f"{click(move)} opened {cell_name(mines[0]) + ', ' if mines else ''}a proved mine{shown_by(move)}"


def _verdict(move: ReviewedMove) -> list[str]:
    outcome = "" if not move.hit else "The cell was safe." if move.kind == "mark" else "It hit a mine."
    better = cell_name(move.better) if move.better else ""
    match move.verdict:
        case "first":
            return [f"The first click, on {click(move)}.", outcome]
        case "safe":
            return [
                f"Proved a mine: {cell_name(move.cell)}." if move.kind == "mark" else f"Proved safe: {click(move)}."
            ]
        case "mine":
            return [f"A blunder: {proved_mine(move)}.", better and f"{missed(move)}."]
        case "needless":
            return [
                f"A needless guess: {click(move)} had {risk(move)}, while {missed(move)}{shown_by(move)}.",
                "The chord trusted a flag that nothing proved."
                if move.kind == "chord" and not move.wrong_flags
                else "",
                SMALL_MISTAKE if move.avoidable is False else "",
                outcome,
            ]
        case "forced":
            return [f"A forced guess: {click(move)} had {risk(move)}.", _choice(move, better), outcome]
    estimate = "" if move.risk is None else f" It had {risk(move)}."
    stopped = LimitError(move.limit or "budget")
    return [
        f"Not judged: {stopped} before it was known whether {click(move)} was a guess, or had to be.{estimate}",
        outcome,
    ]


def _choice(move: ReviewedMove, better: str) -> str:
    if not better:
        if move.cost is None:
            return ""
        return "No guess was better." if not isinstance(move.cost, float) else "No better guess was found."
    other = better if move.better_risk is None else f"{better} (risk {chance(move.better_risk)})"
    if move.cost is None:
        return _UNWEIGHED.get(move.better_kind or "", "The best found was {}.").format(other)
    if not isinstance(move.cost, float):
        return f"The best was {other}; this choice gave away {chance(move.cost)} of the chance of winning."
    if move.cost < _TOO_CLOSE:
        return f"That is about as good as the best found, {other}."
    return (
        f"The best found was {other}; this choice gave away about {min(move.cost, 0.99):.0%} of the chance of winning."
    )


def _wrong_flags(move: ReviewedMove) -> str:
    if not move.wrong_flags:
        return ""
    return f"The {flags_on(move.wrong_flags)} {'was' if len(move.wrong_flags) == 1 else 'were'} wrong."
