"""The reply to a line that a program sends to `serve`."""

import json
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from inspect import signature
from typing import Any, get_args

from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import InputError
from cspmine.base.wording import listing
from cspmine.drills.drill import drill
from cspmine.formats.json_objects import read_record
from cspmine.formats.levels.records import KEYS as VARIANT_KEYS
from cspmine.formats.other_keys import check_game
from cspmine.formats.reading import Options, Reading
from cspmine.formats.text import MAX_BYTES, quoted
from cspmine.formats.typed.symbols import named_symbols
from cspmine.generation.dealt import Method
from cspmine.generation.generate import generate_pack
from cspmine.requests import boards, positions
from cspmine.requests.answers import Answer, error_text
from cspmine.requests.fields import KINDS, Fields

OPS: dict[str, tuple[Callable[..., Any], Callable[[Reading, Options], Any] | None]] = {
    "check": (positions.check, Reading.as_position),
    "explain": (positions.explain, Reading.as_position),
    "hint": (positions.hint, Reading.as_position),
    "sample": (positions.sample, Reading.as_position),
    "generate": (boards.generate, None),
    "verify": (boards.verify, boards.playable),
    "review": (boards.review, lambda reading, _: reading.as_replay()),
    "drill": (boards.drill, None),
}
"""Each function, with what it takes from the request's board."""

MOST_RECORDS = 1000

_SIZE_KEYS = ("width", "height", "mines")
_BOARD_KEYS: tuple[str, ...] = (*_SIZE_KEYS, "rows", "layout", "mines_left", "torus", "cut", "start", "symbols")
_BOARD_KEYS += ("tiling", "rules", "holes", "answer", *VARIANT_KEYS)
_GAME_KEYS = ("actions", "mode", "rules", "opened", "seconds", "clicks", "notes")
_LIMITS = ("budget", "time_limit")
_NAME_THEIR_INPUT = ("check", "verify", "review")
_RESULT_KINDS = {"flags": dict, "contents": list, "fractions": list, "rating": float}  # in a record, and no options
_MISSPELT = 0.8  # the likeness to a key from which another is taken for a slip


def reply(line: bytes, memo: Memo) -> dict[str, Any]:
    request, notes = Fields(line), list[str]()
    head: dict[str, Any] = {"id": None}
    records, keys = list[dict[str, Any]](), set[str]()
    try:
        if len(line) > MAX_BYTES:
            raise InputError(f"a request can be at most {MAX_BYTES:,} bytes long")
        head["id"] = _id(request)
        op = request.given.get("op")
        if not isinstance(op, str) or op not in OPS:
            raise InputError(f'"op" must be {listing(list(OPS), "or")}, not {quoted(op)}')
        keys = _keys(op)
        for answer in _answers(op, request, memo, notes.append):
            records.append(
                {"input": "standard input", **answer.record()} if op in _NAME_THEIR_INPUT else answer.record()
            )
            notes += [answer.note] * bool(answer.note)
    except Exception as error:
        head["error"] = _with_keys(error_text(error), keys)
    if notes:
        head["notes"] = [_with_keys(note, keys) for note in dict.fromkeys(notes)]
    if not records:
        return head
    return records[0] | head | ({"records": records} if "count" in keys and "count" in request.given else {})


def _id(request: Fields) -> Any:
    given = request.given.get("id")
    try:
        json.dumps(given, allow_nan=False)  # it has to go back
    except ValueError as error:
        raise InputError(f"the request is not JSON: {error}") from None
    return given


def _answers(op: str, request: Fields, memo: Memo, note: Callable[[str], None]) -> Iterable[Answer[Any]]:
    function, take = OPS[op]
    _drop_results(op, request.given)
    meter, options = Meter(request.budget), request.options(_options(op))
    if not 1 <= options.get("count", 1) <= MOST_RECORDS:
        raise InputError(f'"count" must be a whole number from 1 to {MOST_RECORDS:,}')
    board = {key: value for key, value in request.given.items() if key not in {"id", "op", *_options(op), *_LIMITS}}
    if take is None:
        check_game(board, ())
        dealt: Iterable[Answer[Any]] = function(meter, **options, **_size(request))
        return dealt
    symbols = request.options(["symbols"]).get("symbols", "")
    reading = Options(
        symbols=named_symbols(symbols if isinstance(symbols, str) else ",".join(map(str, symbols))), note=note
    )
    board.pop("symbols", None)
    found = function(take(read_record(board, reading), reading), meter, memo, **options)
    return [found] if isinstance(found, Answer) else found


def _drop_results(op: str, given: dict[str, Any]) -> None:
    """One of our own records may be sent back whole. The reader judges its other keys, as it does in a file."""
    known = _keys(op)
    if "schema" in given:
        for key in [key for key, kind in _RESULT_KINDS.items() if type(given.get(key)) is kind]:
            del given[key]
        if op == "generate" and isinstance(asked := given.pop("asked", None), dict):  # the settings, not the outcome
            given |= {"puzzle": "rows" in given and "answer" not in given, "start": None, "method": None} | asked
    if op != "generate" and given.get("method") in get_args(Method):  # how a board was dealt
        del given["method"]
    for key in [key for key in given if given[key] is None]:
        del given[key]
    for key in sorted(given.keys() - known - {"id", "op", "schema"}):
        if "schema" not in given or get_close_matches(key, known - {*_BOARD_KEYS}, cutoff=_MISSPELT):
            raise InputError(f"{op} takes no {quoted(key)}; it takes {listing(sorted(known))}")


def _size(request: Fields) -> dict[str, str]:
    """A record gives a board's size in three keys."""
    if request.given["op"] != "generate" or request.given.keys().isdisjoint(_SIZE_KEYS):
        return {}
    if "board" in request.given:
        raise InputError('give "board", or "width", "height" and "mines", not both')
    if layout := request.optional("layout", list):  # a puzzle may withhold its total
        request.given.setdefault("mines", len(layout))
    return {"board": "x".join(str(request.required(key, int)) for key in _SIZE_KEYS)}


@cache
def _options(op: str) -> list[str]:
    functions: list[Any] = [OPS[op][0], *[generate_pack] * (op == "generate"), *[drill] * (op == "drill")]
    return sorted({name for each in functions for name in signature(each).parameters if name in KINDS} - {"budget"})


def _board_keys(op: str) -> tuple[str, ...]:
    return {"generate": _SIZE_KEYS, "drill": (), "review": _BOARD_KEYS + _GAME_KEYS}.get(op, _BOARD_KEYS)


@cache
def _keys(op: str) -> set[str]:
    return {*_options(op), *_board_keys(op), *_LIMITS}


def _with_keys(message: str, keys: set[str]) -> str:
    """Messages name the options of the command line."""

    def key(option: re.Match[str]) -> str:
        name = option[1].replace("-", "_")
        return f'"{name}"' if name in keys else option[0]

    return re.sub(r"--([a-z-]+)", key, message)
