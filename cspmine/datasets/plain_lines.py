"""Lines of JSON as programs write them. No symbol in them is in doubt, so they need not wait for the whole reader."""

import json
import re
from contextlib import suppress

import numpy as np

from cspmine.board.position import COVERED, Position
from cspmine.formats.reading import Options

_ROWS = re.compile(r"[0-8?F]+")
# Any key that might bear on the position leaves the line to the reader, unless it is checked here.
_BEARING = re.compile(r"(?i)mine(?!d)|bomb|torus|layout(?!s)|board|grid|position|cells|rows|schema|width|height")


def plain_position(line: str, options: Options) -> Position | None:
    """The position in `rows` of the usual symbols, or in a matrix with -1 for covered. None for any other line."""
    with suppress(ValueError, RecursionError):
        record = json.loads(line, object_pairs_hook=_without_repeats)
        record = record if isinstance(record, dict) else {"rows": record}
        stated = {key: value for key, value in record.items() if _BEARING.search(key)}
        rows, mines = stated.pop("rows", None) or stated.pop("board", None), stated.pop("mines", None)
        if isinstance(rows, list) and (position := _position(rows, mines, options)):
            sound = {"schema": 1, "width": position.width, "height": position.height}
            if all(type(value) is int and sound.get(key) == value for key, value in stated.items()):
                return position
    return None


def _position(rows: list[object], mines: int | None, options: Options) -> Position | None:
    """Without a covered cell, a zero or a flag might stand for one."""
    if options.symbols:
        return None
    texts = [row for row in rows if isinstance(row, str)]
    if len(texts) == len(rows) and _ROWS.fullmatch(cells := "".join(texts)) and "?" in cells:
        return Position.from_rows(texts, mines, torus=options.torus)
    if not all(isinstance(row, list) and set(map(type, row)) == {int} for row in rows) or not rows:
        return None
    values = np.array(rows)
    if values.min() != -1 or values.max() >= COVERED:
        return None
    codes = np.where(values < 0, COVERED, values).astype(np.uint8)
    return Position(options.grid(codes.shape[1], codes.shape[0]), codes.tobytes(), mines)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len({key.strip().lower() for key, _ in pairs}) < len(pairs):
        raise ValueError("a key is repeated")
    return dict(pairs)
