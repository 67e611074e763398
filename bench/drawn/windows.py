"""Whole screenshots: a played board in its window, with a counter, at any scale."""

import io
from dataclasses import dataclass

from PIL import Image, ImageDraw

import cspmine

from . import glyphs
from .skins import TILE, any_colour, brightness, colour_against, shade

COUNTERS = ("segments", "fraction", "plain", None)
_SEGMENTS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]
_ENDS = {"a": (0, 0, 1, 0), "b": (1, 0, 1, 1), "c": (1, 1, 1, 2), "d": (0, 2, 1, 2), "e": (0, 1, 0, 2),
         "f": (0, 0, 0, 1), "g": (0, 1, 1, 1)}  # fmt: skip


@dataclass(frozen=True)
class Shot:
    picture: Image.Image
    box: tuple[float, float, float, float]

    def saved(self, format="PNG", **settings):
        return saved(self.picture, format, **settings)


def saved(picture, format="PNG", **settings):
    stream = io.BytesIO()
    picture.save(stream, format, **settings)
    return stream.getvalue()


def played(random, width, height, mines, rounds=6):
    """The rows of a game in progress, with some of its mines flagged, and the layout."""
    game = cspmine.Game(f"{width}x{height}x{mines}", seed=random.getrandbits(32), start=(height // 2, width // 2))
    layout = game.board.layout
    for _ in range(rounds):
        position = game.position
        near = {(r + dr, c + dc) for r, c in position.clues for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
        frontier = sorted(near & position.covered)
        if len(position.covered - layout) < width * height / 4:
            break
        for cell in random.sample(frontier, len(frontier) // 3):
            if game.position[cell] == "?":
                game.flag(cell, True) if cell in layout else game.reveal(cell)
    return game.position.rows, layout


def _display(pen, x, y, number):
    pen.rectangle((x, y, x + 168, y + 96), "black")
    for place, digit in enumerate(f"{number:03}"):
        for name, (x0, y0, x1, y1) in _ENDS.items():
            left, top = x + 12 + place * 54, y + 10
            across, down = 5 * (x1 - x0), 5 * (y1 - y0)
            ends = left + 34 * x0 + across, top + 38 * y0 + down, left + 34 * x1 - across, top + 38 * y1 - down
            pen.line(
                ends, (250, 20, 10) if name in ("g" if digit == "-" else _SEGMENTS[int(digit)]) else (70, 0, 0), 10
            )


def window(random, skin, rows, mines, *, counter="segments", pitch=24.0, pointer=None, desktop=None):
    """`pointer` is the cell that an arrow lies on, and `desktop` the size of a screen to put the window on."""
    board = skin.board(rows)
    frame = colour_against(random, skin.open, 25) if skin.style != "bevelled" else skin.covered
    side, head = random.randint(36, 90), 250
    picture = Image.new("RGB", (max(board.width, 480) + 2 * side, board.height + head + side), frame)
    left, pen, ink = (picture.width - board.width) // 2, ImageDraw.Draw(picture), colour_against(random, frame, 90)
    pen.rectangle((left - 10, head - 10, left + board.width + 9, head + board.height + 9), shade(skin.line, -20))
    picture.paste(board, (left, head))
    pen.rectangle((0, 0, picture.width, 80), bar := any_colour(random))
    pen.text((20, 40), "Mines   Game   Help", colour_against(random, bar), glyphs.font_at(skin.font, 44), "lm")
    flags, seconds, font = "".join(rows).count("F"), random.randint(1, 99), glyphs.font_at(skin.font, 58)
    if counter == "segments":
        _display(pen, side + 10, 115, mines - flags)
        _display(pen, picture.width - side - 178, 115, seconds)
    elif counter == "fraction":
        pen.text((side, 160), f"Flags: {flags}/{mines}", ink, font, "lm")
    elif counter == "plain":
        icon = glyphs.flag(random, ink, ink)
        icon = icon.resize((round(80 * icon.width / icon.height), 80))
        picture.paste(icon, (left + 90 - icon.width, 120), icon)
        pen.text((left + 125, 160), f"{mines - flags}        {seconds:03}", ink, font, "lm")
    if pointer:
        arrow = glyphs.pointer(random, TILE * 0.8)
        picture.paste(arrow, (left + pointer[1] * TILE + 30, head + pointer[0] * TILE + 30), arrow)
    size = round(picture.width * pitch / TILE), round(picture.height * pitch / TILE)
    across, down = size[0] / picture.width, size[1] / picture.height
    picture, x, y = picture.resize(size, Image.Resampling.BOX), 0, 0
    if desktop:
        x, y = random.randint(0, desktop[0] - size[0]), random.randint(0, desktop[1] - size[1])
        screen = Image.new("RGB", desktop, ground := any_colour(random))
        pen, ink = ImageDraw.Draw(screen), colour_against(random, ground)
        for line in range(20, desktop[1], 22):
            words = random.choices(("the", "mine", "window", "of", "notes", "Expert", "save", "picture"), k=12)
            pen.text((40, line), " ".join(words), ink, glyphs.font_at(None, 15))
        screen.paste(picture, (x, y))
        picture = screen
    right, bottom = left + board.width, head + board.height
    return Shot(picture, (x + left * across, y + head * down, x + right * across, y + bottom * down))


def phone(random, skin, rows, mines, ground, margin):
    """A board with no frame, `margin` cells from the sides of a screen, under a status bar, a timer and a counter."""
    board, side = skin.board(rows), round(margin * TILE)
    width = board.width + 2 * side
    picture, top = Image.new("RGB", (width, 2 * width), ground), width - board.height // 2
    picture.paste(board, (side, top))
    pen, middle = ImageDraw.Draw(picture), width // 2
    ink = (240,) * 3 if brightness(picture.getpixel((0, 0))) < 128 else (20,) * 3
    icon = glyphs.flag(random, ink, ink)
    for x, y, size, text in (
        (middle - 170, top - 110, 44, "00:41"),
        (middle + 120, top - 110, 44, str(mines - "".join(rows).count("F"))),
        (20, 30, 30, "9:20"),
        (width - 50, 30, 30, "85"),
    ):
        pen.text((x, y), text, ink, glyphs.font_at(skin.font, size), "lm")
    icon = icon.resize((round(56 * icon.width / icon.height), 56))
    picture.paste(icon, (middle + 95 - icon.width, top - 138), icon)
    pen.rounded_rectangle((middle - 120, 2 * width - 30, middle + 120, 2 * width - 20), 5, ink)
    return Shot(picture.reduce(2), (side / 2, top / 2, (side + board.width) / 2, (top + board.height) / 2))
