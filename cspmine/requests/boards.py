"""The requests that deal boards, or judge a whole board or game. As ever, a limit is for each board."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from cspmine.base.budget import Meter
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.board import Board, Level
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position
from cspmine.board.replay import Replay
from cspmine.formats.reading import Options, Reading
from cspmine.requests.answers import Answer, limit_note

if TYPE_CHECKING:
    from cspmine.analysis.memo import Memo
    from cspmine.drills.drill import Drill
    from cspmine.generation.dealt import GradedBoard, Puzzle
    from cspmine.generation.verify import Verdict
    from cspmine.reviews.review import Review

MOST_RATED = 200


class Playable(NamedTuple):
    """A board with a start cell, or a puzzle, with the mines that its author meant if the input gives them."""

    subject: Board | Position
    answer: frozenset[Cell] | None


def playable(reading: Reading, options: Options) -> Playable:
    subject = reading.marked_puzzle(options) or reading.as_board_or_puzzle(options)
    if isinstance(subject, Board):
        subject.opening()  # refuses a layout that has no start cell
    if reading.board is not None:
        return Playable(subject, reading.board.layout)
    assert reading.position is not None
    was_marked = isinstance(subject, Position) and subject.flags != reading.position.flags
    return Playable(subject, reading.position.flags if was_marked else None)


def verify(
    entry: Playable,
    meter: Meter,
    memo: Memo,
    *,
    flags: Flags = "check",
    total: bool = True,
    walkthrough: bool = False,
    clues: bool = False,
) -> Answer[Verdict]:
    from cspmine.generation.verify import verdict_on, with_clue_advice

    subject, note = entry.subject, ""
    if isinstance(subject, Position) and flags == "ignore":  # or else its mines are given
        subject = subject.without_flags()
    verdict = verdict_on(
        subject, meter, memo, total=total, walkthrough=walkthrough, clues=clues and isinstance(subject, Level)
    )
    if clues and isinstance(subject, Position):
        verdict = with_clue_advice(verdict, subject if total else subject.with_mines(None), entry.answer, meter, memo)
    elif clues and not isinstance(subject, Level):
        note = "--clues is for puzzles, and this is a board, which shows its numbers as it is played"
    return Answer(verdict, verdict.to_dict, verdict.status, limit_note(verdict.limit) or note)


def review(replay: Replay, meter: Meter, memo: Memo) -> Answer[Review]:
    from cspmine.reviews.review import review

    judged = review(replay, budget=meter.budget, watch=meter.watch)
    return Answer(judged, judged.to_dict, "undecided" if judged.limit else "ok", limit_note(judged.limit))


def is_rated(count: int | None, rating: bool | None) -> bool:
    return (count or 1) <= MOST_RATED if rating is None else rating


def generate(
    meter: Meter, *, count: int = 1, rating: bool | None = None, **settings: Any
) -> Iterator[Answer[GradedBoard | Puzzle]]:
    """The `settings` are those of `generate_pack`."""
    from cspmine.generation.generate import generate_pack

    rated = is_rated(count, rating)
    pack = generate_pack(count=count, rated=rated, budget=meter.budget, watch=meter.watch, **settings)
    return (Answer(dealt, partial(dealt.to_dict, rated=rated)) for dealt in pack)


def drill(
    meter: Meter, *, count: int = 1, seed: Seed | None = None, index: int = 0, **settings: Any
) -> Iterator[Answer[Drill]]:
    """The `settings` are those of the library's `drill`."""
    from cspmine.drills.drill import drill

    word = seed_text(seed)
    for done in range(count):
        meter.report("Playing games", done / count)
        found = drill(**settings, seed=word, index=index + done, budget=meter.budget, watch=meter.watch)
        yield Answer(found, found.to_dict)
