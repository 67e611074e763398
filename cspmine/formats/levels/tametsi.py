"""Tametsi's `.puz` files: any graph, with counts for lines and colours. The file holds the answer."""

import math
import re
from collections.abc import Sequence
from itertools import product
from statistics import median
from xml.etree.ElementTree import Element, ParseError, fromstring

from cspmine.base.errors import InputError
from cspmine.board.board import Level
from cspmine.board.grid import MAX_SIDE, Cell, Graph, Grid, cell_name
from cspmine.board.position import COVERED, FLAG, NUMBERLESS, Position
from cspmine.board.shown import Clue, GroupClue
from cspmine.board.tilings import Point
from cspmine.formats.reading import Options, Reading
from cspmine.formats.text import quoted

SIGNATURE = re.compile(r"<PUZZLE[\s>]")

_MOST_PLACES_A_CELL = 4  # with more holes than this, rows and columns would not help to find a cell
_FARTHEST = 1e9


def read_tametsi(text: str, options: Options) -> Reading:
    root = _root(text)
    nodes = {_text(node, "ID"): node for node in root.iterfind("GRAPH/NODE")}
    if not nodes or len(nodes) != len(root.findall("GRAPH/NODE")):
        raise InputError("two nodes have the same ID" if nodes else "the puzzle has no NODE under GRAPH")
    if len(nodes) > MAX_SIDE**2:
        raise InputError(f"the puzzle has {len(nodes):,} nodes; the limit is {MAX_SIDE**2:,}")
    centres = [_points(node, "POS", 1)[0] for node in nodes.values()]
    shapes = [_points(node, "POLY/POINTS", 3) for node in nodes.values()]
    unit = median([2 * _inner_radius(shape) for shape in shapes]) or 1
    places = _places(centres)
    height, width = (1 + max(axis) for axis in zip(*places, strict=True))
    index = {name: row * width + column for name, (row, column) in zip(nodes, places, strict=True)}
    mines = {index[name] for name, node in nodes.items() if _is_set(node, "HAS_MINE")}

    def indices(element: Element, tag: str) -> list[int]:
        try:
            return sorted({index[name] for name in _text(element, tag).replace(",", " ").split()})
        except KeyError as error:
            raise InputError(f"{_name(element)}: {tag} has {quoted(error.args[0])}, which is no node") from None

    adjacency, outlines = [tuple[int, ...]()] * (width * height), [tuple[Point, ...]()] * (width * height)
    codes, special = bytearray([NUMBERLESS]) * (width * height), {}
    for at, node, (x, y), shape in zip(index.values(), nodes.values(), centres, shapes, strict=True):
        adjacency[at] = tuple([near for near in indices(node, "EDGES") if near != at])
        outlines[at] = tuple([((x + across) / unit, (y + down) / unit) for across, down in shape])
        if at in mines:
            codes[at] = FLAG
        elif not _is_set(node, "SECRET"):
            if (count := len(mines.intersection(adjacency[at]))) < COVERED:
                codes[at] = count
            else:
                special[at] = Clue(str(count))
    holes = frozenset(product(range(height), range(width))).difference(places)
    grid, groups = Grid(width, height, holes=holes, graph=Graph(tuple(adjacency), tuple(outlines))), []
    for hint in (*root.iter("HINT"), *root.iter("COLUMN_HINT")):
        if members := indices(hint, "IDS"):
            cells, is_placed = tuple(map(grid.cell, members)), hint.tag != "HINT" and hint.findtext("TEXT_LOCATION")
            x, y = _points(hint, "TEXT_LOCATION", 1)[0] if is_placed else (0, 0)
            count = len(mines.intersection(members))
            groups.append(
                GroupClue(
                    _group_name(hint, cells, grid), cells, str(count), (x / unit, y / unit) if is_placed else None
                )
            )
    answer = Position(grid, bytes(codes), len(mines), special=special, groups=tuple(groups))
    return Reading(board=Level.of(answer, [index[name] for name, node in nodes.items() if _is_set(node, "REVEALED")]))


def _root(text: str) -> Element:
    start, end = SIGNATURE.search(text), text.rfind("</PUZZLE>")
    if start is None or end < start.start():
        raise InputError("the puzzle is cut short: it must run from <PUZZLE> to </PUZZLE>")
    try:  # what comes before is left out, and with it any entity that could blow up
        return fromstring("\n" * text.count("\n", 0, start.start()) + text[start.start() : end] + "</PUZZLE>")
    except (ParseError, UnicodeError) as error:
        raise InputError(f"the puzzle's XML is damaged: {error}") from None


def _name(element: Element) -> str:
    return f"node {quoted(element.findtext('ID'))}" if element.findtext("ID") else f"a {element.tag}"


def _text(element: Element, tag: str) -> str:
    text = element.findtext(tag)
    if text is None:
        raise InputError(f"{_name(element)} has no {tag}")
    return text.strip()


def _is_set(node: Element, tag: str) -> bool:
    word = node.findtext(tag, "false").strip().lower()
    if word not in ("true", "false"):
        raise InputError(f"{_name(node)}: {tag} must be true or false, not {quoted(word)}")
    return word == "true"


def _points(element: Element, tag: str, least: int) -> list[Point]:
    text = _text(element, tag)
    try:
        numbers = list(map(float, text.replace(",", " ").split()))
    except ValueError:
        numbers = []
    if len(numbers) % 2 or len(numbers) < 2 * least or not sum(map(abs, numbers)) < _FARTHEST:
        raise InputError(f"{_name(element)}: {tag} must be pairs of numbers, not {quoted(text)}")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _inner_radius(shape: Sequence[Point]) -> float:
    sides = list(zip(shape, [*shape[1:], shape[0]], strict=True))
    around = sum([math.dist(*side) for side in sides])
    return abs(sum([ax * by - ay * bx for (ax, ay), (bx, by) in sides])) / around if around > 1 / _FARTHEST else 0


def _places(centres: Sequence[Point]) -> list[Cell]:
    """A row and a column for each cell to go by: those of its centre, or else its place in reading order."""
    spots = [(round(y, 1), round(x, 1)) for x, y in centres]
    rows, columns = ({at: n for n, at in enumerate(sorted(set(axis)))} for axis in zip(*spots, strict=True))
    is_regular = (
        max(len(rows), len(columns)) <= MAX_SIDE and len(rows) * len(columns) <= _MOST_PLACES_A_CELL * len(spots) + 100
    )
    if is_regular and len(set(spots)) == len(spots):
        return [(rows[y], columns[x]) for y, x in spots]
    width, order = math.isqrt(len(spots) - 1) + 1, sorted(range(len(spots)), key=spots.__getitem__)
    bands = [sorted(order[at : at + width], key=lambda each: spots[each][1]) for at in range(0, len(order), width)]
    places = {each: (row, column) for row, band in enumerate(bands) for column, each in enumerate(band)}
    return [places[each] for each in range(len(spots))]


def _group_name(hint: Element, cells: Sequence[Cell], grid: Grid) -> str:
    if hint.tag == "HINT":
        colour = hint.findtext("COLOR", "").strip().lower().replace("_", " ")
        return f"the {colour} cells" if re.fullmatch("[a-z ]{1,20}", colour) else f"the colour of {cell_name(cells[0])}"
    for axis, (noun, length) in enumerate([("row", grid.width), ("column", grid.height)]):
        if len(cells) == length and len({cell[axis] for cell in cells}) == 1:
            return f"{noun} {cells[0][axis] + 1}"
    return f"the line from {cell_name(cells[0])} to {cell_name(cells[-1])}"
