"""A game in a few sentences, beginning with what a player wants to know: bad luck or a mistake, and where."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from cspmine.base.wording import listing, plural, shortened
from cspmine.board.grid import cell_name
from cspmine.reviews.move_text import (
    SMALL_MISTAKE,
    chance,
    click,
    flags_on,
    missed,
    pattern_name,
    proved_mine,
    risk,
    shown_by,
    supposing,
)
from cspmine.reviews.moves import ReviewedMove

if TYPE_CHECKING:
    from cspmine.reviews.review import Review

MODE_NOTES = {
    "no-guess": "The board was dealt to need no guess. The chances take it as random, so they are only a guide.",
    "fair": "In a fair game a forced guess is safe and a needless one fatal.",
    "known": "The player may have known this layout, so what looks like a guess may not have been one.",
    "moving": "This game could move its mines during play, so the chances are not those that the player faced.",
}

LEVEL_NOTE = "The chances take the layouts that fit the level as equally likely, so they are only a guide."


def headline(review: Review) -> str:
    moves = review.moves
    if review.result == "lost":
        return _loss(moves[-1])
    if not moves:
        return "No move was made."
    outcome = "Won" if review.result == "won" else "Unfinished"
    if fatal := review.replay.undone_fatal:
        return f"{outcome}, but only after {plural(fatal, 'fatal click')} {'was' if fatal == 1 else 'were'} taken back."
    mistakes = [move for move in moves if move.is_mistake]
    unjudged = sum(move.verdict == "undecided" for move in moves)
    if mistakes and review.turning_move:
        worst = moves[review.turning_move - 1]
        count = "at least " * bool(unjudged) + guesses(len(mistakes), "needless")
        which = "at" if len(mistakes) == 1 else "the riskiest at"
        return f"{outcome}, with {count}, {which} move {worst.number} ({risk(worst)})."
    if unjudged:
        return f"{outcome}. No mistake was found, but {plural(unjudged, 'move')} could not be judged."
    forced = sum(move.verdict == "forced" for move in moves)
    kept = " in the moves that were kept" * bool(review.replay.undone)
    return f"{outcome}, with no mistake and {guesses(forced, 'forced') if forced else 'no guess'}{kept}."


def guesses(count: int, kind: str) -> str:
    return f"{count} {kind} {'guess' if count == 1 else 'guesses'}"


def _loss(move: ReviewedMove) -> str:
    at = f"at move {move.number}"
    flags = f" It trusted the wrong {flags_on(move.wrong_flags)}." if move.kind == "chord" and move.wrong_flags else ""
    better = cell_name(move.better) if move.better else ""
    match move.verdict:
        case "mine":
            return f"Lost by a mistake {at}: {proved_mine(move)}.{flags}"
        case "needless":
            text = f"Lost by a mistake {at}: {click(move)} had {risk(move)}, while {missed(move)}{shown_by(move)}."
            return text + flags + f" {SMALL_MISTAKE}" * (move.avoidable is False)
        case "forced" if move.is_mistake:
            return f"Lost by a mistake {at}: {click(move)} was sure to hit a mine.{flags}"
        case "forced":
            poor = f" But {better} was a much better guess." if move.is_poor_guess else ""
            return f"Lost by bad luck {at}: no cell was safe, and {click(move)} had {risk(move)}.{poor}"
        case "first":
            return f"Lost by bad luck {at}: the first click was on a mine."
    return f"Lost {at}. Whether by bad luck or a mistake could not be worked out within the limits."


def summary_lines(review: Review) -> list[str]:
    """What follows the headline."""
    lines = [
        _survival(review),
        _tally(review),
        _undone(review),
        _figures(review),
        _pauses(review),
        _wrong_flags(review),
    ]
    return [line for line in lines if line]


def _survival(review: Review) -> str:
    taken = [move for move in review.moves if move.verdict in ("needless", "forced")]
    if not taken or review.survival is None or review.replay.mode == "fair":
        return ""
    what = {1: "the one guess", 2: "both guesses"}.get(len(taken), f"all {len(taken)} guesses")
    return f"The chance of surviving {what} taken was {chance(review.survival)}{supposing(taken[0])}."


def _undone(review: Review) -> str:
    undone, fatal = review.replay.undone, review.replay.undone_fatal
    deaths = f", of which {fatal} had hit a mine" if fatal else ""
    return f"Taken back, and not judged: {plural(undone, 'move')}{deaths}." if undone else ""


def _tally(review: Review) -> str:
    counts = Counter(move.verdict for move in review.moves)
    has_marks = any(move.kind == "mark" for move in review.moves)
    parts = {
        "safe": f"{counts['safe']} proved{' safe' * (not has_marks)}",
        "forced": guesses(counts["forced"], "forced"),
        "needless": guesses(counts["needless"], "needless"),
        "mine": "1 proved wrong" if has_marks else "1 proved mine",
        "undecided": f"{counts['undecided']} not judged",
    }
    found = [text for verdict, text in parts.items() if counts.get(verdict)]  # type: ignore[call-overload]
    return f"{'After the first click' if counts['first'] else 'Moves'}: {listing(found)}." if found else ""


def _figures(review: Review) -> str:
    figures, seconds = review.statistics, review.replay.seconds
    if figures["bbbv"] is None:
        return "" if seconds is None else f"Time {seconds:.2f} s."
    solved, speed, efficiency = figures["bbbv_solved"], figures["bbbv_per_second"], figures["efficiency"]
    parts = [
        seconds is not None and f"Time {seconds:.2f} s",
        f"3BV {review.bbbv}" if solved == review.bbbv else f"3BV {solved} of {review.bbbv}",
        speed and f"3BV/s {speed:.2f}",
        efficiency and f"efficiency {efficiency:.0%} ({plural(int(figures['clicks'] or 0), 'click')})",
        f"ZiNi {figures['zini']}",
    ]
    return ", ".join(part for part in parts if part) + "."


def _pauses(review: Review) -> str:
    parts = [f"{pause.seconds:.1f} s on {pattern_name(pause.pattern)} (move {pause.move})" for pause in review.pauses]
    return f"Longest pauses at a pattern: {listing(parts)}." if parts else ""


def _wrong_flags(review: Review) -> str:
    first = {cell: move.number for move in reversed(review.moves) for cell in move.wrong_flags}
    parts = [
        f"{cell_name(cell)} (move {number})" for cell, number in sorted(first.items(), key=lambda pair: pair[::-1])
    ]
    return f"Wrong {'flag' if len(parts) == 1 else 'flags'}: {shortened(parts, 'other')}." if parts else ""
