"""The PDF back end."""

import io
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from cspmine.base.budget import Meter
from cspmine.render.pictures.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text

_SYSTEM_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf", "Arial.ttf")
_VIEWER_FONTS = {"gb2312": "STSong-Light", "shift_jis": "HeiseiKakuGo-W5", "euc_kr": "HYGothic-Medium"}
_SHARE_LEFT_OF_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


def to_pdf(pages: Iterable[Drawing], title: str, meter: Meter) -> bytes:
    """A document with a page for each drawing, whose lengths are points. It holds no date, so it is reproducible."""
    output = io.BytesIO()
    font = _own_font(False).fontName  # or Helvetica, which is not embedded, would be listed. The stub takes a number
    canvas = Canvas(output, invariant=True, pageCompression=True, initialFontName=font)  # type: ignore[arg-type]
    canvas.setTitle(title.encode(errors="backslashreplace").decode())
    canvas.setCreator("cspmine")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        for shape in meter.checked(page.shapes):
            _draw(canvas, shape, page.height)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw(canvas: Canvas, shape: Shape, top: float) -> None:
    """PDF's y points up, so every y is taken from `top`."""
    match shape:
        case Rect(x, y, width, height, fill, stroke, stroke_width):
            canvas.rect(x, top - y - height, width, height, *_paint(canvas, fill, stroke, stroke_width))
        case Circle(x, y, radius, fill, stroke, stroke_width):
            canvas.circle(x, top - y, radius, *_paint(canvas, fill, stroke, stroke_width))
        case Line(points, stroke, stroke_width):
            _draw_path(canvas, points, top, _paint(canvas, None, stroke, stroke_width))
        case Polygon(points, fill):
            _draw_path(canvas, points, top, _paint(canvas, fill))
        case Text():
            _draw_text(canvas, shape, top)


def _paint(canvas: Canvas, fill: str | None, stroke: str | None = None, stroke_width: float = 1) -> tuple[int, int]:
    """Set the colours, and return whether to stroke and whether to fill."""
    if fill:
        canvas.setFillColor(fill)
    if stroke:
        canvas.setStrokeColor(stroke)
        canvas.setLineWidth(stroke_width)
    return int(bool(stroke)), int(bool(fill))


def _draw_path(canvas: Canvas, points: tuple[Point, ...], top: float, paint: tuple[int, int]) -> None:
    path = canvas.beginPath()
    path.moveTo(points[0][0], top - points[0][1])
    for x, y in points[1:]:
        path.lineTo(x, top - y)
    canvas.drawPath(path, *paint)


def _draw_text(canvas: Canvas, text: Text, top: float) -> None:
    runs = _runs(text.text, text.bold)
    widths = [pdfmetrics.stringWidth(run, font, text.size) for font, run in runs]
    x = text.x - sum(widths) * _SHARE_LEFT_OF_ANCHOR[text.anchor]
    canvas.setFillColor(text.fill)
    for (font, run), width in zip(runs, widths, strict=True):
        canvas.setFont(font, text.size)
        canvas.drawString(x, top - text.y, run)
        x += width


@lru_cache(maxsize=64)
def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Stretches of text, each with its font. A seed must be legible, so what no font can draw is spelled out."""
    return [
        (font or _own_font(bold).fontName, "".join(chars) if font else "".join(chars).encode("unicode_escape").decode())
        for font, chars in groupby(text, lambda char: _font(char, bold))
    ]


@cache
def _font(char: str, bold: bool) -> str | None:
    if not char.isprintable() or unicodedata.bidirectional(char) in ("R", "AL") or ord(char) > 0xFFFF:
        return None  # ReportLab would drop or garble it
    for font in chain([_own_font(bold)], () if char.isascii() else _system_fonts()):
        if ord(char) in font.face.charToGlyph:
            return font.fontName
    for encoding, name in _VIEWER_FONTS.items():
        if _encodes(char, encoding):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


@cache
def _own_font(bold: bool) -> TTFont:
    """Bitstream Vera comes with ReportLab, and is embedded, so a page prints the same everywhere."""
    font = TTFont("cspmine-bold", "VeraBd.ttf") if bold else TTFont("cspmine", "Vera.ttf")
    pdfmetrics.registerFont(font)
    return font


@cache
def _system_fonts() -> list[TTFont]:
    fonts = []
    for file in _SYSTEM_FONTS:
        with suppress(TTFError, OSError):
            fonts.append(TTFont(f"cspmine-{file}", file))
            pdfmetrics.registerFont(fonts[-1])
    return fonts


def _encodes(char: str, encoding: str) -> bool:
    return bool(char.encode(encoding, "ignore"))
