"""How each kind of cell looks. No meaning rests on hue: each has its own mark, and chances differ in lightness."""

from collections.abc import Iterator

from cspmine.base.percent import cell_percent
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG
from cspmine.reasoning.wording.passages import GROUP_LETTERS
from cspmine.render.pictures import glyphs
from cspmine.render.pictures.drawing import Circle, Line, Polygon, Rect, Shape, Text
from cspmine.render.pictures.glyphs import INK, Square
from cspmine.render.pictures.scenes import Panel

WHITE = "#ffffff"
COVERED_GREY = "#c9ced6"
SAFE_BLUE = "#0b63b6"
CONFLICT_RED = "#b3121b"
_SHADE = "#f7c9b8"
_GROUP_SHADES = ("#ffe08a", "#d5b8f2", "#a9e3c4", "#ffbfa3", "#aed6f7")
_HEAT = ((255, 250, 214), (254, 204, 112), (240, 132, 66), (178, 52, 74), (88, 20, 82))  # ever darker
_WHITE_TEXT_FROM = 0.62  # the chance at which white reads better than ink


def heat(chance: float) -> str:
    place = chance * (len(_HEAT) - 1)
    stop = min(int(place), len(_HEAT) - 2)
    mixed = (round(low + (high - low) * (place - stop)) for low, high in zip(_HEAT[stop], _HEAT[stop + 1], strict=True))
    return "#" + bytes(mixed).hex()


def tile(square: Square, fill: str) -> Shape:
    return Polygon(square.outline, fill) if square.outline else Rect(square.x, square.y, square.side, square.side, fill)


def safe_tile(square: Square) -> list[Shape]:
    return [tile(square, SAFE_BLUE), *glyphs.tick(square, WHITE)]


def mined_tile(square: Square) -> list[Shape]:
    return [tile(square, INK), *glyphs.mine(square, WHITE)]


def placed_tile(square: Square) -> list[Shape]:
    return [tile(square, COVERED_GREY), *glyphs.mine(square)]


def known_safe_tile(square: Square) -> list[Shape]:
    return [tile(square, COVERED_GREY), *glyphs.tick(square, "#5b616b")]


def group_tile(square: Square, letters: str = GROUP_LETTERS[0]) -> list[Shape]:
    shade = _GROUP_SHADES[GROUP_LETTERS.index(letters[0])]
    return [tile(square, shade), *glyphs.caption(square, letters, min(0.5, 0.9 / len(letters)), bold=True)]


def undecided_tile(square: Square) -> list[Shape]:
    return [tile(square, COVERED_GREY), *glyphs.caption(square, "?", 0.55)]


def shaded_tile(square: Square) -> list[Shape]:
    hatches = (((0, 0.5), (0.5, 0)), ((0, 1), (1, 0)), ((0.5, 1), (1, 0.5)))
    lines = (Line((square.at(*start), square.at(*end)), "#d98b73", square.side * 0.04) for start, end in hatches)
    return [tile(square, _SHADE), *lines]


def culprit_frame(square: Square) -> list[Shape]:
    return _frame(square, CONFLICT_RED, 0.12)


def reason_frame(square: Square) -> list[Shape]:
    return _frame(square, SAFE_BLUE, 0.07)


def rule_frame(square: Square) -> list[Shape]:
    return _frame(square, "#8a3ffc", 0.13)


def asked_frame(square: Square) -> list[Shape]:
    return _frame(square, "#f0a400", 0.12)


def clicked_frame(square: Square) -> list[Shape]:
    """It must show on every colour of chance, and on a mine."""
    return [*_frame(square, WHITE, 0.11), *_frame(square, "#e5189a", 0.08)]


def advised_ring(square: Square) -> list[Shape]:
    """Round, so that it differs from the frames by more than its hue."""
    return [Circle(*square.at(0.5, 0.5), square.side * 0.5, None, "#12a150", square.side * 0.11)]


def lifted_flag(square: Square) -> list[Shape]:
    corner = Square(*square.at(0.62, 0.02), square.side * 0.36)
    return [tile(corner, WHITE), *glyphs.flag(corner)]


def _frame(square: Square, colour: str, share: float) -> list[Shape]:
    if square.outline:
        x, y = square.at(0.5, 0.5)
        inset = [(x + (across - x) * (1 - share), y + (down - y) * (1 - share)) for across, down in square.outline]
        return [Line((*inset, *inset[:2]), colour, square.side * share)]
    inner = square.side * (1 - share)
    return [Rect(*square.at(share / 2, share / 2), inner, inner, None, colour, square.side * share)]


def cell_shapes(panel: Panel, cell: Cell, code: int, square: Square) -> Iterator[Shape]:
    yield from _face(panel, cell, code, square)
    if cell in panel.ruled:
        yield from rule_frame(square)
    if cell in panel.culprits:
        yield from culprit_frame(square)
    if cell in panel.reasons or cell in panel.differing:
        yield from reason_frame(square)
    if cell in panel.asked:
        yield from asked_frame(square)
    if cell in panel.clicked:
        yield from clicked_frame(square)
    if cell in panel.advised:
        yield from advised_ring(square)
    if cell in panel.lifted_flags:
        yield from lifted_flag(square)
    is_settled = cell in panel.safe or cell in panel.mined
    if badge := str(panel.step_numbers.get(cell, "")) or panel.letters.get(cell, "") * is_settled:
        size = square.side * 0.3
        yield Rect(square.x, square.y, size * (0.3 + 0.58 * len(badge)), size * 1.1, WHITE)
        yield Text(square.x + size * 0.15, square.y + size * 0.92, badge, size, INK)


def special_clue(panel: Panel, index: int, square: Square) -> list[Shape]:
    """On a cell that is not open, it shares the room with the cell's own mark."""
    position = panel.position
    if index not in position.special:
        return []
    draw = corner_clue if position.codes[index] in (COVERED, FLAG) else glyphs.token
    return draw(square, str(position.special[index]))


def corner_clue(square: Square, text: str) -> list[Shape]:
    room = Square(*square.at(0.375, 0.375), square.side * 0.7)
    return [Circle(*room.at(0.5, 0.5), square.side * 0.275, WHITE), *glyphs.token(room, text)]


def _face(panel: Panel, cell: Cell, code: int, square: Square) -> list[Shape]:
    if code < COVERED:
        return glyphs.clue(square, code)
    if code not in (COVERED, FLAG):
        return []
    plain: list[Shape] = shaded_tile(square) if cell in panel.shaded else [tile(square, COVERED_GREY)]
    if code == FLAG:
        return plain + glyphs.flag(square)
    for cells, draw in (
        (panel.safe, safe_tile),
        (panel.mined, mined_tile),
        (panel.undecided, undecided_tile),
        (panel.placed, placed_tile),
    ):
        if cell in cells:
            return draw(square)
    if cell in panel.letters:
        return group_tile(square, panel.letters[cell])
    if cell in panel.known:
        return placed_tile(square) if panel.known[cell] else known_safe_tile(square)
    if panel.chances is None:
        return plain
    chance = panel.chances[cell]
    text = cell_percent(chance, panel.chances.is_estimated(cell)) + "%"  # a bare digit would pass for a clue
    colour = WHITE if chance >= _WHITE_TEXT_FROM else INK
    share = min(0.37, 1.3 / len(text))
    return [tile(square, heat(float(chance))), *glyphs.caption(square, text, share, colour)]
