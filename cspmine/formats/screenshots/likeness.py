"""Comparing pieces of a picture with the cells of its board."""

import numpy as np

from cspmine.formats.screenshots.arrays import Mask
from cspmine.formats.screenshots.networks import Floats

NOISE = 3  # levels of 255, on average
MIDDLE = np.s_[:, 5:-5, 5:-5]
_MOST_EXAMPLES = 120


def spread(pieces: Floats) -> Floats:
    """How far the pixels of each piece lie from its mean colour."""
    spreads: Floats = np.abs(pieces - pieces.mean(axis=(1, 2), keepdims=True)).mean(axis=(1, 2, 3))
    return spreads


def alike(pieces: Floats, examples: Floats) -> Mask:
    """Which pieces differ from some example by much less than its own pattern does from a plain colour.

    A frame can have a cell's bevel in one direction, so a piece must also vary as the example does in each.
    """
    examples = examples[:: len(examples) // _MOST_EXAMPLES + 1]
    limits = NOISE + 0.4 * spread(examples)
    least_down, least_across = (np.abs(np.diff(examples, axis=axis)).mean(axis=(1, 2, 3)) / 2 - 0.3 for axis in (1, 2))

    def is_alike(piece: Floats) -> bool:
        down, across = (np.abs(np.diff(piece, axis=axis)).mean() for axis in (0, 1))
        near = np.abs(examples - piece).mean(axis=(1, 2, 3)) < limits
        return bool((near & (down > least_down) & (across > least_across)).any())

    return np.array([is_alike(piece) for piece in pieces], bool)
