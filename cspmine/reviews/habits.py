"""What keeps going wrong over many games, and the drill for it."""

import shlex
from collections import Counter
from collections.abc import Sequence

from cspmine.analysis.results import Pattern
from cspmine.analysis.wording import listing, plural
from cspmine.reviews.move_text import pattern_name
from cspmine.reviews.review import Review
from cspmine.reviews.summary import guesses


def habit_lines(reviews: Sequence[Review]) -> list[str]:
    """Games in which the player may have known the layout say nothing of their habits, beyond the results."""
    telling = [review for review in reviews if review.replay.mode != "known"]
    lines = [_results(reviews), *_faults(telling), _pauses(telling), drill_line(telling)]
    return [line for line in lines if line]


def drill_for(reviews: Sequence[Review]) -> Pattern | None:
    """The pattern that was missed most often, or else the one that took longest."""
    return next((pattern for pattern, _ in (_missed(reviews) or _milliseconds_paused(reviews)).most_common(1)), None)


def drill_line(reviews: Sequence[Review]) -> str:
    pattern = drill_for(reviews)
    return f"To practise {pattern_name(pattern)}: cspmine drill --pattern {shlex.quote(pattern)}" if pattern else ""


def _missed(reviews: Sequence[Review]) -> Counter[Pattern]:
    return Counter(move.pattern for review in reviews for move in review.moves if move.is_mistake and move.pattern)


def _milliseconds_paused(reviews: Sequence[Review]) -> Counter[Pattern]:
    milliseconds = Counter[Pattern]()
    for pause in (pause for review in reviews for pause in review.pauses):
        milliseconds[pause.pattern] += round(1000 * pause.seconds)
    return milliseconds


def _results(reviews: Sequence[Review]) -> str:
    words = {"mistake": "lost by a mistake", "luck": "lost by bad luck", None: "lost for a cause not worked out"}
    counts = Counter(words[review.cause] if review.result == "lost" else review.result for review in reviews)
    parts = [f"{counts[kind]} {kind}" for kind in ("won", *words.values(), "unfinished") if counts[kind]]
    return f"Of {plural(len(reviews), 'game')}: {listing(parts)}."


def _faults(reviews: Sequence[Review]) -> list[str]:
    """The commonest first."""
    moves = [move for review in reviews for move in review.moves]
    mistakes = [move for move in moves if move.is_mistake]
    needless = [move for move in mistakes if move.verdict == "needless"]
    counted = sum(move.needs_only_counting and move.kind == "open" for move in needless)
    missed = _missed(reviews)
    patterns = listing([f"{pattern_name(pattern)} ({_times(count)})" for pattern, count in missed.most_common()])
    faults = [
        (missed.total(), f"Patterns missed: {patterns}."),
        (counted, f"{guesses(counted, 'needless')} came while plain counting showed a safe cell: look around first."),
        _counted(sum(move.kind == "chord" for move in needless), "A chord trusted a flag that nothing proved"),
        _counted(sum(move.verdict == "mine" for move in mistakes), "A proved mine was opened"),
        _counted(sum(move.is_poor_guess for move in moves), "A forced guess was much worse than the best one"),
        _counted(sum(len({c for move in r.moves for c in move.wrong_flags}) for r in reviews), "A flag was wrong"),
    ]
    found = [text for count, text in sorted(faults, key=lambda fault: -fault[0]) if count]
    return found or ["No mistake was found."] * bool(moves)


def _pauses(reviews: Sequence[Review]) -> str:
    totals = _milliseconds_paused(reviews).most_common(3)
    parts = [f"{pattern_name(pattern)} ({milliseconds / 1000:.1f} s)" for pattern, milliseconds in totals]
    return f"The longest pauses, added up, were at {listing(parts)}." if parts else ""


def _counted(count: int, what: str) -> tuple[int, str]:
    return count, f"{what} {_times(count)}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
