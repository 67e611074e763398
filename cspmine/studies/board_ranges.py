"""The boards of a sweep over size and mine density."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from cspmine.base.errors import InputError
from cspmine.board.dealing import LEVELS, parse_size

_MOST_STEPS = 1000


def sweep(sizes: str | int | Iterable[str | int], densities: str | float | Iterable[str | float]) -> list[str]:
    """The boards of every size at every density, for `study`. Each has the nearest whole number of mines.

    A size is `WIDTHxHEIGHT`, a square's side or a level's name. A density is a share such as 0.2 or "20%", or the
    text `FIRST:LAST:STEP`.

    >>> sweep([10, "20x10"], "0.1:0.2:0.05")
    ['10x10x10', '10x10x15', '10x10x20', '20x10x20', '20x10x30', '20x10x40']
    """
    shares = [share for text in _texts(densities) for share in _densities(text)]
    boards = (
        f"{width}x{height}x{math.floor(share * width * height + Fraction(1, 2))}"
        for width, height in map(_sides, _texts(sizes))
        for share in shares
    )
    return list(dict.fromkeys(boards))


def _texts(values: object) -> list[str]:
    several = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return [str(value).strip().lower() for value in several]


def _sides(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:[x×]([0-9]{1,9}))?", size)
    if match is None and size not in LEVELS:
        raise InputError(f"{size!r} is not a size: write WIDTHxHEIGHT, as in 30x16, or the side of a square")
    grid, _ = parse_size(f"{match[1]}x{match[2] or match[1]}x0" if match else size)
    return grid.width, grid.height


def _densities(text: str) -> list[Fraction]:
    shares = [_density(part.strip()) for part in text.split(":")]
    if len(shares) == 1:
        return shares
    if len(shares) != 3 or shares[0] > shares[1] or shares[2] == 0:
        raise InputError(f"{text!r} is not a range of densities: write FIRST:LAST:STEP, rising, as in 0.1:0.3:0.02")
    first, last, step = shares
    steps = (last - first) // step
    if steps > _MOST_STEPS:
        raise InputError(f"{text!r} has {steps} steps; the limit is {_MOST_STEPS}")
    return [first + step * number for number in range(steps + 1)]


def _density(text: str) -> Fraction:
    """Exact, so that a range reaches its last value."""
    match = re.fullmatch(r"([0-9]{0,30}\.?[0-9]{1,30}(?:e-[0-9]{1,2})?) ?(%?)", text)
    if match is None or (share := Fraction(match[1]) / (100 if match[2] else 1)) >= 1:
        raise InputError(f"{text!r} is not a density: write a share below 1, as in 0.2, or a percentage, as in 20%")
    return share
