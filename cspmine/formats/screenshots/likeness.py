"""Comparing pieces of a picture with the cells of its board."""

import numpy as np

from cspmine.formats.screenshots.masks import Mask
from cspmine.formats.screenshots.networks import Floats

NOISE = 3  # levels of 255, on average
MIDDLE = np.s_[:, 5:-5:2, 5:-5:2]
_MOST_EXAMPLES = 80


def spread(pieces: Floats) -> Floats:
    """How far the pixels of each piece lie from its mean colour."""
    spreads: Floats = np.abs(pieces - pieces.mean(axis=(1, 2), keepdims=True)).mean(axis=(1, 2, 3))
    return spreads


def alike(pieces: Floats, examples: Floats) -> Mask:
    """Which pieces differ from some example by much less than its own pattern does from a plain colour.

    A frame can have a cell's bevel in one direction, so a piece must also vary as the example does in each.
    """
    if not len(pieces) or not len(examples):
        return np.zeros(len(pieces), bool)
    examples = examples[:: len(examples) // _MOST_EXAMPLES + 1]
    flat = examples.reshape(len(examples), -1)
    distances = np.array([np.abs(flat - piece.ravel()).mean(axis=1) for piece in pieces])
    varied = (_variation(pieces)[:, None] > _variation(examples) / 2 - 0.3).all(axis=-1)
    return np.asarray((varied & (distances < NOISE + 0.4 * spread(examples))).any(axis=1))


def _variation(pieces: Floats) -> Floats:
    """The mean step from pixel to pixel, down and across."""
    return np.stack([np.abs(np.diff(pieces, axis=axis)).mean(axis=(1, 2, 3)) for axis in (1, 2)], axis=-1)
