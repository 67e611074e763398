"""The jobs that bring a position in and take it out."""

from collections.abc import Iterator
from contextlib import suppress

from cspmine.base.budget import Watch
from cspmine.base.errors import InputError
from cspmine.board.position import Position
from cspmine.formats.sources import parse
from cspmine.formats.writers import convert
from cspmine.web.questions import Event, Question, page_board

_SUFFIXES = {"grid": "txt", "mine": "mine", "json": "json", "jsminesweeper": "txt"}


def read_board(question: Question, watch: Watch) -> Iterator[Event]:
    """The body is what was pasted or dropped, byte for byte. The query holds the options for reading it."""
    notes: list[str] = []
    format, symbols, start = (question.query.get(name) or None for name in ("format", "symbols", "start"))
    position = parse(question.body, format=format, symbols=symbols, start=start, on_note=notes.append)
    yield {"type": "board", "board": page_board(position), "notes": notes}


def write_board(question: Question, watch: Watch) -> Iterator[Event]:
    """The position in the format `to`, or else in the plainest one that drops nothing."""
    to = question.choice("to", tuple(_SUFFIXES)) or _plainest_format(question.position)
    notes: list[str] = []
    text = convert(question.position, to, on_note=notes.append)
    yield {"type": "text", "text": text, "name": f"position.{_SUFFIXES[to]}", "notes": notes}


def _plainest_format(position: Position) -> str:
    for to in ("grid", "mine"):
        dropped: list[str] = []
        with suppress(InputError):
            convert(position, to, on_note=dropped.append)
            if not dropped:
                return to
    return "json"
