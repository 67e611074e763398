"""Estimates for a whole model: counted components and sampled ones, joined through the total in logarithms."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cspmine.base.budget import Allowance, Meter
from cspmine.counting.estimates.chains import Samples, sample
from cspmine.counting.estimates.intervals import intervals
from cspmine.counting.estimates.listing import Floats, in_logs, listed, log
from cspmine.counting.exact.tally import Tally
from cspmine.counting.shares import Interval, Share
from cspmine.model.components import Split, merged
from cspmine.model.propagation import UnsatisfiableError

ESTIMATING_WORK = 1_500_000
"""Solutions listed, or their like, for one estimate at the usual budget."""

_NOTHING_SAMPLED = Samples(np.zeros((1, 1, 0)), np.ones((1, 1, 1)), np.zeros(0, bool))


class _Product(NamedTuple):
    log_ways: Floats
    halves: tuple["_Product", ...]


def approximate(
    parts: Split, total: int | None, tallies: Mapping[int, Tally], seed: str, meter: Meter
) -> tuple[list[list[Share]], Share]:
    """The chances in each box of each component, and in the interior. `tallies` has the components already counted."""
    allowance = Allowance(meter, ESTIMATING_WORK, "Estimating")
    counted = {}
    for number, component in enumerate(parts.components):
        tally = in_logs(tallies[number]) if number in tallies else listed(component, allowance)
        if tally is not None:
            counted[number] = tally
    wide = merged([component for number, component in enumerate(parts.components) if number not in counted])
    product = _multiply([tally.log_ways for tally in counted.values()] or [np.zeros(1)], meter)
    frontier = sum(tally.fewest for tally in counted.values()) + np.arange(wide.size + len(product.log_ways))
    log_fillings = np.zeros(len(frontier))
    if total is not None:
        log_fillings += [_log_choose(len(parts.interior), total - mines) for mines in frontier.tolist()]
    log_weights = _slide(log_fillings, product.log_ways, meter)
    if not np.isfinite(log_weights).any():
        raise UnsatisfiableError
    mined, by_count, unmoved = sample(wide, log_weights, seed, allowance) if wide.boxes else _NOTHING_SAMPLED

    def estimated(sums: Floats) -> list[Interval]:
        return intervals(sums, by_count.sum(axis=2))

    # Given the mines that the sampled boxes hold, everything else follows by counting.
    log_shares = log(by_count) - np.where(np.isfinite(log_weights), log_weights, 0)
    shared = dict(zip(counted, _share_out(product, _slide(log_fillings, log_shares, meter), meter), strict=False))
    sampled = iter(intervals(mined, by_count.sum(axis=2), unmoved))
    boxes: list[list[Share]] = []
    for number, component in enumerate(parts.components):
        if number not in counted:
            boxes.append([next(sampled) for _ in component.boxes])
        elif number in tallies and len(tallies[number].ways) == 1:
            boxes.append([(sum(ways), tallies[number].ways[0]) for ways in tallies[number].mined])
        else:
            boxes.append([*estimated(np.exp(shared[number] + counted[number].log_ways) @ counted[number].chances)])
    if total is None:
        return boxes, (1, 2)
    filled = _slide(log_fillings + log(np.maximum(total - frontier, 0)), log_shares, meter)
    interior = np.exp(filled + product.log_ways).sum(axis=2, keepdims=True) / max(len(parts.interior), 1)
    return boxes, estimated(interior)[0]


def _multiply(factors: Sequence[Floats], meter: Meter) -> _Product:
    if len(factors) == 1:
        return _Product(factors[0], ())
    left, right = _multiply(factors[: len(factors) // 2], meter), _multiply(factors[len(factors) // 2 :], meter)
    padded = np.pad(left.log_ways, len(right.log_ways) - 1, constant_values=-np.inf)
    return _Product(_slide(padded, right.log_ways[::-1], meter), (left, right))


def _share_out(product: _Product, weights: Floats, meter: Meter) -> list[Floats]:
    if not product.halves:
        return [weights]
    return [
        shared
        for half, other in (product.halves, product.halves[::-1])
        for shared in _share_out(half, _slide(weights, other.log_ways, meter), meter)
    ]


def _slide(long: Floats, short: Floats, meter: Meter) -> Floats:
    """The logarithmic dot product of `short` with each stretch of `long`. Either may have a row for each batch."""
    places = long.shape[-1] - short.shape[-1] + 1
    sums = long[..., :places] + short[..., :1]
    for start in range(1, short.shape[-1]):
        if np.isfinite(short[..., start]).any():
            meter.check()
            sums = np.logaddexp(sums, long[..., start : start + places] + short[..., start, None])
    return sums


def _log_choose(cells: int, mines: int) -> float:
    if not 0 <= mines <= cells:
        return -math.inf
    return math.lgamma(cells + 1) - math.lgamma(mines + 1) - math.lgamma(cells - mines + 1)
