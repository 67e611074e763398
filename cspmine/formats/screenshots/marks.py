"""Naming what each cell shows. The network proposes, and the other cells of the same board must bear it out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cspmine.formats.screenshots.masks import Ints, Mask
from cspmine.formats.screenshots.networks import CELL_KINDS, SIDE, Floats, cell_chances, levelled

BLANK, FLAG, QUESTION, MINE, OTHER = map(CELL_KINDS.index, " FQ*~")
DIGITS = slice(1, 9)

_MOST_RETRIED = 80
_GROUP = 3  # this many cells of a kind show what it looks like on this board
_SURE_IN_A_GROUP = 0.75
_TWINS = 0.3  # the most that two like glyphs differ, as a share of one of them
_SURE_ALONE = 0.93
_SURE_AGAINST_LOOKS = 0.98
_FAINT = 28  # a sharpness below that of any glyph but a dimmed one


@dataclass(frozen=True)
class Marks:
    """For each cell in reading order: the chance of each kind, the likeliest kind, and whether that is beyond doubt."""

    chances: Floats
    kinds: Ints
    sure: Mask
    plain: Mask  # with nothing sharp in the middle

    def surely(self, *kinds: int) -> Mask:
        return self.sure & np.isin(self.kinds, kinds)

    @property
    def digits(self) -> Mask:
        return self.surely(*range(1, 9))


def name_marks(cells: Floats, close_ups: Callable[[], Floats]) -> Marks:
    chances, sharpness = _steady_chances(cells), _sharpness(cells)
    shapes = _middles(levelled(cells))
    if (small := _small_glyphs(shapes) & (sharpness > _FAINT) & (chances[:, BLANK] < 0.9)).any():
        views = np.stack([chances[small], _steady_chances(close_ups()[small])])
        weights = 1 / (1.02 - views.max(axis=-1, keepdims=True))  # the view that is surer counts for more
        chances[small] = (views * weights).sum(axis=0) / weights.sum(axis=0)
    kinds, confidence = chances.argmax(axis=1), chances.max(axis=1)
    sure = confidence > np.where(kinds == BLANK, 0.6, _SURE_ALONE)
    # The network sees every cell at full contrast, so it can take noise or a glow for a glyph.
    glyphs = sure & (kinds != BLANK) & (kinds <= FLAG)
    plain = sharpness < (0.27 * np.median(sharpness[glyphs]) if glyphs.any() else _FAINT)
    faint = plain & ((confidence < _SURE_ALONE) | (kinds > 8))
    # A faint flag stays in doubt, since to miss one would make the counter's total wrong.
    kinds[faint], sure[faint] = BLANK, chances[faint, FLAG] < _SURE_IN_A_GROUP
    groups = {
        kind: members
        for kind in (*range(1, FLAG + 1), MINE)
        if len(members := np.flatnonzero((kinds == kind) & (confidence > _SURE_IN_A_GROUP))) >= _GROUP
    }
    sure &= ~np.isin(kinds, list(groups.keys() - {MINE}))  # the mine that was hit has a look of its own
    for kind, members in groups.items():
        model = np.median(shapes[members], axis=0)
        distances = np.linalg.norm(shapes - model, axis=1) / np.linalg.norm(model)
        alike, twins = distances < min(0.25 + 2 * np.median(distances[members]), 0.55), distances < _TWINS
        sure &= (
            ~twins | np.isin(kinds, [BLANK, *groups]) | (confidence > _SURE_AGAINST_LOOKS)
        )  # a rare kind must look new
        adopted = twins & ~sure & (chances[:, kind] > 0.3) & (confidence[members].mean() > 0.9)
        kinds[adopted], sure[adopted] = kind, True
        likely = (kinds == kind) & (confidence > 0.6)
        sure |= likely & alike
        if len(odd := np.flatnonzero(likely & ~alike)[:_MOST_RETRIED]):
            sure[odd] |= _shifted_chances(cells[odd])[..., kind].min(axis=0) > _SURE_AGAINST_LOOKS
        for index in odd:
            # A glyph may be dimmed or inverted, or something may lie over it.
            recoloured = confidence[index] > _SURE_ALONE and _has_outline_of(shapes[index], shapes[members])
            sure[index] |= recoloured or _shows_ink_of(cells[index], cells[members])
    return Marks(chances, kinds, sure & (kinds != OTHER), plain)


def _small_glyphs(shapes: Floats) -> Mask:
    """Which cells have all their ink in the middle half."""
    ink = np.abs(shapes).reshape(-1, 8, 8, 3).max(axis=-1)
    rim = np.concatenate([ink[:, 0], ink[:, -1], ink[:, :, 0], ink[:, :, -1]], axis=1)
    return np.asarray(np.sort(rim, axis=1)[:, -2] < 0.25 * ink.max(axis=(1, 2)))


def _steady_chances(cells: Floats) -> Floats:
    """The network's chances. For a cell that is unclear or rare, their mean over small shifts, which is steadier."""
    chances = cell_chances(cells)
    kinds = chances.argmax(axis=1)
    again = np.flatnonzero((chances.max(axis=1) < 0.98) | (np.bincount(kinds)[kinds] < _GROUP))[:_MOST_RETRIED]
    if len(again):
        chances[again] = (chances[again] + _shifted_chances(cells[again]).sum(axis=0)) / 5
    return chances


def _shifted_chances(cells: Floats) -> Floats:
    padded = np.pad(cells, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge")
    return np.stack([cell_chances(padded[:, y : y + SIDE, x : x + SIDE]) for y, x in ((0, 1), (1, 0), (1, 2), (2, 1))])


def _sharpness(cells: Floats) -> Floats:
    """The strength of the sharpest strokes in the middle of each cell. An even slope has none."""
    middles = cells[:, 3:-3, 3:-3]
    across = np.abs(2 * middles[:, 3:-3, 3:-3] - middles[:, 3:-3, :-6] - middles[:, 3:-3, 6:])
    down = np.abs(2 * middles[:, 3:-3, 3:-3] - middles[:, :-6, 3:-3] - middles[:, 6:, 3:-3])
    strengths: Floats = np.percentile(np.maximum(across, down).max(axis=-1), 95, axis=(1, 2))
    return strengths


def _middles(cells: Floats) -> Floats:
    """The part of each cell where a glyph lies, at half the size, so that a shift of a pixel matters little."""
    middles: Floats = cells[:, 4:-4, 4:-4].reshape(len(cells), 8, 2, 8, 2, 3).mean(axis=(2, 4))
    return middles.reshape(len(cells), -1)


def _has_outline_of(shape: Floats, members: Floats) -> bool:
    inks = [np.linalg.norm(each.reshape(-1, 3), axis=1) for each in (shape, np.median(members, axis=0))]
    return bool(np.corrcoef(inks)[0, 1] > 0.85)


def _shows_ink_of(cell: Floats, members: Floats) -> bool:
    """Whether much of the members' glyph is there, in its own colour, and little of that colour is anywhere else."""
    model, cell = np.median(members, axis=0)[3:-3, 3:-3], cell[3:-3, 3:-3]
    ground = np.median(np.concatenate([model[0], model[-1], model[:, 0], model[:, -1]]), axis=0)
    strength = np.linalg.norm(model - ground, axis=-1)
    ink, bare = strength > 0.7 * strength.max(), strength < 0.15 * strength.max()
    inked = np.linalg.norm(cell - np.median(model[ink], axis=0), axis=-1) < 0.4 * strength.max()
    return bool(inked[ink].mean() > 0.4 and inked[bare].sum() < 0.25 * ink.sum())
