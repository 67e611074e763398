"""Estimates for a whole model: counted components and sampled ones, joined through the total in logarithms."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Allowance, Meter
from cspmine.counting.chains import Floats, Samples, sample
from cspmine.counting.shares import Interval, Share
from cspmine.counting.tally import Tally
from cspmine.counting.windows import Window
from cspmine.model.components import Component, Split, merged
from cspmine.model.propagation import UnsatisfiableError

ESTIMATING_WORK = 1_500_000
"""Solutions listed, or their like, for one estimate at the usual budget."""

_SMALL_SOLUTIONS = 3000  # a component with no more than these is listed outright
_SMALL_BOXES = 120
_T_95 = 2.131  # Student's t for 16 chains
_SWEEPS_TO_FORGET = 10  # about how long a chain takes to give a fresh sample on a hard frontier
_LEAST_CHANCE = 1e-9  # an estimate is never a certainty


class _LogTally(NamedTuple):
    fewest: int
    log_ways: Floats  # [mines - fewest]
    chances: Floats  # [mines - fewest, box]


class _Product(NamedTuple):
    log_ways: Floats
    halves: tuple["_Product", ...]


def approximate(
    parts: Split, total: int, tallies: Mapping[int, Tally], seed: str, meter: Meter
) -> tuple[list[list[Share]], Interval]:
    """The chances in each box of each component, and in the interior. `tallies` has the components already counted."""
    allowance = Allowance(meter, ESTIMATING_WORK, "Estimating")
    counted = {}
    for number, component in enumerate(parts.components):
        tally = _in_logs(tallies[number]) if number in tallies else _listed(component, allowance)
        if tally is not None:
            counted[number] = tally
    wide = merged([component for number, component in enumerate(parts.components) if number not in counted])
    product = _multiply([tally.log_ways for tally in counted.values()] or [np.zeros(1)], meter)
    in_interior = total - sum(tally.fewest for tally in counted.values()) - np.arange(wide.size + len(product.log_ways))
    log_fillings = np.array([_log_choose(len(parts.interior), mines) for mines in in_interior.tolist()])
    log_weights = _slide(log_fillings, product.log_ways, meter)
    if not np.isfinite(log_weights).any():
        raise UnsatisfiableError
    samples = (
        sample(wide, log_weights, seed, allowance) if wide.boxes else Samples(np.zeros((1, 0)), np.ones((1, 1)), 0)
    )

    # Given the mines that the sampled boxes hold, everything else follows by counting.
    log_shares = _log(samples.count_shares) - np.where(np.isfinite(log_weights), log_weights, 0)
    weights = _slide(log_fillings, log_shares, meter)
    filled = _slide(log_fillings + _log(np.maximum(in_interior, 0)), log_shares, meter)
    interior = np.exp(filled + product.log_ways).sum(axis=1, keepdims=True) / max(len(parts.interior), 1)
    shared = dict(zip(counted, _share_out(product, weights, meter), strict=False))
    sampled = iter(_intervals(samples.chances, samples.sweeps))
    boxes: list[list[Share]] = []
    for number, component in enumerate(parts.components):
        if number not in counted:
            boxes.append([next(sampled) for _ in component.boxes])
        elif number in tallies and len(tallies[number].ways) == 1:
            boxes.append([(sum(mined), tallies[number].ways[0]) for mined in tallies[number].mined])
        else:
            boxes.append([*_intervals(np.exp(shared[number] + counted[number].log_ways) @ counted[number].chances)])
    return boxes, _intervals(interior)[0]


def _intervals(by_chain: Floats, sweeps: int = 0) -> list[Interval]:
    chains = len(by_chain)
    means = by_chain.mean(axis=0).clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    margins = np.full_like(means, 2 * _LEAST_CHANCE)
    if chains > 1:
        margins += _T_95 * by_chain.std(axis=0, ddof=1) / math.sqrt(chains)
    if sweeps:
        # The spread says nothing of what is too rare to have been seen.
        margins += 1 / (chains * (1 + sweeps / _SWEEPS_TO_FORGET))
    return [
        Interval(mean, max(mean - margin, 0.0), min(mean + margin, 1.0))
        for mean, margin in zip(means.tolist(), margins.tolist(), strict=True)
    ]


def _listed(component: Component, allowance: Allowance) -> _LogTally | None:
    if len(component.boxes) > _SMALL_BOXES:
        return None
    window = Window(component, range(len(component.boxes)))
    needs = tuple(component.constraints[number].low for number in window.constraints)
    solutions = window.solutions(needs, _SMALL_SOLUTIONS, allowance)
    if solutions is None:
        return None
    if not len(solutions.counts):
        raise UnsatisfiableError
    fewest = int(solutions.counts.min())
    weights = np.exp(solutions.log_ways)
    ways = np.bincount(solutions.counts - fewest, weights)
    mines = np.zeros((len(ways), len(component.boxes)))
    np.add.at(mines, solutions.counts - fewest, weights[:, None] * solutions.mines)
    return _LogTally(fewest, _log(ways), mines / np.maximum(ways, 1)[:, None] / window.sizes)


def _in_logs(tally: Tally) -> _LogTally:
    chances = np.zeros((len(tally.ways), len(tally.mined)))
    for box, mined in enumerate(tally.mined):
        chances[: len(mined), box] = [part / max(whole, 1) for part, whole in zip(mined, tally.ways, strict=False)]
    return _LogTally(tally.fewest, np.array([math.log(ways) if ways else -np.inf for ways in tally.ways]), chances)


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
    """The logarithmic dot product of `short` with each stretch of `long`. Either may have a row for each chain."""
    places = long.shape[-1] - short.shape[-1] + 1
    sums = long[..., :places] + short[..., :1]
    for start in range(1, short.shape[-1]):
        if np.isfinite(short[..., start]).any():
            meter.check()
            sums = np.logaddexp(sums, long[..., start : start + places] + short[..., start, None])
    return sums


def _log(values: NDArray[Any]) -> Floats:
    with np.errstate(divide="ignore"):
        logs: Floats = np.log(values)
    return logs


def _log_choose(cells: int, mines: int) -> float:
    if not 0 <= mines <= cells:
        return -math.inf
    return math.lgamma(cells + 1) - math.lgamma(mines + 1) - math.lgamma(cells - mines + 1)
