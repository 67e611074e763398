"""The job behind the "Best guess" button."""

from collections.abc import Iterator

from cspmine.base.budget import MutedWatch, Watch
from cspmine.base.errors import Error
from cspmine.base.percent import percent
from cspmine.hints.advice import Advice, Move
from cspmine.hints.summary import advice_headline, advice_remarks
from cspmine.requests import positions
from cspmine.web.compiling import compiling_reported
from cspmine.web.questions import Event, Question
from cspmine.web.steps import page_steps

_MOST_MOVES = 7  # the best, its runners-up, and the safest cell, which the reason may name


def advise_move(question: Question, watch: Watch) -> Iterator[Event]:
    position = question.position
    with compiling_reported(watch):
        # With no total it may be refused, and the first event sets the status.
        advice, _, _, note = question.ask(positions.hint, MutedWatch(watch) if position.mines is None else watch)
    if isinstance(advice, str):
        raise Error(note)
    moves = advice.moves[: 1 if advice.kind in ("safe", "mine") else _MOST_MOVES]
    reason = "" if advice.steps else advice.reason.removesuffix(advice.caveat).strip()
    yield {
        "type": "advice",
        "headline": advice_headline(advice),
        "steps": page_steps(advice.position, advice.steps),
        "paragraphs": [text for text in (reason, advice.caveat, *advice_remarks(advice)) if text],
        "moves": [{"cell": position.grid.index(move.cell), **_figures(move, advice)} for move in moves],
    }


def _figures(move: Move, advice: Advice) -> dict[str, str | None]:
    """Among them is the one by which the moves were ranked."""
    risk = move.mine_probability
    return {
        "mine": None if risk is None else percent(risk, isinstance(risk, float)),
        "win": None if move.win_probability is None else percent(move.win_probability),
        "progress": None if move.progress is None else percent(move.progress),
        "clears": percent(move.score) if advice.kind == "sealed" and move.score is not None else None,
        "rating": _rating(move, advice) if advice.kind == "look-ahead" else None,
    }


def _rating(move: Move, advice: Advice) -> str | None:
    if move.cell in advice.dead and move.cell != advice.cell:
        return "dead"
    return f"{100 * move.score / advice.score:.1f}" if move.score is not None and advice.score else None
