"""The jobs that bring a position in and take it out.

What only the page knows of a board goes under "editor" in the JSON format, where other readers pass over it.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from cspmine.base.arguments import whole_number
from cspmine.base.budget import Watch
from cspmine.base.errors import Error, InputError
from cspmine.base.schema import SCHEMA, record_json
from cspmine.board.board import Board, Level
from cspmine.board.edges import named_edges
from cspmine.board.position import Position
from cspmine.formats.json_objects import board_record, position_record, read_record
from cspmine.formats.reading import Options, Reading, first_misfit, ignore_note
from cspmine.formats.screenshots.screenshot import Framing
from cspmine.formats.sources import read_one
from cspmine.formats.typed.symbols import named_symbols
from cspmine.formats.writers import convert
from cspmine.games.dealer import level_of
from cspmine.web.questions import Event, Question, check_fits, page_board, page_deal
from cspmine.web.screenshots import for_the_page, picture_keys

_SUFFIXES = {"grid": "txt", "mine": "mine", "json": "json", "jsminesweeper": "txt"}
_EXTRAS = {
    "counter": "that the counter was given",
    "flags": "how flags are taken",
    "deal": "the layout and seed",
}


def read_board(question: Question, watch: Watch) -> Iterator[Event]:
    """The body is what was pasted or dropped, byte for byte. The query holds the options for reading it."""
    notes: list[str] = []
    format, symbols, start = (question.query.get(name) or None for name in ("format", "symbols", "start"))
    suffix = PurePath(question.query.get("name", "")).suffix.lower()
    options = Options(format=format, symbols=named_symbols(symbols), start=start, note=notes.append, suffix=suffix)
    framing = Framing(named_edges(question.query["cut"]) if "cut" in question.query else None)
    try:
        options = replace(options, framing=framing)
        event = _typed_variant(question, options) or opening_event(question.body, options)
    except InputError as error:
        raise InputError(for_the_page(str(error))) from None
    event.pop("picture", None)  # the page has just sent it
    yield event | {"notes": notes}


def _typed_variant(question: Question, options: Options) -> Event | None:
    """A bare grid names no game, so it is read under the `tiling` and `rules` of the board that it is pasted on."""
    chosen = options.stating(question.query.get("tiling"), question.query.get("rules") or None)
    if chosen.is_classic or question.body.lstrip().startswith((b"{", b"http")):
        return None
    try:
        return opening_event(question.body, chosen)
    except InputError as refusal:
        with suppress(InputError):
            own = read_one(question.body, replace(options, note=ignore_note))
            if own.board or own.screenshot or (own.position and not own.position.is_classic):
                return None
        raise refusal from None


def opening_event(content: bytes, options: Options) -> Event:
    """What the page is to open: a `board` to edit, with its `deal` if the mines are known, or a `replay` to review."""
    reading = read_one(content, options)
    event: Event = {"type": "board"}
    if reading.replay and reading.replay.moves and options.start is None:
        check_fits(reading.replay.board.grid)
        moves = len(reading.replay.moves)
        move = moves + 1 if options.move == "end" else moves if options.move == "last" else options.move
        event |= {"replay": reading.replay.to_dict(), "move": move}
        if move is None:
            return event | {"type": "replay"}
    if reading.replay_fault:
        options.note(f"only its board was read, and not its moves: {reading.replay_fault}")
    position = reading.as_position(options)
    board, extras = page_board(position), _extras_in(content)
    if extras.get("counter") and position.mines is not None:
        board |= {"mines": None, "left": position.mines - len(position.flags)}
    if "flags" in extras:
        board["flags"] = extras["flags"]
    if "deal" in extras:
        event["deal"] = extras["deal"]
    elif playable := _playable(reading, position, options):
        caption = "The input says where the mines are." if reading.board or options.start else "Only one layout fits."
        event["deal"] = {"order": None, "caption": caption, **page_deal(playable)}
    return event | {"board": board} | (picture_keys(reading.screenshot) if reading.screenshot else {})


def _playable(reading: Reading, position: Position, options: Options) -> Board | None:
    if reading.board and reading.puzzle and not position.is_classic:
        return level_of(position, reading.board.layout)
    if reading.board or options.start is not None:
        return reading.as_board(options)
    if position.clue_rule.tag == "mosaic":  # its ID holds no answer
        with suppress(Error):
            return level_of(position)
    return None


def _extras_in(content: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        return dict(json.loads(content)["editor"])
    return {}


def write_board(question: Question, watch: Watch) -> Iterator[Event]:
    """The board in the format `to`, or else in the plainest one that drops nothing."""
    position = question.position
    extras: dict[str, Any] = {
        "counter": question.optional("left", int) is not None,
        "flags": question.flags != "check" and question.flags,
        "deal": question.optional("deal", dict),
    }
    extras = {name: value for name, value in extras.items() if value}
    to = question.choice("to", tuple(_SUFFIXES)) or ("json" if extras else _plainest_format(position))
    notes: list[str] = []
    if to == "json" and extras:
        text = record_json(position_record(position) | _layout_record(question) | {"editor": extras}) + "\n"
    else:
        text = str(convert(position, to, on_note=notes.append))
        notes += [f"the {to} format drops {_EXTRAS[name]}" for name in extras]
    yield {"type": "text", "text": text, "name": f"position.{_SUFFIXES[to]}", "notes": notes}


def dealt_board(question: Question) -> Board | None:
    """The layout of the board's `deal`, if it has one."""
    if (deal := question.part("deal")) is None:
        return None
    if level := deal.optional("level", dict):
        return read_record(level | {"schema": SCHEMA}, Options()).as_board(Options())
    if question.position.rules or question.position.groups:
        raise InputError("under rules, a layout does not say what its cells show, so it cannot be played")
    grid = question.position.grid
    layout = frozenset(grid.cell(whole_number(cell, "a mine's place")) for cell in deal.required("layout", list))
    start = deal.optional("start", int)
    return Board(grid, layout, None if start is None else grid.cell(start))


def _layout_record(question: Question) -> dict[str, object]:
    """The layout in the keys that every command reads, unless an edit has made the position belie it."""
    board, position = dealt_board(question), question.position
    if isinstance(board, Level):
        return board_record(board) if position_record(board.first) == position_record(position) else {}
    fits = board is not None and board.mines == position.mines and first_misfit(position, board) is None
    return board_record(board) if board and fits else {}


def _plainest_format(position: Position) -> str:
    for to in ("grid", "mine"):
        dropped: list[str] = []
        with suppress(InputError):
            convert(position, to, on_note=dropped.append)
            if not dropped:
                return to
    return "json"
