"""Sampling the components that are too wide to count.

A chain holds one solution. Each step frees a window, weighs all of its solutions, adds their mean to the estimate and
draws one: block Gibbs sampling. A single chain can stick, so several start from unrelated solutions, and their spread
gives the intervals.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError
from cspmine.base.randomness import RandomSource
from cspmine.counting.windows import Solutions, Window
from cspmine.model.components import Component
from cspmine.model.propagation import UnsatisfiableError
from cspmine.solvers.sat import Sat, box_mines, encode_component

Floats = NDArray[np.float64]

CHAINS = 16
_TYPICAL_SOLUTIONS = 15  # a window grows until it has about this many, so it reaches further where the clues are tight
_MOST_SOLUTIONS = 600
_MANY_BOXES = 500  # past these, more sweeps are worth more than overlapping windows
_WORK_A_STEP = 8
_WARM_UP_SHARE = 0.25
_ENOUGH_SWEEPS = 400  # at the usual budget
_STRAY_PENALTY = 0.4  # in log weight, times the square of the mines by which a chain misses the total
_CELLS_A_STRAY_MINE = 300  # among this many cells, one mine more or less moves a chance far less than sampling does


class Samples(NamedTuple):
    chances: Floats  # [chain, box]: the chance of a mine on a cell of the box
    count_shares: Floats  # [chain, mines]: how often the sampled boxes held that many mines in all
    sweeps: int


class _Guide(NamedTuple):
    """A chain held to an exact total can hardly move, so it may stray a little from the mine counts `allowed`."""

    log_weights: Floats
    allowed: NDArray[np.bool_]
    kept: NDArray[np.bool_]  # the mine counts at which a solution adds to the estimate


class _Chain:
    def __init__(self, mines: list[int], guide: _Guide, source: RandomSource) -> None:
        self.mines = np.array(mines, np.int8)
        self.count = sum(mines)
        self.sums = np.zeros(len(mines))
        self.visits = np.zeros(len(mines))
        self.counts_seen = np.zeros(len(guide.log_weights))
        self._guide = guide
        self._source = source

    def step(self, window: Window, record: bool, allowance: Allowance) -> None:
        allowance.spend(_WORK_A_STEP)
        held = self.mines[window.boxes].tolist()
        # Whether a window has too many solutions depends only on the boxes outside it, so staying put adds no bias.
        solutions = window.remembered_solutions(window.needs(held), _MOST_SOLUTIONS, allowance) or Solutions.only(held)
        counts = self.count - sum(held) + solutions.counts
        log_weights = solutions.log_ways + self._guide.log_weights[counts]
        weights = np.exp(log_weights - log_weights.max())
        running = weights.cumsum()
        drawn = running.searchsorted(self._source.below(2**32) / 2**32 * running[-1], side="right")
        self.mines[window.boxes] = solutions.mines[drawn]
        self.count = int(counts[drawn])
        if record:
            weights *= self._guide.kept[counts] / running[-1]
            self.sums[window.boxes] += weights @ solutions.mines
            self.visits[window.boxes] += weights.sum()
            self.counts_seen[self.count] += self._guide.allowed[self.count]


def sample(wide: Component, log_weights: Floats, seed: str, allowance: Allowance) -> Samples:
    """`log_weights[k]` weighs a solution with k mines by what the rest of the board can then do."""
    guide = _guide(log_weights)
    sources = [RandomSource(seed, purpose="estimate", index=chain) for chain in range(CHAINS)]
    chains = [_Chain(_some_solution(wide, source, allowance), guide, source) for source in sources]
    windows = list(_covering_windows(wide, chains, allowance))
    enough = _ENOUGH_SWEEPS * allowance.meter.budget.work
    warm = allowance.left * (1 - _WARM_UP_SHARE)
    sweeps = recorded = 0
    cost = 0.0
    while recorded < enough and (allowance.left > 1.5 * cost or not recorded):
        before = allowance.left
        record = sweeps > 0 and (allowance.left < warm or sweeps > enough * _WARM_UP_SHARE)
        for chain in chains:
            for window in windows:
                chain.step(window, record, allowance)
        cost = before - allowance.left
        sweeps += 1
        recorded += record
    if not all(chain.visits.all() and chain.counts_seen.any() for chain in chains):
        raise LimitError("budget")
    sizes = [len(box.variables) for box in wide.boxes]
    counts_seen = np.array([chain.counts_seen for chain in chains])
    chances = np.array([chain.sums / chain.visits / sizes for chain in chains])
    return Samples(chances, counts_seen / counts_seen.sum(axis=1, keepdims=True), recorded)


def _guide(log_weights: Floats) -> _Guide:
    allowed = np.isfinite(log_weights)
    places = np.flatnonzero(allowed)
    counts = np.arange(len(log_weights))
    nearest = places[np.rint(np.interp(counts, places, np.arange(len(places)))).astype(int)]
    kept = abs(counts - nearest) <= len(counts) // _CELLS_A_STRAY_MINE
    return _Guide(log_weights[nearest] - _STRAY_PENALTY * (counts - nearest) ** 2, allowed, kept)


def _some_solution(wide: Component, source: RandomSource, allowance: Allowance) -> list[int]:
    with Sat(wide.size, allowance) as sat:
        boxes = encode_component(sat, wide)
        sat.prefer([variable if source.below(3) == 0 else -variable for variable in range(1, wide.size + 1)])
        if not sat.solve():
            raise UnsatisfiableError
        return box_mines(sat.solution(), boxes)


def _covering_windows(wide: Component, chains: list[_Chain], allowance: Allowance) -> Iterator[Window]:
    """Windows such that every constraint lies inside one, and near its middle if that is affordable."""
    members = wide.boxes_of_constraints()
    central: set[int] = set()
    for centre, boxes in enumerate(members):
        if central.issuperset(boxes):
            continue
        outward = wide.boxes_outward(centre, members)
        chosen = list(islice(outward, max(len(boxes), 12)))
        while more := list(islice(outward, len(chosen) // 4)):
            larger = Window(wide, chosen + more)
            trials = [chains[(centre + step) % len(chains)].mines[larger.boxes].tolist() for step in (0, 1)]
            if any(larger.solutions(larger.needs(held), 2 * _TYPICAL_SOLUTIONS, allowance) is None for held in trials):
                break
            chosen += more
        central.update(boxes, chosen if len(wide.boxes) > _MANY_BOXES else chosen[: len(chosen) // 2])
        yield Window(wide, chosen)
