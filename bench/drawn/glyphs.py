"""Digits, flags, mines and pointers in random styles, each as a transparent picture cut to its bounds."""

import math
from functools import cache

from PIL import Image, ImageDraw, ImageFont

SIDE = 100

# Each digit's ways of being drawn with a broad pen, as strokes through points of a 10x10 square.
_STROKES = {
    "1": ["5,0 5,10|1,10 9,10|5,0 1.5,3", "5,0 5,10|0,10 10,10|5,0 2,2.5 5,2.5", "5,0 5,10|1,10 9,10|2,0 5,0"],
    "2": ["0,2 1,0 9,0 10,1 10,3 8,4.5 2,7 0,8.5 0,10 10,10", "0,0 10,0 10,5 0,5 0,10 10,10",
          "0,2 1,0 9,0 10,1 10,4 9,5 1,6 0,7 0,10 10,10"],
    "3": ["0,0 9,0 10,1 10,4 8.5,5 10,6 10,9 9,10 0,10|4,5 9,5", "0,0 10,0 10,10 0,10|3,5 10,5",
          "0,1.5 1,0 9,0 10,1 10,4 8,5 10,6 10,9 9,10 1,10 0,8.5|4,5 8,5"],
    "4": ["2.5,0 0,5 10,5|8,0 8,10", "0,0 0,6 10,6|8,0 8,10", "3,0 0,5.5 10,5.5|8,0 8,10", "7,10 7,0 0,7 10,7"],
    "5": ["10,0 0,0 0,5 9,5 10,6 10,9 9,10 0,10", "10,0 0,0 0,5 10,5 10,10 0,10",
          "10,0 0,0 0,4.5 9,4.5 10,6 10,9 9,10 1,10 0,8.5"],
    "6": ["9,0 1,0 0,1 0,9 1,10 9,10 10,9 10,6 9,5 0,5", "10,0 0,0 0,10 10,10 10,5 0,5"],
    "7": ["0,0 10,0 10,3 6,10", "0,0 10,0 10,2 4,10", "0,0 10,0 10,3 5,7 5,10", "0,2 0,0 10,0 10,3 6,7 6,10"],
    "8": ["1,0 9,0 10,1 10,4 9,5 1,5 0,6 0,9 1,10 9,10 10,9 10,6 9,5 1,5 0,4 0,1 1,0 9,0",
          "0,0 10,0 10,10 0,10 0,0 10,0|0,5 10,5"],
}  # fmt: skip
_PIPS = {
    "1": ["4"], "2": ["26", "08", "35", "17"], "3": ["246", "048", "168"], "4": ["0268"], "5": ["02468"],
    "6": ["023568", "012678"], "7": ["0234568", "0124678"], "8": ["01235678"],
}  # fmt: skip
_ARROW = [(0, 0), (0, 16), (4, 12.5), (7, 19), (9.5, 18), (6.7, 11.5), (11.5, 11.5)]
_HAND = [(5, 0), (8, 0), (8, 6), (16, 8), (16, 15), (14, 20), (6, 20), (0, 11), (2, 9), (5, 12)]


