"""Reading the numbers that are written in plain digits around a board."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
from PIL import Image, ImageFilter

from cspmine.formats.screenshots.masks import Ints, patch_boxes
from cspmine.formats.screenshots.networks import CHARACTERS, Floats, character_chances, character_square
from cspmine.formats.screenshots.place import Place

_MOST_CHARACTERS = 250  # of each polarity, the nearest to the board
_LEAST_HEIGHT, _MOST_HEIGHT = 7, 70
_SURE = 0.9


@dataclass(frozen=True)
class Word:
    """Characters side by side. `text` has `~` for all but digits, slashes and colons, and for what is not clear."""

    text: str
    box: tuple[int, int, int, int]


def words_around(picture: Image.Image, place: Place, fine: bool) -> Iterator[Word]:
    """`fine` looks for hairlines, which a search for bold writing breaks up, or loses beside the rim of a box."""
    grey = picture.convert("L")
    pixels = np.asarray(grey, np.int16)
    over_mean = pixels if fine else pixels - np.asarray(grey.filter(ImageFilter.BoxBlur(14)))
    left, top, right, bottom = (max(0, round(edge)) for edge in place.box)
    for sign in (1, -1):  # light writing, then dark
        contrast = _ridges(sign * pixels) if fine else sign * over_mean
        contrast[top:bottom, left:right] = 0
        boxes = patch_boxes(_strokes(contrast, 4 if fine else 2.5))
        width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
        marks = boxes[(height <= _MOST_HEIGHT) & (width <= 3 * height)]
        tall = marks[marks[:, 3] - marks[:, 1] >= _LEAST_HEIGHT]
        away = np.maximum(np.maximum([left, top] - tall[:, 2:], tall[:, :2] - [right, bottom]), 0).sum(axis=1)
        tall = tall[away.argsort(kind="stable")[:_MOST_CHARACTERS]]
        if letters := [part for box in (_mended(tall, marks) if fine else tall) for part in _parted(pixels, sign, box)]:
            named = list(_named(letters, fine))
            yield from _joined(np.array([box for box, _ in named]), [name for _, name in named], marks)


def _names(inks: list[Floats]) -> list[str]:
    chances = character_chances(np.stack([character_square(ink) for ink in inks]))
    return [CHARACTERS[row.argmax()] if row.max() > _SURE else "~" for row in chances]


def _named(letters: list[tuple[list[int], Floats]], fine: bool) -> Iterator[tuple[list[int], str]]:
    """A slash leans on the digit beside it, so with `fine` a wide blot is tried as those two."""
    for (box, ink), name in zip(letters, _names([ink for _, ink in letters]), strict=True):
        left, top, right, bottom = box
        slash = round(0.4 * (bottom - top))
        is_wide = fine and name == "~" and right - left > 2 * slash
        for cut in (slash, right - left - slash) if is_wide else ():
            first, second = _names([ink[:, :cut], ink[:, cut:]])
            if re.fullmatch("/[0-9]|[0-9]/", first + second):
                yield from (([left, top, left + cut, bottom], first), ([left + cut, top, right, bottom], second))
                break
        else:
            yield box, name


def _ridges(pixels: np.ndarray) -> np.ndarray:
    """How far each pixel stands above what is left when all that is under five pixels wide is wiped out."""
    ground = pixels
    for extreme in (np.minimum, np.maximum):
        for _ in range(2):
            padded = np.pad(ground, ((2, 2), (0, 0)), "edge")
            ground = reduce(extreme, (padded[at : at + len(ground)] for at in range(5))).T
    return np.asarray(pixels - ground)


def _strokes(contrast: np.ndarray, parts: float) -> np.ndarray:
    """The pixels with a part of the contrast of the strongest near them. A fixed level would join bold characters."""
    rows, columns = contrast.shape
    padded = np.pad(contrast, ((8, 8 + -rows % 8), (8, 8 + -columns % 8)))
    peaks = padded.reshape(-1, 8, padded.shape[1]).max(axis=1)
    peaks = np.maximum.reduce([peaks[:, at::8] for at in range(8)])
    peaks = np.maximum.reduce([peaks[:-2], peaks[1:-1], peaks[2:]])
    peaks = np.maximum.reduce([peaks[:, :-2], peaks[:, 1:-1], peaks[:, 2:]])
    least = np.maximum(peaks / parts, 22).astype(np.int16)
    return np.asarray(contrast > least.repeat(8, axis=0).repeat(8, axis=1)[:rows, :columns])


def _mended(boxes: Ints, marks: Ints) -> Ints:
    """Each box with the broken strokes that lie mostly in it."""
    mended, areas = boxes.copy(), (marks[:, 2:] - marks[:, :2]).prod(axis=1)
    for box in mended:
        shared = (np.minimum(marks[:, 2:], box[2:]) - np.maximum(marks[:, :2], box[:2])).clip(0).prod(axis=1)
        pieces = marks[2 * shared > areas]
        box[:2], box[2:] = pieces[:, :2].min(axis=0), pieces[:, 2:].max(axis=0)
    return np.unique(mended, axis=0)


def _parted(pixels: np.ndarray, sign: int, box: Ints) -> Iterator[tuple[list[int], Floats]]:
    """The box and ink of a character, or of each of several that touch."""
    left, top, right, bottom = box.tolist()
    ink = sign * pixels[top:bottom, left:right].astype(np.float32)
    ink = ink - np.percentile(ink, 5) if right - left > 3 else ink - sign * float(pixels[top, max(left - 2, 0)])
    count = round((right - left) / (bottom - top) / 0.72) if right - left > 1.15 * (bottom - top) else 1
    cuts = np.linspace(0, right - left, count + 1).round().astype(int).tolist()
    for start, end in pairwise(cuts):
        yield [left + start, top, left + end, bottom], np.maximum(ink[:, start:end], 1e-3)


def _joined(boxes: Ints, names: list[str], marks: Ints) -> Iterator[Word]:
    """`marks` also holds the specks, such as the dots of a colon."""
    unused = set(range(len(boxes)))
    for first in boxes[:, 0].argsort(kind="stable").tolist():
        if first not in unused:
            continue
        text, last = names[first], first
        while True:
            unused.remove(last)
            _, top, right, bottom = boxes[last]
            height, gaps = bottom - top, boxes[:, 0] - right
            level = (np.abs(boxes[:, 1] - top) < 0.35 * height) & (np.abs(boxes[:, 3] - bottom) < 0.35 * height)
            after = [i for i in np.flatnonzero(level & (gaps > -0.3 * height) & (gaps < height)) if i in unused]
            if not after:
                break
            near = int(min(after, key=gaps.__getitem__))
            between = (marks[:, 0] >= right) & (marks[:, 2] <= boxes[near, 0])
            if (between & (marks[:, 1] >= top) & (marks[:, 3] <= bottom + 1)).any():
                text += ":"
            elif gaps[near] > 0.45 * height:
                if text == "~" or (text[-1].isdecimal() and names[near] == "~"):  # an icon is no part of a number
                    break
                text += " "
            text, last = text + names[near], near
        yield Word(text, (int(boxes[first, 0]), int(boxes[first, 1]), int(boxes[last, 2]), int(boxes[first, 3])))
