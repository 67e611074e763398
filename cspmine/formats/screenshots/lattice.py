"""Finding rectangles of evenly spaced cells, from their edges alone.

Each step is written for upright edges, and is run on the transposed picture for level ones.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from cspmine.formats.screenshots.networks import Floats
from cspmine.formats.screenshots.place import Place
from cspmine.formats.screenshots.screenshot import Box

SMALLEST_CELL = 10  # pixels
_CLEAR_STEP = 4  # levels of 255. A chequer's two shades differ by little more, and must count as much as a black line.
_SAMPLES = 20  # across a cell
_FIRST_PITCHES = 6


@dataclass(frozen=True)
class Greys:
    """A picture's brightness, as it is and transposed."""

    upright: Image.Image
    turned: Image.Image

    @classmethod
    def of(cls, picture: Image.Image) -> "Greys":
        grey = picture.convert("L")
        noise = float(np.median(np.abs(np.diff(np.asarray(grey)[::7].astype(np.int16), prepend=0))))
        if noise > _CLEAR_STEP / 2:  # dithering must not pass for edges
            grey = grey.point([round(level * _CLEAR_STEP / 2 / noise) for level in range(256)])
        return cls(grey, grey.transpose(Image.Transpose.TRANSPOSE))

    def reduced(self, factor: int) -> "Greys":
        return self if factor == 1 else Greys(self.upright.reduce(factor), self.turned.reduce(factor))


def likely_places(greys: Greys) -> Iterator[list[Place]]:
    """Rectangles that look like boards, the likeliest first. A second list comes from pitches that are less marked."""
    pitches = _pitches(greys)
    yield _places(greys, pitches[:_FIRST_PITCHES])
    yield _places(greys, pitches[_FIRST_PITCHES:])


def _places(greys: Greys, pitches: list[tuple[float, float]]) -> list[Place]:
    # Twice the true pitch covers the same area with a quarter of the cells, and so scores half.
    found: list[tuple[float, Place]] = []
    for width, height in pitches:
        side, factor = min(width, height), max(1, int(min(width, height) / _SAMPLES))
        reduced, least = greys.reduced(factor), max([side, *(score / 8 for score, _ in found)])
        score, place = _fitted(reduced, width / factor, height / factor, (0, 0, *reduced.upright.size))
        if score * side > least:  # worth a second round, which fits the lines to that rectangle alone
            score, place = _fitted(reduced, place.cell_width, place.cell_height, place.box)
            clearness = score / (place.columns * place.rows)  # lines of writing make large rectangles, but unclear ones
            found.append((score * side * clearness, place.scaled(factor)))
    found.sort(key=lambda entry: -entry[0])
    return [place for score, place in found if score > found[0][0] / 8 and min(place.columns, place.rows) >= 2]


def _steps(pixels: Floats) -> Floats:
    """The change from each pixel's left neighbour to its right one, in clear steps."""
    steps = np.zeros_like(pixels)
    steps[:, 1:-1] = pixels[:, 2:] - pixels[:, :-2]
    steps /= _CLEAR_STEP
    return steps


def _long_edges(grey: Image.Image, band: float, bands: int) -> Floats:
    """From 0 to 1, how well a step of one sign runs through so many bands of rows. Glyphs and noise score little."""
    size = grey.width, max(bands, round(grey.height / band))
    steps = _steps(np.asarray(grey.resize(size, Image.Resampling.BOX), np.float32)).clip(-1, 1)
    runs = sum(steps[first : len(steps) - bands + first + 1] for first in range(bands))
    return np.asarray(np.maximum(np.abs(runs) / bands - 0.6, 0) * 2.5, np.float32)


def _repetition(grey: Image.Image, longest: int) -> Floats:
    """For each distance, how much more often edges lie that far apart than at the distances around it."""
    edges = _long_edges(grey, 4, 3)[::2]
    length = 1 << (grey.width + 2 * longest).bit_length()
    matches = np.fft.irfft((np.abs(np.fft.rfft(edges, length)) ** 2).sum(axis=0))[: 2 * longest + 2]
    sums, distances = np.concatenate([[0], np.cumsum(matches)]), np.arange(longest + 1)
    low, high = distances - distances // 2, distances + distances // 2 + 1
    return np.asarray(np.maximum(matches[distances] - (sums[high] - sums[low]) / (high - low), 0), np.float32)


def _peaks(scores: Floats) -> list[int]:
    peaks = [at for at in range(SMALLEST_CELL, len(scores) - 1) if scores[at - 1] <= scores[at] > scores[at + 1]]
    return sorted(peaks, key=lambda at: -scores[at])


def _pitches(greys: Greys) -> list[tuple[float, float]]:
    longest = min(greys.upright.size) // 3 + 2
    across, down = _repetition(greys.upright, longest), _repetition(greys.turned, longest)
    best, widths, heights = map(_peaks, (np.sqrt(across * down) + (across + down) / 10, across, down))
    oblong = [(x, y) for x in widths[:2] for y in heights[:2] if 0.7 < x / y < 1.4]
    sides = [
        *best[:2],
        *(pitch / parts for parts in (2, 3) for pitch in best[:2]),
        *best[2:5],
        *widths[:3],
        *heights[:3],
    ]
    pairs: list[tuple[float, float]] = [(side, side) for side in sides]
    for x, y in oblong[:1]:  # either the cells are oblong, or one of the two is the pitch of something else
        pairs[2:2] = [(x, y), (x, x), (y, y)]
    kept: list[tuple[float, float]] = []
    for pair in pairs:
        if min(pair) >= SMALLEST_CELL and not any(np.allclose(pair, other, 0.01, 0.5) for other in kept):
            kept.append(pair)
    return kept


