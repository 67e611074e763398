"""Two small convolutional networks: one names what a cell shows, the other a character of a counter.

`bench/fit_screenshots.py` fits them, on pictures that it draws.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]

SIDE = 24
"""Both networks look at squares of this many pixels."""

CELL_KINDS = " 12345678FQ*~"
"""Blank, the digits, a flag, a question mark, a mine or crossed flag, and anything that is not a cell."""

CHARACTERS = "0123456789/~"

_FAINTEST_INK = 14  # levels of 255. Less than this is not blown up to full contrast, since it may be noise.
_BATCH = 256


def cell_chances(cells: Floats) -> Floats:
    """For each RGB cell, the chance of each of `CELL_KINDS`."""
    return _run("cells", levelled(cells))


def character_chances(squares: Floats) -> Floats:
    """For each `character_square`, the chance of each of `CHARACTERS`."""
    return _run("characters", squares[..., None])


def levelled(cells: Floats) -> Floats:
    """Each cell less its middle colour, and scaled by its contrast, so that dark and dim skins look like the rest."""
    inner = cells[:, 4:-4, 4:-4].reshape(len(cells), -1, 3)
    ground = np.median(inner[:, ::3], axis=1, keepdims=True)
    contrast = np.abs(inner - ground).max(axis=(1, 2)) + _FAINTEST_INK
    scaled: Floats = np.clip((cells - ground[:, None]) / contrast[:, None, None, None], -1.5, 1.5)
    return scaled


def character_square(ink: Floats) -> Floats:
    """The ink of one character, cut to its bounds, as the network takes it."""
    height, width = ink.shape
    size = min(SIDE, max(1, round((SIDE - 4) * width / height))), SIDE - 4
    square = Image.new("F", (SIDE, SIDE))
    square.paste(Image.fromarray(ink / ink.max()).resize(size, Image.Resampling.BILINEAR), ((SIDE - size[0]) // 2, 2))
    return np.asarray(square).clip(0, 1)


@cache
def _layers(name: str) -> list[tuple[Floats, Floats]]:
    with (files(__package__) / f"{name}.npz").open("rb") as stream, np.load(stream) as stored:
        arrays = [stored[key].astype(np.float32) for key in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _run(name: str, squares: Floats) -> Floats:
    scores = np.concatenate([_scores(name, squares[at : at + _BATCH]) for at in range(0, len(squares), _BATCH)])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _scores(name: str, values: Floats) -> Floats:
    """A weight of four axes is a convolution of stride 2: height, width, channels in, channels out."""
    for depth, (weight, bias) in enumerate(_layers(name)):
        if depth:
            values = np.maximum(values, 0)
        if weight.ndim == 4:
            padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
            windows = sliding_window_view(padded, weight.shape[:2], axis=(1, 2))[:, ::2, ::2]
            values = np.tensordot(windows.transpose(0, 1, 2, 4, 5, 3), weight, 3) + bias
        else:
            values = values.reshape(len(values), -1) @ weight + bias
    return values
