"""What keeps going wrong over many games, and the drill for it."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from cspmine.analysis.results import Pattern
from cspmine.base.wording import listing, plural
from cspmine.reviews.move_text import pattern_name
from cspmine.reviews.moves import ReviewedMove
from cspmine.reviews.review import Review


def habit_lines(reviews: Sequence[Review]) -> list[str]:
    """Games in which the player may have known the layout say nothing of their habits, beyond the results."""
    telling = [review for review in reviews if review.replay.mode != "known"]
    lines = [_results(reviews), *_faults(telling), _pauses(telling), drill_line(telling)]
    return [line for line in lines if line]


def drill_for(reviews: Sequence[Review]) -> Pattern | None:
    """The pattern that was missed in the most games, or else the one that took longest."""
    return next((pattern for pattern, _ in (_missed(reviews) or _milliseconds_paused(reviews)).most_common(1)), None)


def drill_line(reviews: Sequence[Review]) -> str:
    pattern = drill_for(reviews)
    return f"To practise {pattern_name(pattern)}: cspmine drill --pattern {shlex.quote(pattern)}" if pattern else ""


def _missed(reviews: Sequence[Review]) -> Counter[Pattern]:
    games = [[move.pattern for move in review.moves if move.is_mistake and move.pattern] for review in reviews]
    times = Counter(pattern for missed in games for pattern in missed)
    # A counter breaks ties by the order of entry.
    return Counter({pattern: sum(pattern in missed for missed in games) for pattern, _ in times.most_common()})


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
    """What went wrong in the most games comes first, so that one wild game does not pass for a habit."""
    games, times = Counter[str](), Counter[str]()
    for review in reviews:
        found = [fault for move in review.moves for fault in _faults_of(move)]
        counts = Counter(found) + Counter({"Took back a fatal click": review.replay.undone_fatal})
        games.update(counts.keys())
        times.update(counts)
    ranked = sorted(games, key=lambda fault: (-games[fault], -times[fault]))
    lines = [f"{fault}: {_how_often(times[fault], games[fault])}." for fault in ranked]
    verdicts = {move.verdict for review in reviews for move in review.moves}
    return lines or ["No mistake was found."] * bool(verdicts and "undecided" not in verdicts)


def _faults_of(move: ReviewedMove) -> Iterator[str]:
    if move.is_mistake and move.pattern:
        yield f"Missed {pattern_name(move.pattern)}"
    if move.verdict == "needless" and move.kind == "chord":
        yield "Chorded on a flag that nothing proved"
    elif move.verdict == "needless" and not move.pattern:
        yield f"Guessed while {'plain counting' if move.needs_only_counting else 'comparing clues'} showed a safe cell"
    if move.verdict == "mine":
        yield "Marked a cell that was proved safe" if move.kind == "mark" else "Opened a proved mine"
    if move.is_poor_guess and not move.may_be_hasty:
        yield "Had to guess, and chose much worse than the best"
    if move.wrong_flags:
        yield "Played with a wrong flag"


def _pauses(reviews: Sequence[Review]) -> str:
    totals = _milliseconds_paused(reviews).most_common(3)
    parts = [f"{pattern_name(pattern)} ({milliseconds / 1000:.1f} s)" for pattern, milliseconds in totals]
    return f"The longest pauses, added up, were at {listing(parts)}." if parts else ""


def _how_often(times: int, games: int) -> str:
    return "once" if times == 1 else f"{'twice' if times == 2 else f'{times} times'}, in {plural(games, 'game')}"
