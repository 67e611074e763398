"""Laying a scene out as a drawing: title, boards with their labels, key and text."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence

from cspmine.base.budget import UNTIMED, Meter
from cspmine.render.pictures import tiles
from cspmine.render.pictures.drawing import Drawing, Rect, Shape, Text
from cspmine.render.pictures.glyphs import INK, Square, flag
from cspmine.render.pictures.plans import Plan
from cspmine.render.pictures.scenes import Panel, Scene
from cspmine.render.titles import game_words

_MARGIN = 14
_LABELS = 22  # the room for row and column numbers
_TEXT = 13
_LEADING = 18
_LETTER = 0.53 * _TEXT  # a safe mean width, since the viewer chooses the font
_LEAST_WIDTH = 400
_WIDEST_TEXT = 900
_KEY_TILE = 20
_SCALE_STEPS, _SCALE_WIDTH = 50, 150
_LABEL_GREY = "#5b616b"
_RULE_GREY = "#9aa1ab"


def compose(scene: Scene, meter: Meter | None = None) -> Drawing:
    meter = meter or Meter(UNTIMED)
    plans = [Plan(panel.position, panel.window) for panel in scene.panels]
    side = 32 if max(max(plan.width, plan.height) for plan in plans) <= 60 else 22
    width = max(_LABELS + math.ceil(side * max(plan.width for plan in plans)), _LEAST_WIDTH)
    shapes: list[Shape] = [Text(_MARGIN, _MARGIN + _TEXT, scene.title, _TEXT + 2, INK, bold=True)]
    y = _MARGIN + _LEADING + 6
    for panel, plan in zip(scene.panels, plans, strict=True):
        y = _add_text(shapes, panel.heading, y, width)
        shapes.extend(meter.checked(_board(panel, plan, Square(_MARGIN + _LABELS, y + _LEADING, side))))
        y += _LEADING + math.ceil(side * plan.height) + 10
    y = _add_key(shapes, scene.panels, y, width)
    for paragraph in (*scene.paragraphs, *filter(None, [game_words(scene.panels[0].position, with_groups=True)])):
        y = _add_text(shapes, paragraph, y, width) + 4
    summary = " ".join([f"Minesweeper position, {scene.title}.", *scene.paragraphs[:1]])
    return Drawing(width + 2 * _MARGIN, y + _MARGIN - 6, tuple(shapes), summary)


def _add_text(shapes: list[Shape], text: str, top: int, width: int) -> int:
    """Add a wrapped paragraph, and return the y below it."""
    lines = textwrap.wrap(text, int(min(width, _WIDEST_TEXT) / _LETTER))
    shapes.extend(Text(_MARGIN, top + _TEXT + number * _LEADING, line, _TEXT, INK) for number, line in enumerate(lines))
    return top + len(lines) * _LEADING


def _board(panel: Panel, plan: Plan, first: Square) -> Iterator[Shape]:
    position = panel.position
    for index, square in plan.cells(first):
        yield from tiles.cell_shapes(panel, position.grid.cell(index), position.codes[index], square)
        yield from tiles.special_clue(panel, index, square)
    yield from plan.lines(first, _RULE_GREY)
    yield from plan.labels(first, 10, _LABEL_GREY)


def _add_key(shapes: list[Shape], panels: Sequence[Panel], top: int, width: int) -> int:
    """Add an entry for each mark in use, and return the y below them."""
    panel = panels[0]
    earlier = set(panels[-1].known.values())
    entries: list[tuple[object, Callable[[Square], list[Shape]], str]] = [
        (panel.safe, tiles.safe_tile, "safe"),
        (panel.mined, tiles.mined_tile, "mine"),
        (False in earlier, tiles.known_safe_tile, "safe by an earlier step"),
        (True in earlier, tiles.placed_tile, "a mine by an earlier step"),
        (any(each.letters for each in panels), tiles.group_tile, "a group of covered cells"),
        (panel.undecided, tiles.undecided_tile, "undecided"),
        (panel.placed, tiles.placed_tile, "a mine in this layout"),
        (panel.culprits, tiles.culprit_frame, "cannot all hold"),
        (panel.shaded, tiles.shaded_tile, "their neighbours"),
        (any(each.ruled for each in panels), tiles.rule_frame, "in a line or a rule used"),
        (panel.reasons, tiles.reason_frame, "clue used"),
        (panel.asked, tiles.asked_frame, "the cell in question"),
        (panel.differing, tiles.reason_frame, "differs too"),
        (panel.clicked, tiles.clicked_frame, "opened by this move"),
        (panel.advised, tiles.advised_ring, "the better move"),
        (panel.lifted_flags, flag, "your flag, not trusted"),
    ]
    x, y = 0.0, top

    def place(length: float) -> Square:
        nonlocal x, y
        if x and x + length > width:
            x, y = 0, y + _KEY_TILE + 8
        x += length + 14
        return Square(_MARGIN + x - length - 14, y, _KEY_TILE)

    for is_used, draw, name in entries:
        if is_used:
            square = place(_KEY_TILE + 6 + _LETTER * len(name))
            shapes.extend([*draw(square), Text(square.x + _KEY_TILE + 6, square.y + 15, name, _TEXT, INK)])
    if panel.chances is not None:
        shapes.extend(_scale(place(_SCALE_WIDTH + 190)))
    return y + _KEY_TILE + 8 if x else top


def _scale(square: Square) -> Iterator[Shape]:
    left, baseline, step = square.x + 154, square.y + 15, _SCALE_WIDTH / _SCALE_STEPS
    yield Text(left - 6, baseline, "chance of a mine:  0%", _TEXT, INK, "end")
    for index in range(_SCALE_STEPS):
        # Each band runs to the end, under the next, so that no seam shows.
        colour = tiles.heat((index + 0.5) / _SCALE_STEPS)
        yield Rect(left + index * step, square.y + 3, _SCALE_WIDTH - index * step, square.side - 6, colour)
    yield Text(left + _SCALE_WIDTH + 6, baseline, "100%", _TEXT, INK)
