"""Screenshots for the tests, drawn in invented skins."""

import random
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

import cspmine
from bench.drawn.skins import Skin
from bench.drawn.windows import Shot, played, saved, window


@dataclass(frozen=True)
class Sample:
    rows: list[str]
    layout: frozenset
    shot: Shot

    @property
    def content(self):
        return self.shot.saved(compress_level=1)

    def corner(self, row, column):
        """The pixel at the top left of a cell. Fractions of a cell are allowed."""
        left, top, right, bottom = self.shot.box
        x, y = left + column * (right - left) / len(self.rows[0]), top + row * (bottom - top) / len(self.rows)
        return round(x), round(y)

    def part(self, top, left, bottom, right):
        return saved(self.shot.picture.crop((*self.corner(top, left), *self.corner(bottom, right))))


def plain_skin(seed, style):
    """A skin whose digits are of a common size and kind."""
    skin = Skin(random.Random(f"{seed} {style}"), style=style)
    skin.pen, skin.height, skin.stretch = "typed", 0.6, 1
    return skin


@cache
def game(seed=0, size=(12, 10, 22)):
    return played(random.Random(seed), *size)


def sample(seed=0, style="bevelled", size=(12, 10, 22), changes=None, **settings):
    rows, layout = game(seed, size)
    drawn = [list(row) for row in rows]
    for (row, column), symbol in (changes or {}).items():
        drawn[row][column] = symbol
    shot = window(random.Random(seed), plain_skin(seed, style), list(map("".join, drawn)), size[2], **settings)
    return Sample(rows, layout, shot)


def cells_showing(rows, symbols):
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol in symbols]


def blotted(drawn, cells):
    picture = drawn.shot.picture.copy()
    for row, column in cells:
        box = (*drawn.corner(row + 0.1, column + 0.1), *drawn.corner(row + 0.9, column + 0.9))
        noise = random.Random(0).randbytes(3 * 25)
        picture.paste(Image.frombytes("RGB", (5, 5), noise).resize((box[2] - box[0], box[3] - box[1])), box)
    return saved(picture)


def framed(drawn):
    picture = drawn.shot.picture.copy()
    box = *drawn.corner(-0.4, -0.4), *drawn.corner(len(drawn.rows) + 0.4, len(drawn.rows[0]) + 0.4)
    ImageDraw.Draw(picture).rectangle(box, outline="teal", width=3)
    return saved(picture)


def refusal(content, **settings):
    try:
        read = cspmine.read_screenshot(content, **settings)
    except cspmine.InputError as error:
        return str(error)
    raise AssertionError(f"read as\n{read.text}")
