"""Sampling the components that are too wide to count.

A chain holds one solution. Each step frees a window, weighs all of its solutions, adds their mean to the estimate and
draws one: block Gibbs sampling. A single chain can stick, so several start from unrelated solutions, and their spread
gives the intervals.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.board.budget import Allowance
from cspmine.board.errors import LimitError
from cspmine.board.randomness import RandomSource
from cspmine.counting.windows import Window
from cspmine.model.components import Component
from cspmine.model.propagation import UnsatisfiableError
from cspmine.solvers.sat import Sat, box_mines, encode_component

Floats = NDArray[np.float64]

CHAINS = 16
_TYPICAL_SOLUTIONS = 40  # a window grows until it has about this many, so it reaches further where the clues are tight
_MOST_SOLUTIONS = 600
_WORK_A_STEP = 6
_WARM_UP_SHARE = 0.25
_ENOUGH_SWEEPS = 400  # at the usual budget
_OFF_TOTAL_PENALTY = 30.0  # in log weight, for each mine by which a chain misses every count that the total allows


class Samples(NamedTuple):
    chances: Floats  # [chain, box]: the chance of a mine on a cell of the box
    count_shares: Floats  # [chain, mines]: how often the sampled boxes held that many mines in all
    sweeps: int


class _Chain:
    def __init__(self, mines: list[int], log_weights: Floats, source: RandomSource) -> None:
        self.mines = np.array(mines, np.int8)
        self.count = sum(mines)
        self.sums = np.zeros(len(mines))
        self.visits = np.zeros(len(mines))
        self.counts_seen = np.zeros(len(log_weights))
        self._log_weights = log_weights
        self._source = source

    def step(self, window: Window, record: bool, allowance: Allowance) -> None:
        allowance.spend(_WORK_A_STEP)
        mean = now = self.mines[window.boxes]
        held = now.tolist()
        # Whether a window has too many solutions depends only on the boxes outside it, so staying put adds no bias.
        solutions = window.remembered_solutions(window.needs(held), _MOST_SOLUTIONS, allowance)
        if solutions is not None:
            outside = self.count - sum(held)
            log_weights = solutions.log_ways + self._log_weights[outside + solutions.counts]
            weights = np.exp(log_weights - log_weights.max())
            running = weights.cumsum()
            drawn = running.searchsorted(self._source.below(2**32) / 2**32 * running[-1], side="right")
            self.mines[window.boxes] = solutions.mines[drawn]
            self.count = outside + int(solutions.counts[drawn])
            mean = weights @ solutions.mines / running[-1]
        if record:
            self.sums[window.boxes] += mean
            self.visits[window.boxes] += 1
            self.counts_seen[self.count] += 1


def sample(wide: Component, log_weights: Floats, seed: str, allowance: Allowance) -> Samples:
    """`log_weights[k]` weighs a solution with k mines by what the rest of the board can then do."""
    allowed = np.isfinite(log_weights)
    guided = _guided(log_weights)
    sources = [RandomSource(seed, purpose="estimate", index=chain) for chain in range(CHAINS)]
    chains = [_Chain(_some_solution(wide, source, allowance), guided, source) for source in sources]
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
                chain.step(window, record and allowed[chain.count], allowance)
        cost = before - allowance.left
        sweeps += 1
        recorded += record
    if not all(chain.visits.all() for chain in chains):
        raise LimitError("budget")
    sizes = [len(box.variables) for box in wide.boxes]
    counts_seen = np.array([chain.counts_seen * allowed for chain in chains])
    chances = np.array([chain.sums / chain.visits / sizes for chain in chains])
    return Samples(chances, counts_seen / counts_seen.sum(axis=1, keepdims=True), recorded)


def _guided(log_weights: Floats) -> Floats:
    """Finite weights that lead a chain toward the counts that the total allows, and then keep it there."""
    allowed = np.flatnonzero(np.isfinite(log_weights))
    if not len(allowed):
        raise UnsatisfiableError
    counts = np.arange(len(log_weights))
    nearest = allowed[np.rint(np.interp(counts, allowed, np.arange(len(allowed)))).astype(int)]
    guided: Floats = log_weights[nearest] - _OFF_TOTAL_PENALTY * np.abs(counts - nearest)
    return guided


def _some_solution(wide: Component, source: RandomSource, allowance: Allowance) -> list[int]:
    with Sat(wide.size, allowance) as sat:
        boxes = encode_component(sat, wide)
        sat.prefer([variable if source.below(3) == 0 else -variable for variable in range(1, wide.size + 1)])
        if not sat.solve():
            raise UnsatisfiableError
        return box_mines(sat.solution(), boxes)


def _covering_windows(wide: Component, chains: list[_Chain], allowance: Allowance) -> Iterator[Window]:
    """Windows that overlap so that every constraint lies near the middle of one."""
    members = wide.boxes_of_constraints()
    central: set[int] = set()
    for centre, boxes in enumerate(members):
        if central.issuperset(boxes):
            continue
        outward = _outward(wide, members, centre)
        chosen = list(islice(outward, max(len(boxes), 12)))
        while more := list(islice(outward, len(chosen) // 4)):
            larger = Window(wide, chosen + more)
            trials = [chains[(centre + step) % len(chains)].mines[larger.boxes].tolist() for step in (0, 1)]
            if any(larger.solutions(larger.needs(held), 2 * _TYPICAL_SOLUTIONS, allowance) is None for held in trials):
                break
            chosen += more
        central.update(boxes, chosen[: len(chosen) // 2])
        yield Window(wide, chosen)


def _outward(wide: Component, members: list[list[int]], centre: int) -> Iterator[int]:
    """The boxes, nearest to a constraint first."""
    queue = deque([centre])
    reached, given = {centre}, set()
    while queue:
        for box in members[queue.popleft()]:
            if box not in given:
                given.add(box)
                yield box
                fresh = [number for number in wide.boxes[box].constraints if number not in reached]
                reached.update(fresh)
                queue.extend(fresh)