def _canvas(mode="RGBA"):
    picture = Image.new(mode, (SIDE * 3 // 2, SIDE * 3 // 2))
    return picture, ImageDraw.Draw(picture)


def _trimmed(picture):
    return picture.crop(picture.getbbox())


@cache
def font_at(path, size):
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


@cache
def typed(text, font, boldness):
    mask, pen = _canvas("L")
    pen.text((20, 10), text, 255, font_at(font, 80), stroke_width=boldness)
    return _trimmed(mask)


@cache
def stroked(digit, variant, thickness):
    mask, pen = _canvas("L")
    for stroke in _STROKES[digit][variant % len(_STROKES[digit])].split("|"):
        points = [tuple(25 + 8 * float(part) for part in point.split(",")) for point in stroke.split()]
        pen.line(points, 255, thickness, joint="curve")
        for x, y in (points[0], points[-1]):
            pen.rectangle((x - thickness / 2, y - thickness / 2, x + thickness / 2 - 1, y + thickness / 2 - 1), 255)
    return _trimmed(mask)


@cache
def pips(digit, variant, radius, square):
    """Dots as on a die. The mask keeps its margin, since the places of the dots matter."""
    mask = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(mask)
    for place in map(int, _PIPS[digit][variant % len(_PIPS[digit])]):
        x, y = 16 + place % 3 * 34, 16 + place // 3 * 34
        (pen.rectangle if square else pen.ellipse)((x - radius, y - radius, x + radius, y + radius), 255)
    return mask


def flag(random, cloth, pole):
    picture, pen = _canvas()
    x, way, reach, drop = 75, random.choice((-1, 1)), random.uniform(35, 68), random.uniform(42, 64)
    tip, top = x + way * reach, 10
    shape = random.random()
    if shape < 0.7:
        outline = [(x, top), (tip, top + drop * random.uniform(0.35, 0.7)), (x, top + drop)]
    else:
        wave, notch = random.uniform(0, 12), random.choice((0, 0, 14))
        middle = (x + tip) / 2
        upper = [(x, top), (middle, top), (middle, top + wave), (tip, top + wave), (tip - way * notch, top + drop / 2)]
        lower = [(tip, top + drop + wave), (middle, top + drop + wave), (middle, top + drop), (x, top + drop)]
        outline = upper + lower
    thick, lean = random.randint(4, 12), random.choice((0, 0, 0, random.uniform(-14, 14)))
    pen.line([(x, top + random.choice((0, 0, 30))), (x + lean, 108)], pole, thick)
    pen.polygon(outline, None if shape > 0.96 else cloth, cloth, 7)
    foot, half, height = random.random(), random.uniform(14, 44), random.uniform(7, 20)
    if foot < 0.4:
        pen.rectangle((x - half, 110 - height, x + half, 110), pole)
        pen.rectangle((x - half / 2, 101 - height, x + half / 2, 110), pole)
    elif foot < 0.52:
        pen.polygon([(x - half, 110), (x, 96 - height), (x + half, 110)], pole)
    elif foot < 0.7:
        pen.ellipse((x - half, 110 - height, x + half, 112), pole)
    return _trimmed(picture)


def cross(picture, colour, thickness):
    pen, (width, height) = ImageDraw.Draw(picture), picture.size
    pen.line((0, 0, width, height), colour, thickness)
    pen.line((0, height, width, 0), colour, thickness)
    return picture


def mine(random, colour):
    picture, pen = _canvas()
    radius, spikes, thick = random.uniform(28, 43), random.choice((0, 4, 6, 8, 8, 8, 8, 12)), random.randint(5, 18)
    for spike in range(spikes):
        angle, length = 2 * math.pi * spike / spikes, 50 - spike % 2 * random.choice((0, 5))
        pen.line((75, 75, 75 + length * math.cos(angle), 75 + length * math.sin(angle)), colour, thick)
    pen.ellipse((75 - radius, 75 - radius, 75 + radius, 75 + radius), colour)
    if random.random() < 0.6:
        shine = random.uniform(5, 10)
        pen.ellipse((63 - shine, 63 - shine, 63 + shine, 63 + shine), "white")
    return _trimmed(picture)


def pointer(random, height):
    """An arrow or a hand, `height` pixels tall."""
    picture, pen = _canvas()
    outline = [(10 + 6 * x, 10 + 6 * y) for x, y in (_ARROW if random.random() < 0.8 else _HAND)]
    fill, rim = random.choice((("white", "black"), ("white", "black"), ("black", "white")))
    pen.polygon(outline, fill)
    pen.line([*outline, outline[0]], rim, 7, joint="curve")
    picture = _trimmed(picture)
    return picture.resize((max(1, round(height * picture.width / picture.height)), round(height)), Image.Resampling.BOX)
