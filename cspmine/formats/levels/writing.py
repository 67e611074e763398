"""A plain board as a level of Tametsi or Hexcells, with its opening uncovered."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.board.tilings import centre_of
from cspmine.formats.levels.hexcells import SIDE

_TITLE = "Dealt by cspmine"
_CELL = 10  # in Tametsi's lengths


def write_tametsi(board: Board) -> str:
    first, answer = _plain(board, "tametsi")
    root = _add(Element("PUZZLE"), ID="cspmine")
    _add(SubElement(root, "META"), TILE_TEXT="CSP", UNLOCKED_BY_AMOUNT="false", UNLOCK_AMOUNT="0")
    graph = SubElement(_add(root, TITLE=_TITLE), "GRAPH")
    for index in board.grid.indices:
        outline = board.grid.outline(index)
        x, y = centre_of(outline)
        edges = ",".join(map(str, board.grid.adjacency[index]))
        node = _add(SubElement(graph, "NODE"), ID=str(index), EDGES=edges, POS=_point(x, y))
        _add(SubElement(node, "POLY"), POINTS=",".join(_point(across - x, down - y) for across, down in outline))
        flags = {
            "HAS_MINE": answer.codes[index] == FLAG,
            "REVEALED": first.codes[index] != COVERED,
            "SECRET": answer.token(index) == "S",
        }
        _add(node, **{name: "true" for name in flags if flags[name]})
    indent(
        _add(
            root,
            HINT_LIST="",
            COLUMN_HINT_LIST="",
            TEXT="",
            TEXT_POS="0,0",
            CORNER_FLAG=str(not board.grid.graph).lower(),
        )
    )
    return tostring(root, "unicode") + "\n"


def write_hexcells(board: Board) -> str:
    """Hexcells has columns where we have rows, so the board is mirrored about its diagonal."""
    (first, answer), grid = _plain(board, "hexcells"), board.grid
    if grid.tiling != "hex" or grid.torus:
        raise InputError("the hexcells format holds hexagons whose edges do not wrap: give --tiling hex")
    if 2 * grid.width > SIDE or grid.height > SIDE:
        raise InputError(f"Hexcells has room for {SIDE // 2}x{SIDE} cells, and not for {grid.width}x{grid.height}")
    rows = [[".."] * SIDE for _ in range(SIDE)]
    top, left = (SIDE - 2 * grid.width) // 4 * 2, (SIDE - grid.height) // 4 * 2
    for row, column in grid.cells:
        pair = {"F": "x.", "S": "o."}.get(answer[row, column], "o+")
        rows[top + 2 * column + row % 2][left + row] = pair if first[row, column] == "?" else pair.upper()
    return "\n".join(["Hexcells level v1", _TITLE, "cspmine", "", "", *map("".join, rows), ""])


def _plain(board: Board, to: str) -> tuple[Position, Position]:
    first, answer = board.opening(), board.uncovered()
    if answer.rules or answer.groups or any(rule for _, rule in answer.special.values()):
        raise InputError(f"the {to} format is written for boards with no rules of their own: use json")
    return first, answer


def _add(element: Element, **children: str) -> Element:
    for tag, text in children.items():
        SubElement(element, tag).text = text
    return element


def _point(x: float, y: float) -> str:
    return f"{round(_CELL * x, 2)},{round(_CELL * y, 2)}"
