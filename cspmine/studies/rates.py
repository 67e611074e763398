"""Rates and means with 95% intervals, from integer totals."""

import math
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    """A measured `value`, and its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float


def proportion(successes: int, trials: int, unknown: int = 0) -> Rate | None:
    """Wilson's interval, widened so that it holds whichever way the `unknown` trials would have gone."""
    if trials == 0:
        return None
    most = min(successes + unknown, trials)
    return Rate(successes / trials, _wilson_low(successes, trials), 1 - _wilson_low(trials - most, trials))


def _wilson_low(successes: int, trials: int) -> float:
    if successes == 0:
        return 0.0
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)


def mean(total: int, squares: int, count: int, *, unit: int = 1, most: float = math.inf) -> Rate | None:
    """The normal interval of a mean of numbers from 0 to `most`, each measured in parts of `unit`.

    The variance includes two imagined values one unit from the mean, so that a few equal results do not claim
    certainty. Their weight vanishes as the count grows.
    """
    if count == 0 or unit == 0:
        return None
    value = total / count / unit
    scatter = (squares * count - total**2) / count / unit**2
    margin = _Z * math.sqrt((scatter + 2) / (count + 1) / count)
    return Rate(value, max(value - margin, 0.0), min(value + margin, most))


def paired_difference(only_first: int, only_second: int, pairs: int, unknown: tuple[int, int] = (0, 0)) -> Rate | None:
    """The first success rate less the second, on the same trials, with Agresti and Min's (2005) interval.

    `unknown` counts the trials of each side that are recorded as failures but might have been successes.
    """
    if pairs == 0:
        return None
    lead, padded = only_first - only_second, pairs + 2
    margin = _Z * math.sqrt(only_first + only_second + 1 - lead**2 / padded) / padded
    low = lead / padded - margin - unknown[1] / pairs
    high = lead / padded + margin + unknown[0] / pairs
    return Rate(lead / pairs, max(min(low, lead / pairs), -1.0), min(max(high, lead / pairs), 1.0))
