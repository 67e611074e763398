"""Hexcells levels. The file holds the answer, from which every number is worked out."""

import html
import re
from collections import Counter
from itertools import groupby, product

from cspmine.base.errors import InputError
from cspmine.base.wording import plural
from cspmine.board.board import Level
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.position import FLAG, NUMBERLESS, Position
from cspmine.board.shown import Clue, GroupClue
from cspmine.board.tilings import TILINGS, centre_of
from cspmine.board.variants.clues import BLUE, HEXCELLS, braced, runs
from cspmine.formats.reading import Options, Reading
from cspmine.formats.text import plain_characters, quoted, split_lines

SIGNATURE = re.compile(r"hexcells(?: |&nbsp;)level(?: |&nbsp;)v([0-9]{1,9})", re.IGNORECASE)
SIDE = 33

_TILING = TILINGS["hexcells"]
_PAIR = r"\.\.|[oOxX][.+cn]|[\\/|][+cn]"
_ROW = re.compile(f"(?:{_PAIR})+")
_HEADER_LINES = 4
_LINES = {"|": ((2, 0), "down"), "\\": ((1, 1), "down and right"), "/": ((1, -1), "down and left")}


def read_hexcells(text: str, options: Options) -> Reading:
    rows = _rows(text)
    if len(rows) < len(rows[0]) // 2 == SIDE:
        options.note(
            f"the level has {len(rows)} rows and not {SIDE}; if it was cut short, its numbers are not the game's"
        )
    pairs = {
        (row, mark.start() // 2): mark[0] for row, line in enumerate(rows) for mark in re.finditer(r"[oOxX\\/|].", line)
    }
    mines = {cell: pair[0] in "xX" for cell, pair in pairs.items() if pair[0] not in _LINES}
    if not mines:
        raise InputError("the level has no cell")
    height, width = (1 + max(axis) for axis in zip(*pairs, strict=True))
    grid = Grid(
        width, height, tiling="hexcells", holes=frozenset(product(range(height), range(width))).difference(mines)
    )
    codes, special, ring = bytearray([NUMBERLESS]) * grid.size, {}, _TILING.ring(0, 0)
    for (row, column), mined in mines.items():
        index, style = row * width + column, pairs[row, column][1]
        if mined:
            codes[index] = FLAG
        if style != ".":
            steps = BLUE.cells if mined else ring
            seen = [mines.get((row + down, column + right), False) for down, right in steps]  # type: ignore[union-attr]
            if mined or style != "+":
                special[index] = Clue(str(sum(seen)), BLUE) if mined else Clue(braced(sum(seen), len(runs(seen))))
            else:
                codes[index] = sum(seen)
    lines = tuple(_line(cell, pair, mines, height) for cell, pair in pairs.items() if cell not in mines)
    answer = Position(grid, bytes(codes), sum(mines.values()), (), (HEXCELLS,), special, lines)
    return Reading(board=Level.of(answer, [grid.index(cell) for cell in mines if pairs[cell][0].isupper()]))


def _line(marker: Cell, pair: str, mines: dict[Cell, bool], height: int) -> GroupClue:
    """It crosses holes and other markers, and they break no run."""
    (down, right), way = _LINES[pair[0]]
    cells = tuple(
        cell for far in range(1, height) if (cell := (marker[0] + down * far, marker[1] + right * far)) in mines
    )
    seen = [mines[cell] for cell in cells]
    value = str(sum(seen)) if pair[1] == "+" else braced(sum(seen), sum(mined for mined, _ in groupby(seen)))
    name = f"the line {way} from {cell_name(cells[0] if cells else marker)}"
    return GroupClue(name, cells, value, centre_of(_TILING.outline(*marker)))


def _rows(text: str) -> list[str]:
    """A pasted level may be indented or quoted, and may have lost its empty lines or gained some."""
    lines = [line.lstrip(" \t>").rstrip() for line in split_lines(plain_characters(html.unescape(text)))]
    starts = [number for number, line in enumerate(lines, 1) if SIGNATURE.search(line)]
    if len(starts) != 1:
        raise InputError(
            f"this holds {len(starts)} levels; give one" if starts else "a level begins: Hexcells level v1"
        )
    if (version := SIGNATURE.findall(lines[starts[0] - 1])[0]) != "1":
        raise InputError(f"this is a level of version {version}, and only version 1 is known")
    found = {number: line for number, line in enumerate(lines, 1) if number > starts[0] and _is_like_a_row(line)}
    if not found:
        raise InputError("the level has no rows of cells")
    ((width, _),) = Counter(map(len, reversed(found.values()))).most_common(1)
    for number in range(starts[0] + 1, starts[0] + 1 + _HEADER_LINES):  # a title may be all dots
        if number == min(found) and abs(len(found[number]) - width) > 4 and len(found) > 1:
            del found[number]
    for number in range(min(found), max(found) + 1):
        line = lines[number - 1]
        if line and not _ROW.fullmatch(line):
            place = len(valid[0]) if (valid := _ROW.match(line)) else 0
            raise InputError(f"line {number}, pair {place // 2 + 1}: {quoted(line[place : place + 2])} is no cell")
        if line and len(line) != width:
            raise InputError(f"line {number} has {plural(len(line) // 2, 'pair')}, but other rows have {width // 2}")
    if max(len(found), width // 2) > SIDE:
        raise InputError(f"the level has {len(found)} rows of {width // 2}; the limit is {SIDE} of each")
    return list(found.values())


def _is_like_a_row(line: str) -> bool:
    foreign = len(re.sub(r"[.+cnoOxX\\/|]", "", line))
    return bool(_ROW.fullmatch(line) and line != "on") or (len(line) >= SIDE and 10 * foreign < len(line))
