"""An answer drawn over the picture that its position was read from."""

import base64
import io
import math
from collections.abc import Iterator

from cspmine.base.budget import Meter
from cspmine.base.errors import InputError
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, NUMBERLESS
from cspmine.formats.screenshots.decoding import decode_picture
from cspmine.formats.screenshots.screenshot import Screenshot
from cspmine.render.pictures import tiles
from cspmine.render.pictures.drawing import Drawing, Rect, Shape
from cspmine.render.pictures.glyphs import Square
from cspmine.render.pictures.png import draw_over
from cspmine.render.pictures.scenes import Panel, Scene
from cspmine.render.pictures.svg import to_svg

_LEGIBLE_SIDE = 24  # pixels. A picture with smaller cells is enlarged, so that a chance can be read in one.
_MOST_PIXELS = 20_000_000
_MARK = 0.86  # of a cell, so that the player's own board shows around each mark
_DOUBT_PINK = "#e0189b"


def answer_over(screenshot: Screenshot, scene: Scene, as_svg: bool, meter: Meter) -> str | bytes:
    picture, panel = decode_picture(screenshot.content), scene.panels[0]
    if (panel.position.width, panel.position.height) != (screenshot.position.width, screenshot.position.height):
        raise InputError("the screenshot shows a board of another size")
    left, top, right, bottom = screenshot.box
    width, height = (right - left) / panel.position.width, (bottom - top) / panel.position.height
    room = int(math.sqrt(_MOST_PIXELS / (picture.width * picture.height)))
    zoom = max(1, min(math.ceil(_LEGIBLE_SIDE / min(width, height)), room))
    side = zoom * min(width, height) * _MARK
    shapes: list[Shape] = []
    for index in range(panel.position.grid.size):
        row, column = cell = panel.position.grid.cell(index)
        x, y = zoom * (left + (column + 0.5) * width), zoom * (top + (row + 0.5) * height)
        shapes += _marks(panel, cell, Square(x - side / 2, y - side / 2, side), cell in screenshot.doubtful)
    title = " ".join([f"Minesweeper screenshot, {scene.title}.", *scene.paragraphs[:1]])
    drawing = Drawing(zoom * picture.width, zoom * picture.height, tuple(shapes), title)
    if not as_svg:
        return draw_over(picture, drawing, meter)
    stream = io.BytesIO()
    picture.save(stream, "PNG")
    return to_svg(
        drawing, meter=meter, backdrop=f"data:image/png;base64,{base64.b64encode(stream.getvalue()).decode()}"
    )


def _marks(panel: Panel, cell: Cell, square: Square, doubtful: bool) -> Iterator[Shape]:
    """Cells far from every clue all have one chance, which would only hide the picture."""
    position = panel.position
    index = position.grid.index(cell)
    at_clue = any(position.codes[near] < COVERED for near in position.grid.adjacency[index])
    marked = any(cell in cells for cells in (panel.safe, panel.mined, panel.undecided, panel.placed))
    has_answer = position.codes[index] == COVERED and (marked or (at_clue and panel.chances is not None))
    # A cell with no number has no face, which leaves just its frames and its step number.
    yield from tiles.cell_shapes(panel, cell, COVERED if has_answer else NUMBERLESS, square)
    if doubtful:
        yield Rect(square.x, square.y, square.side, square.side, None, _DOUBT_PINK, square.side * 0.12)
