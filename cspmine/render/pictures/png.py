"""The PNG back end."""

import io
import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from cspmine.base.budget import Meter
from cspmine.render.pictures.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text

_MOST_PIXELS = 36_000_000  # about 150 MB while drawing
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_png(drawing: Drawing, meter: Meter) -> bytes:
    """Two pixels to the unit, or one where that would be huge."""
    room = math.sqrt(_MOST_PIXELS / (drawing.width * drawing.height))
    # Pillow leaves the edges of shapes jagged, so they are drawn at twice the size where there is room.
    scale, shrink = (4, 2) if room >= 4 else (2, 1) if room >= 2 else (1, 1)
    image = Image.new("RGB", (math.ceil(drawing.width) * scale, math.ceil(drawing.height) * scale), "white")
    return _finished(image, drawing, scale, shrink, meter)


def draw_over(picture: Image.Image, drawing: Drawing, meter: Meter) -> bytes:
    """One pixel to the unit, on a picture that is stretched to the drawing's size."""
    scale = 2 if 4 * drawing.width * drawing.height <= _MOST_PIXELS else 1
    image = picture.resize((round(scale * drawing.width), round(scale * drawing.height)), Image.Resampling.NEAREST)
    return _finished(image, drawing, scale, scale, meter)


def _finished(image: Image.Image, drawing: Drawing, scale: int, shrink: int, meter: Meter) -> bytes:
    pen = ImageDraw.Draw(image)
    for shape in meter.checked(drawing.shapes):
        _draw(pen, shape, scale)
    description = PngInfo()
    description.add_text("Title", drawing.title)
    stream = io.BytesIO()
    (image.reduce(shrink) if shrink > 1 else image).save(stream, "PNG", pnginfo=description)
    return stream.getvalue()


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    def pixels(length: float) -> int:
        return max(round(length * scale), 1)

    def scaled(points: Iterable[Point]) -> list[Point]:
        return [(x * scale, y * scale) for x, y in points]

    def box(x: float, y: float, width: float, height: float, stroke_width: float) -> tuple[int, int, int, int]:
        """Pillow strokes inside the box and includes its last pixel, where SVG strokes astride the edge."""
        left, top = round((x - stroke_width / 2) * scale), round((y - stroke_width / 2) * scale)
        return left, top, left + pixels(width + stroke_width) - 1, top + pixels(height + stroke_width) - 1

    match shape:
        case Rect(x, y, width, height, fill, stroke, stroke_width):
            pen.rectangle(box(x, y, width, height, stroke_width if stroke else 0), fill, stroke, pixels(stroke_width))
        case Circle(x, y, radius, fill, stroke, stroke_width):
            bounds = box(x - radius, y - radius, 2 * radius, 2 * radius, stroke_width if stroke else 0)
            pen.ellipse(bounds, fill, stroke, pixels(stroke_width))
        case Line(points, stroke, stroke_width):
            pen.line(scaled(points), stroke, pixels(stroke_width), joint="curve")
        case Polygon(points, fill):
            pen.polygon(scaled(points), fill)
        case Text(x, y, text, size, fill, anchor, bold):
            stencil, left, top = _stencil(text, size * scale, _ANCHORS[anchor], bold)
            pen.bitmap((round(x * scale) + left, round(y * scale) + top), stencil, fill)


@lru_cache(maxsize=256)
def _stencil(text: str, size: float, anchor: str, bold: bool) -> tuple[Image.Image, int, int]:
    """The text's ink and its offset from the anchor. Cached, since a board repeats a few texts many times."""
    font = ImageFont.load_default(size)  # Pillow's own, so the picture is the same on every machine
    weight = round(size / 36) if bold else 0
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor, stroke_width=weight))
    stencil = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, font, anchor, stroke_width=weight)
    return stencil, left, top