def _lines(grey: Image.Image, pitch: float, other_pitch: float) -> tuple[float, float]:
    """The exact pitch of the upright lines, and the place of one of them."""
    edges = _long_edges(grey, other_pitch / 5, 4)[::2]
    shift = round(pitch)
    near = np.maximum(edges, np.maximum(np.roll(edges, 1, 1), np.roll(edges, -1, 1)))
    # Only edges with a like one a cell away count, which leaves out most of the window around the board.
    profile = (edges * np.maximum(np.roll(near, shift, 1), np.roll(near, -shift, 1))).sum(axis=0)
    places = np.arange(len(profile)) + 0.5
    spectrum = np.abs(np.fft.rfft(profile - profile.mean(), 1 << 15))
    reach = 0.7 + pitch / 50
    pitches = np.linspace(pitch - reach, pitch + reach, 281)
    harmonics = np.arange(1, max(2, int(pitch / 4)) + 1)[:, None]
    comb = np.interp(harmonics / pitches * (1 << 15), np.arange(len(spectrum)), spectrum) ** 2
    pitch = float(pitches[comb.sum(axis=0).argmax()])
    # A bevel or a gap is several edges, and the line is in the middle of them.
    phases = np.linspace(0, pitch, 40, endpoint=False)
    offsets = ((places - phases[:, None]) / pitch + 0.5) % 1 - 0.5
    weights = profile * np.clip((0.26 - np.abs(offsets)) / 0.12, 0, 1)
    best = weights.sum(axis=1).argmax()
    return pitch, float(phases[best] + pitch * (weights[best] @ offsets[best]) / (weights[best].sum() + 1e-9))


def _fitted(greys: Greys, width: float, height: float, box: Box) -> tuple[float, Place]:
    """The best rectangle of cells of about this size, in or near the box that its lines are fitted to."""
    size, outward = greys.upright.size, np.array([-width, -height, width, height])
    left, top, right, bottom = map(int, np.clip(box + outward / 4, 0, size * 2))
    width, x = _lines(greys.upright.crop((left, top, right, bottom)), width, height)
    height, y = _lines(greys.turned.crop((top, left, bottom, right)), height, width)
    # A cell may reach a little past the border of the picture.
    near = np.clip(box + 6 * outward, 0, size * 2) + outward / 5
    x, y = near[0] + (left + x - near[0]) % width, near[1] + (top + y - near[1]) % height
    whole = Place(float(x), float(y), width, height, int((near[2] - x) / width), int((near[3] - y) / height))
    return _best_rectangle(whole, _enclosure(greys, whole) - 0.4) if min(whole.columns, whole.rows) >= 2 else (0, whole)


def turned(place: Place) -> Place:
    return Place(place.top, place.left, place.cell_height, place.cell_width, place.rows, place.columns)


def line_steps(grey: Image.Image, place: Place, bands: int) -> Floats:
    """The steps near each upright line, by row of cells, band of that row, line and distance from the line."""
    around = replace(place, left=place.left - place.cell_width / 2, columns=place.columns + 1)
    pixels = around.resampled(grey, _SAMPLES, bands).reshape(place.rows, bands, -1, _SAMPLES)
    near = pixels[..., _SAMPLES // 2 - 4 : _SAMPLES // 2 + 4]
    return (near[..., 2:] - near[..., :-2]) / _CLEAR_STEP


def _sides(grey: Image.Image, place: Place) -> list[Floats]:
    """How clear each cell's left side is, and its right."""
    lines = np.abs(line_steps(grey, place, 8)[:, 1:-1].clip(-1, 1).mean(axis=1)).max(axis=-1)
    return [lines[:, :-1], lines[:, 1:]]


def parting_lines(greys: Greys, place: Place) -> tuple[Floats, Floats]:
    """From 0 to 1, how clear the lines between the cells are in each column, and in each row."""
    in_columns, in_rows = _sides(greys.turned, turned(place))[0], _sides(greys.upright, place)[0]
    return (in_columns[:, 1:] ** 2).mean(axis=1), (in_rows[:, 1:] ** 2).mean(axis=1)


def _enclosure(greys: Greys, place: Place) -> Floats:
    """From 0 to 1, how clear the two weakest sides of each cell are."""
    sides = [*_sides(greys.upright, place), *(side.T for side in _sides(greys.turned, turned(place)))]
    weakest: Floats = (np.sort(sides, axis=0)[:2] ** 2).mean(axis=0)
    return weakest


def _best_rectangle(place: Place, scores: Floats) -> tuple[float, Place]:
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best = 0.0, place
    for top in range(place.rows):
        strips = sums[top + 1 :] - sums[top]
        gains = strips - np.minimum.accumulate(strips, axis=1)
        last, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
        if gains[last, right] > best[0]:
            left = int(strips[last, :right].argmin())
            best = float(gains[last, right]), place.part(top, left, last + 1, right - left)
    return best
