"""The jobs behind the Review mode. The chances at a move come from the job that analyses any board."""

from collections.abc import Iterator
from itertools import chain, pairwise

from cspmine.base.budget import DEFAULT_BUDGET, Watch
from cspmine.board.position import Position
from cspmine.board.replay import Replay
from cspmine.render.review_page import review_page
from cspmine.reviews.moves import ReviewedMove
from cspmine.reviews.review import Review, review
from cspmine.web.compiling import compiling_reported
from cspmine.web.questions import Event, Question, check_fits, page_board, page_layout
from cspmine.web.steps import page_steps

_CUT_SHORT = "There was not time to work everything out. Reload the page to try again."

_latest: list[Review] = []  # the page asks for a proof at each step through the same game


def review_game(question: Question, watch: Watch) -> Iterator[Event]:
    """The game, to step through at once, and then its verdicts."""
    replay = _replay(question)
    index = replay.board.grid.index
    positions = list(chain(replay.positions(), [replay.position()]))
    yield {
        "type": "course",
        **page_board(positions[0]),
        **page_layout(replay.board),
        "changes": [_changes(before, after) for before, after in pairwise(positions)],
        "moves": [
            {
                "cell": index(move.action.cell),
                "cells": move.targets,
                "hit": move.hit,
                "marks": move.action.kind == "flag",
            }
            for move in replay.moves
        ],
        "result": replay.result,
        "mode": replay.mode,
    }
    _latest[:] = [known for known in _latest if known.limit != "time"]  # another try may get further
    found = _review(replay, watch)
    yield {
        "type": "verdicts",
        "headline": found.headline,
        "cause": found.cause,
        "summary": found.summary,
        "notes": [*found.notes, *[_CUT_SHORT] * (found.limit == "time")],
        "turning_move": found.turning_move,
        "moves": [_verdict(replay, move) for move in found.moves],
    }


def prove_move(question: Question, watch: Watch) -> Iterator[Event]:
    review, move = _review(_replay(question), watch), question.required("move", int)
    steps = review.proof(move, watch=watch)
    yield {"type": "proof", "steps": page_steps(review.position(move).without_flags(), steps)}


def write_review(question: Question, watch: Watch) -> Iterator[Event]:
    """The page to share that `cspmine review -o` writes."""
    page = review_page([_review(_replay(question), watch)], every_move=False, budget=DEFAULT_BUDGET)
    yield {"type": "text", "text": page, "name": "review.html"}


def _replay(question: Question) -> Replay:
    replay = Replay.from_dict(question.required("replay", dict))
    check_fits(replay.board.grid)
    return replay


def _review(replay: Replay, watch: Watch) -> Review:
    found = next((known for known in _latest if known.replay == replay), None)
    if found is None:
        with compiling_reported(watch):
            found = review(replay, watch=watch)
        if not watch.cancelled:
            _latest[:] = [found]
    return found


def _changes(before: Position, after: Position) -> dict[int, str]:
    old = before.codes
    return {index: after.token(index) for index, code in enumerate(after.codes) if code != old[index]}


def _verdict(replay: Replay, move: ReviewedMove) -> dict[str, object]:
    return {
        "number": move.number,
        "verdict": move.verdict,
        "label": move.label,
        "mistake": move.is_mistake,
        "matters": move.matters,
        "seconds": move.seconds,
        "text": move.text,
        "pattern": move.pattern,
        "better": None if move.better is None else replay.board.grid.index(move.better),
    }
