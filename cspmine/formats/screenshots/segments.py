"""Reading red seven-segment displays."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from PIL import Image, ImageFilter

from cspmine.formats.screenshots.masks import patch_boxes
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


def displays(picture: Image.Image, place: Place) -> Iterator[tuple[float, int | None]]:
    """Each display above the board: how far across the board it is, from 0 to 1, and its number if that is clear."""
    left, top, right, _ = place.box
    cell = place.cell_height
    box = max(0, int(left - cell)), max(0, int(top - 6 * cell)), min(picture.width, int(right + cell)), int(top)
    if box[3] - box[1] < 8:
        return
    strip = picture.crop(box)
    pixels = np.asarray(strip, np.int16)
    redness = pixels[..., 0] - pixels[..., 1:].max(axis=-1)
    red = (redness > 60) & (pixels[..., 1:].max(axis=-1) < 0.55 * pixels[..., 0])
    joined = Image.fromarray(red.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur((cell * 0.35, cell * 0.08)))
    for x0, y0, x1, y1 in patch_boxes(np.asarray(joined) > 0).tolist():
        levels = np.where(redness > 25, pixels[..., 0], 0)[y0:y1, x0:x1]
        rows, columns = np.nonzero(red[y0:y1, x0:x1] & (levels > 0.7 * np.percentile(levels, 97)))
        if not len(rows):
            continue
        height, width = np.ptp(rows) + 1, np.ptp(columns) + 1
        if height >= max(9, 0.5 * cell) and 0.9 < width / height < 3.5:
            lit = x0 + columns.min(), y0 + rows.min(), x0 + columns.max() + 1, y0 + rows.max() + 1
            face = strip.getchannel("R").crop(lit).resize((round(_HEIGHT * width / height), _HEIGHT))
            number = _number(np.asarray(face.filter(ImageFilter.BoxBlur(1.5)), np.float32))
            yield (box[0] + (x0 + x1) / 2 - left) / (right - left), number


def _number(levels: Floats) -> int | None:
    """Try each spacing of the digits, from the right, and keep the one that parts lit from unlit most clearly."""
    levels = levels / np.percentile(levels, 97)
    width = levels.shape[1]
    margins: dict[str, float] = {}
    for pitch, share in product(range(24, 46), (0.68, 0.74, 0.8, 0.86)):
        rights = np.arange(width - 1 - _INSET, -_INSET, -pitch)[::-1]
        places = np.round(rights[:, None] - (1 - _ACROSS) * (pitch * share - 2 * _INSET)).astype(int)
        samples = np.where(places >= 0, levels[_DOWN, places.clip(0)], 0)
        lit = samples > 0.62
        text = "".join(_LIT.get("".join(np.array(list("abcdefghi"))[row]), "?") for row in lit)
        if text.removeprefix("-").isdecimal() and len(text) >= 2:
            margins[text] = max(margins.get(text, 0), samples[lit].min() - samples[~lit].max())
    clear = [text for text, margin in margins.items() if margin > max(_LEAST_MARGIN, max(margins.values()) - 0.1)]
    return int(clear[0]) if len(clear) == 1 else None
