"""Reading seven-segment displays."""

from collections.abc import Iterator
from itertools import compress, islice, product

import numpy as np
from PIL import Image, ImageFilter

from cspmine.formats.screenshots.masks import Mask, patch_boxes
from cspmine.formats.screenshots.networks import Floats
from cspmine.formats.screenshots.place import Place

# The lit segments: a at the top, b to f clockwise, g in the middle. h and i are the two holes, and are never lit.
_LIT = {
    "abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5", "acdefg": "6", "cdefg": "6",
    "abc": "7", "abcf": "7", "abcdefg": "8", "abcdfg": "9", "abcfg": "9", "g": "-",
}  # fmt: skip
_HEIGHT = 48
_INSET = 3  # from a digit's outline to the middle of a segment
_ACROSS = np.array([0.5, 1, 1, 0.5, 0, 0, 0.5, 0.5, 0.5])
_DOWN = np.round(_INSET + (_HEIGHT - 1 - 2 * _INSET) * np.array([0, 1, 3, 4, 3, 1, 2, 1, 3]) / 4).astype(int)
_LEAST_MARGIN = 0.22  # between the dimmest lit segment and the brightest unlit one, as a share of full brightness
_MOST_TRIED = 12  # displays of each polarity


def displays(picture: Image.Image, place: Place) -> Iterator[tuple[float, int | None]]:
    """Each red display above the board: how far across the board it is, from 0 to 1, and its number if it is clear."""
    left, top, right, _ = place.box
    cell = place.cell_height
    box = max(0, int(left - cell)), max(0, int(top - 6 * cell)), min(picture.width, int(right + cell)), int(top)
    if box[3] - box[1] < 8:
        return
    pixels = np.asarray(picture.crop(box), np.int16)
    red, others = pixels[..., 0], pixels[..., 1:].max(axis=-1)
    for middle, face in _faces(red, (red - others > 60) & (others < 0.55 * red), cell):
        yield (box[0] + middle - left) / (right - left), _number(face)


def other_displays(picture: Image.Image, place: Place) -> Iterator[int | None]:
    """The number in whatever may be a display, of any colour and in any place. None can be believed alone."""
    factor = max(1, int(place.cell_height / 24))
    grey, place = picture.convert("L").reduce(factor), place.scaled(1 / factor)
    contrast = np.asarray(grey, np.int16) - np.asarray(grey.filter(ImageFilter.BoxBlur(place.cell_height)))
    left, top, right, bottom = (max(0, round(edge)) for edge in place.box)
    contrast[top:bottom, left:right] = 0
    for ink in (contrast.clip(0), (-contrast).clip(0)):
        yield from (_number(face) for _, face in islice(_faces(ink, ink > 80, place.cell_height), _MOST_TRIED))


def _faces(levels: np.ndarray, inked: Mask, cell: float) -> Iterator[tuple[float, Floats]]:
    """Each patch of ink in the shape of a display: its middle from the left, and its levels at a fixed height."""
    joined = Image.fromarray(inked.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur((cell * 0.35, cell * 0.08)))
    for x0, y0, x1, y1 in patch_boxes(np.asarray(joined) > 0).tolist():
        ink = np.where(inked[y0:y1, x0:x1], levels[y0:y1, x0:x1], 0)
        rows, columns = np.nonzero(ink > 0.7 * np.percentile(ink, 97))
        if not len(rows):
            continue
        height, width = np.ptp(rows) + 1, np.ptp(columns) + 1
        if height >= max(9, 0.5 * cell) and 0.9 < width / height < 3.5:
            lit = levels[y0 + rows.min() :, x0 + columns.min() :][:height, :width].astype(np.uint8)
            face = Image.fromarray(lit).resize((round(_HEIGHT * width / height), _HEIGHT))
            yield (x0 + x1) / 2, np.asarray(face.filter(ImageFilter.BoxBlur(1.5)), np.float32)


def _number(levels: Floats) -> int | None:
    """Try each spacing of the digits, from the right, and keep the one that parts lit from unlit most clearly."""
    levels = levels / max(1.0, float(np.percentile(levels, 97)))
    width = levels.shape[1]
    margins: dict[str, float] = {}
    for pitch, share in product(range(24, 46), (0.68, 0.74, 0.8, 0.86)):
        rights = np.arange(width - 1 - _INSET, -_INSET, -pitch)[::-1]
        places = np.round(rights[:, None] - (1 - _ACROSS) * (pitch * share - 2 * _INSET)).astype(int)
        samples = np.where(places >= 0, levels[_DOWN, places.clip(0)], 0)
        lit = samples > 0.62
        text = "".join(_LIT.get("".join(compress("abcdefghi", row)), "?") for row in lit.tolist())
        if text.removeprefix("-").isdecimal() and len(text) >= 2:
            margins[text] = max(margins.get(text, 0), samples[lit].min() - samples[~lit].max())
    clear = [text for text, margin in margins.items() if margin > max(_LEAST_MARGIN, max(margins.values()) - 0.1)]
    return int(clear[0]) if len(clear) == 1 else None
