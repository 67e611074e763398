"""The SVG back end."""

import re
from collections.abc import Iterable
from html import escape

from cspmine.base.budget import Meter
from cspmine.render.pictures.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text

# XML has no way to hold these, not even escaped.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(drawing: Drawing, unit: str = "", meter: Meter | None = None, backdrop: str | None = None) -> str:
    """A standalone SVG document. `unit`, such as `pt`, fixes its size on paper. `backdrop` is a picture's URL."""
    width, height = _number(drawing.width), _number(drawing.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">',
        f"<title>{_text(drawing.title)}</title>",
        _element(Rect(0, 0, drawing.width, drawing.height, "#ffffff")),
        *([f'<image width="{width}" height="{height}" href="{escape(backdrop)}"/>'] if backdrop else []),
        *map(_element, meter.checked(drawing.shapes) if meter else drawing.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height, fill, stroke, stroke_width):
            return f"<rect {_lengths(x=x, y=y, width=width, height=height)} {_paint(fill, stroke, stroke_width)}/>"
        case Circle(x, y, radius, fill, stroke, stroke_width):
            return f"<circle {_lengths(cx=x, cy=y, r=radius)} {_paint(fill, stroke, stroke_width)}/>"
        case Line(points, stroke, stroke_width):
            return f'<polyline points="{_points(points)}" {_paint(None, stroke, stroke_width)}/>'
        case Polygon(points, fill):
            return f'<polygon points="{_points(points)}" {_paint(fill)}/>'
        case Text(x, y, text, size, fill, anchor, bold):
            style = f'font-size="{_number(size)}" text-anchor="{anchor}"' + (' font-weight="bold"' if bold else "")
            return f"<text {_lengths(x=x, y=y)} {style} {_paint(fill)}>{_text(text)}</text>"


def _paint(fill: str | None, stroke: str | None = None, stroke_width: float = 1) -> str:
    outline = f' stroke="{stroke}" stroke-width="{_number(stroke_width)}"' if stroke else ""
    return f'fill="{fill or "none"}"{outline}'


def _lengths(**lengths: float) -> str:
    return " ".join(f'{name}="{_number(value)}"' for name, value in lengths.items())


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _text(text: str) -> str:
    return escape(_FORBIDDEN.sub("\ufffd", text), quote=False)
