"""From weighted samples to chances with 95% intervals."""

import numpy as np
from numpy.typing import NDArray

from cspmine.counting.estimates.listing import Floats
from cspmine.counting.shares import Interval

_T_95 = (12.71, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160, 2.145, 2.131)
"""Student's t, for 2 to 16 groups."""

_LEAST_CHANCE = 1e-9  # an estimate is never a certainty
_UNSEEN = 0.0015  # the spread says nothing of solutions that no move leads to
_CHANCE_SPREAD = 2  # groups that mix well seldom differ by more than this many times the variance of their batches


def intervals(mined: Floats, weights: Floats, unmoved: NDArray[np.bool_] | bool = False) -> list[Interval]:
    """`mined[group, batch, box]` is the part of `weights[group, batch]` that has a mine on a cell of the box.

    The batches of a group share a start. If groups differ more than their batches do, the chains still remember their
    starts. Starts are no fair sample, so that part of the spread does not average out, and it counts in full.
    """
    whole = weights.sum()
    means = mined.sum(axis=(0, 1)) / whole
    margins = np.full_like(means, 2 * _LEAST_CHANCE)
    groups, batches = weights.shape
    if groups > 1:  # or else nothing was sampled
        errors = (mined - weights[..., None] * means) / whole
        counting = min(max(round(whole**2 / np.square(weights.sum(axis=1)).sum()), 2), groups)
        between = np.square(errors.sum(axis=1)).sum(axis=0) * counting / (counting - 1)
        within = batches * errors.var(axis=1, ddof=1).sum(axis=0)
        remembered = groups * np.maximum(between - _CHANCE_SPREAD * within, 0)
        margins += _T_95[counting - 2] * np.sqrt(between) + np.sqrt(remembered) + _UNSEEN
        margins += unmoved * 3 / groups  # what none of n starts shows may still have a chance of 3 in n
    means = means.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return [
        Interval(mean, max(mean - margin, 0.0), min(mean + margin, 1.0))
        for mean, margin in zip(means.tolist(), margins.tolist(), strict=True)
    ]
