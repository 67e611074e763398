"""Labelled cells and characters to fit the networks on."""

import io
import string

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from cspmine.formats.screenshots.networks import CELL_KINDS, CHARACTERS, SIDE, character_square

from . import glyphs
from .skins import TILE, Skin, any_colour, colour_against, shade

_KIND_OF = {"?": " ", "0": " ", "!": "*", "X": "*"}
_LETTERS = "ABCDEFGHKMNPRUVWXYacdefhkmnprstuvwxy%&#@+=()[]<>?"  # none that some font draws as a digit
_FILTERS = (Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS, Image.Resampling.NEAREST)


def as_jpeg(picture, quality):
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=quality)
    return Image.open(stream).convert(picture.mode)


def _spoiled(random, picture, pitch):
    """A board at `pitch` pixels a cell, with what scaling, compression and dithering do to it."""
    size = round(picture.width * pitch / TILE), round(picture.height * pitch / TILE)
    picture = picture.resize(size, random.choice(_FILTERS))
    if random.random() < 0.25:
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 0.04 * pitch)))
    if random.random() < 0.12:
        noise = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(1, 6), (*size[::-1], 3))
        picture = Image.fromarray((np.asarray(picture) + noise).clip(0, 255).astype(np.uint8))
    return as_jpeg(picture, random.randint(40, 95)) if random.random() < 0.45 else picture


def _litter(random, board, x, y, skin):
    """Something that lies on the cell at (x, y) and leaves it readable."""
    pen, kind = ImageDraw.Draw(board), random.random()
    if kind < 0.55:
        arrow = glyphs.pointer(random, TILE * random.uniform(0.35, 1.25))
        board.paste(arrow, (x + random.randint(5, 55), y + random.randint(10, 55)), arrow)
    elif kind < 0.65:
        radius, dx, dy = random.uniform(45, 75), random.uniform(0, TILE), random.uniform(0, TILE)
        pen.ellipse((x + dx - radius, y + dy - radius, x + dx + radius, y + dy + radius), None, "black", 3)
    elif kind < 0.75:
        ends = [(x + random.randint(-30, 94), y + random.randint(-30, 94)) for _ in range(2)]
        pen.line(ends, any_colour(random), random.randint(2, 8))
    else:
        colour, thick = random.choice((shade(skin.covered, -25), any_colour(random))), random.randint(3, 8)
        corners = [(x + 3, y + 3), (x + 60, y + 3), (x + 60, y + 60), (x + 3, y + 60)] * 2
        first = random.randrange(4)
        pen.line(corners[first : first + random.randint(2, 5)], colour, thick)


def _no_cell(random, skin):
    """A piece of a window: letters, a number of several digits, a frame or shapes."""
    tile = skin.tile(random.choice("0?"))
    pen, kind = ImageDraw.Draw(tile), random.random()
    ink = colour_against(random, tile.getpixel((32, 32)))
    if kind < 0.45:
        text = random.choice(("AEHKMNRUVWXYaehkmnuw", string.digits, string.ascii_letters))
        count = 1 if text[0] == "A" else random.randint(2, 5)
        font = glyphs.font_at(skin.font, random.randint(24, 50))
        pen.text((32, 32), "".join(random.choices(text, k=count)), ink, font, "mm")
    elif kind < 0.75:
        tile.paste(skin.board([random.choices("1234?F", k=2) for _ in range(2)]), random.choice(
            ((-32, -32), (-random.randint(24, 40), 0), (0, -random.randint(24, 40)))
        ))  # fmt: skip
    else:
        upright = random.random() < 0.5
        for _ in range(random.randint(2, 4)):
            start = random.randint(14, 48)
            end = start + random.randint(3, 40)
            pen.rectangle(
                (start, 0, end, TILE) if upright else (0, start, TILE, end), any_colour(random, saturation=0.2)
            )
    return tile


def cell_samples(random, fonts):
    """Sixteen cells of one skin, each with the index of its kind."""
    skin = Skin(random, fonts)
    if random.random() < 0.06:  # some apps dim the digits that are satisfied
        skin.inks = [shade(skin.open, random.choice((-1, 1)) * random.uniform(16, 40))] * 8
        skin.inks = [ink if abs(sum(ink) - sum(skin.open)) > 45 else shade(skin.open, -30) for ink in skin.inks]
    symbols = [*"12345678?0FF", random.choice("?0F1"), random.choice("Q17F?"), random.choice("**!X"), "~"]
    random.shuffle(symbols)
    board = skin.board([[symbol.replace("~", "0") for symbol in symbols[at : at + 4]] for at in range(0, 16, 4)])
    corners = [(at % 4 * TILE, at // 4 * TILE) for at in range(16)]
    board.paste(_no_cell(random, skin), corners[symbols.index("~")])
    for x, y in random.sample(corners, random.choice((0, 1, 2, 3))):
        _litter(random, board, x, y, skin)
    framed = Image.new("RGB", (board.width + 32, board.height + 32), skin.line)
    framed.paste(board, (16, 16))
    least = max(13, 7.5 / skin.height)
    picture = _spoiled(random, framed, least * 2.8 ** (random.random() ** 1.5))
    scale = picture.width / framed.width
    for (x, y), symbol in zip(corners, symbols, strict=True):
        left, top, right, bottom = (16 + edge + random.uniform(-2, 2) for edge in (x, y, x + TILE, y + TILE))
        dx, dy = random.uniform(-4, 4), random.uniform(-4, 4)
        box = [scale * edge for edge in (left + dx, top + dy, right + dx, bottom + dy)]
        cell = picture.resize((SIDE, SIDE), Image.Resampling.BILINEAR, box)
        yield np.asarray(cell), CELL_KINDS.index(_KIND_OF.get(symbol, symbol))


def character_samples(random, fonts):
    """The characters of one font at one size, and things that are none of them, each with its index."""
    font, boldness, height = random.choice(fonts), random.choice((0, 0, 0, 1, 2)), 7 * 4 ** (random.random() ** 1.5)
    others = [*random.choices(_LETTERS, k=3), "".join(random.choices(string.digits, k=2))]
    masks = [glyphs.typed(text, font, boldness) for text in [*CHARACTERS[:-1], *others]]
    masks.append(random.choice((glyphs.mine(random, "red"), glyphs.flag(random, "red", "red"))).getchannel("A"))
    for index, mask in enumerate(masks):
        padded = Image.new("L", (mask.width + 40, mask.height + 40))
        padded.paste(mask, (random.randint(15, 25), random.randint(15, 25)))
        scale = height / mask.height
        size = max(3, round(padded.width * scale * random.uniform(0.85, 1.15))), round(padded.height * scale)
        small = padded.resize(size, random.choice(_FILTERS[:3]))
        if random.random() < 0.3:
            small = as_jpeg(small, random.randint(50, 90))
        ink = (np.asarray(small, np.float32) / 255) ** random.uniform(0.7, 1.4)
        rows, columns = np.nonzero(ink >= ink.max() * random.uniform(0.35, 0.6))
        square = character_square(ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1])
        yield (square[..., None] * 255).astype(np.uint8), min(index, len(CHARACTERS) - 1)
