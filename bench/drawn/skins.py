"""Invented skins: how covered and open cells look, and what is drawn on them."""

import colorsys

from PIL import Image, ImageDraw, ImageFilter

from . import glyphs

TILE = 64
STYLES = ("bevelled", "chequered", "tiled", "glossy")
_CUSTOMARY = ((0, 0, 245), (0, 125, 0), (240, 0, 0), (0, 0, 125), (125, 0, 0), (0, 125, 125), (0, 0, 0), (120,) * 3)


def shade(colour, change):
    return tuple(min(255, max(0, round(part + change))) for part in colour)


def brightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def any_colour(random, low=0.0, high=1.0, saturation=1.0):
    parts = colorsys.hls_to_rgb(random.random(), random.uniform(low, high), random.uniform(0, saturation))
    return tuple(round(255 * part) for part in parts)


def colour_against(random, ground, contrast=55):
    while True:
        colour = any_colour(random, saturation=1.0 if random.random() < 0.85 else 0.0)
        if abs(brightness(colour) - brightness(ground)) > contrast:
            return colour


class Skin:
    """A random look. `fonts` are the files to choose from, where None is Pillow's own font."""

    def __init__(self, random, fonts=(None,), style=None):
        self.random, self.style = random, style or random.choice(STYLES)
        dark = random.random() < 0.3
        self.open = any_colour(random, *((0.1, 0.3) if dark else (0.65, 0.93)), random.choice((0, 0.15, 0.6)))
        if self.style == "bevelled":
            self.covered = shade(self.open, random.choice((0, random.uniform(0, 25))))
        else:
            self.covered = colour_against(random, self.open, 22)
        self.line = shade(self.open, random.choice((-1, -1, 1) if dark else (-1,)) * random.uniform(25, 110))
        if self.style in ("tiled", "glossy"):
            while min(abs(brightness(self.line) - brightness(face)) for face in (self.open, self.covered)) < 15:
                self.line = any_colour(random, saturation=0.2)
        self.rim, self.gap, self.rounding = random.randint(4, 10), random.randint(1, 6), random.choice((0, 4, 10))
        self.chequer, self.relief = random.uniform(7, 16), random.uniform(35, 80)
        self.font, self.boldness = random.choice(fonts), random.choice((0, 0, 0, 1, 2, 4))
        self.pen = random.choices(("typed", "stroked", "pips"), (62, 34, 4))[0]
        self.variants, self.thickness = [random.randrange(12) for _ in range(9)], random.randint(14, 30)
        self.height = random.uniform(0.33, 0.8) if self.pen == "typed" else random.uniform(0.48, 0.82)
        self.stretch = random.uniform(0.85, 1.2) if self.pen == "typed" else random.uniform(0.65, 1.08)
        self.offset = random.gauss(0, 1.3), random.gauss(0, 1.5)
        one_ink, palette = colour_against(random, self.open), random.random()
        self.inks = [colour_against(random, self.open) if palette > 0.15 else one_ink for _ in range(8)]
        if palette > 0.65 and not dark:
            self.inks = [shade(ink, random.uniform(0, 30)) for ink in _CUSTOMARY]
        red = (random.randint(170, 255), random.randint(0, 70), random.randint(0, 50))
        is_red = random.random() < 0.7 and max(abs(a - b) for a, b in zip(red, self.covered, strict=True)) > 80
        cloth = red if is_red else colour_against(random, self.covered)
        self.flag = glyphs.flag(random, cloth, random.choice((cloth, cloth, "black", "black", "black", (225,) * 3)))
        self.flag_height = random.uniform(0.38, 0.82)
        self.mine = glyphs.mine(random, colour_against(random, self.open) if dark or palette < 0.4 else (0, 0, 0))

    def tile(self, symbol, odd=False):
        """A cell: `?` covered, `F` flag, `Q` question mark, `*` mine, `!` the mine hit, `X` wrong flag, or a digit."""
        tile = self._face(symbol in "?FQ", odd, (235, 30, 20) if symbol == "!" else None)
        if symbol in "12345678":
            self._stamp(tile, self._digit(symbol), self.height, self.stretch, self.inks[int(symbol) - 1])
        elif symbol == "Q":
            ink = colour_against(self.random, self.covered)
            self._stamp(tile, glyphs.typed("?", self.font, self.boldness + 1), self.height, 1.1, ink)
        elif symbol == "F":
            self._stamp(tile, self.flag, self.flag_height)
        elif symbol in "*!":
            self._stamp(tile, self.mine, max(self.flag_height, 0.55))
        elif symbol == "X":
            under = self.random.choice((self.mine, self.mine, self.flag, Image.new("RGBA", (90, 90))))
            self._stamp(tile, glyphs.cross(under.copy(), self.random.choice(("red", "red", "black")), 12), 0.75)
        return tile

    def _digit(self, digit):
        if self.pen == "pips":
            return glyphs.pips(digit, self.variants[int(digit)], 8 + self.thickness // 5, self.variants[0] < 4)
        if self.pen == "stroked":
            return glyphs.stroked(digit, self.variants[int(digit)], self.thickness)
        return glyphs.typed(digit, self.font, self.boldness)

    def _stamp(self, tile, glyph, height, stretch=1.0, ink=None):
        width = min(0.86, height * stretch * glyph.width / glyph.height)
        glyph = glyph.resize((max(2, round(width * TILE)), round(height * TILE)), Image.Resampling.BILINEAR)
        corner = [round((TILE - side) / 2 + shift) for side, shift in zip(glyph.size, self.offset, strict=True)]
        tile.paste(ink or glyph, (*corner, corner[0] + glyph.width, corner[1] + glyph.height), glyph)

    def _face(self, covered, odd, colour):
        colour = colour or (self.covered if covered else self.open)
        last = TILE - 1
        if self.style == "chequered":
            return Image.new("RGB", (TILE, TILE), shade(colour, odd * self.chequer * (1 if max(colour) < 128 else -1)))
        tile = Image.new("RGB", (TILE, TILE), self.line)
        pen = ImageDraw.Draw(tile)
        if self.style == "bevelled" and covered:
            pen.rectangle((0, 0, last, last), shade(colour, -self.relief))
            pen.polygon([(0, 0), (last, 0), (0, last)], shade(colour, self.relief))
            pen.rectangle((self.rim, self.rim, last - self.rim, last - self.rim), colour)
        elif self.style == "bevelled":
            pen.rectangle((2 + self.gap // 2, 2 + self.gap // 2, last, last), colour)
        else:
            face = (self.gap, self.gap, last - self.gap, last - self.gap)
            if self.style == "glossy":
                glow = Image.new("RGB", (8, 8), shade(colour, -self.relief / 3))
                ImageDraw.Draw(glow).rectangle((1, 1, 6 - self.rim % 3 * covered, 6 - self.rim % 4 * covered), colour)
                mask = Image.new("L", tile.size)
                ImageDraw.Draw(mask).rounded_rectangle(face, self.rounding, 255)
                tile.paste(glow.filter(ImageFilter.BoxBlur(0.4)).resize(tile.size, Image.Resampling.BILINEAR), mask)
            else:
                pen.rounded_rectangle(face, self.rounding, colour)
        return tile

    def board(self, rows):
        """The cells alone, at `TILE` pixels each."""
        picture = Image.new("RGB", (TILE * len(rows[0]), TILE * len(rows)))
        tiles = {}
        for r, row in enumerate(rows):
            for c, symbol in enumerate(row):
                key = symbol, (r + c) % 2
                if key not in tiles:
                    tiles[key] = self.tile(*key)
                picture.paste(tiles[key], (c * TILE, r * TILE))
        return picture
