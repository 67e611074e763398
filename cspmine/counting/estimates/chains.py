"""Sampling the components that are too wide to count.

Groups of chains start from unrelated solutions. While they warm up, moves are sought for the boxes that change least,
and the weight of a mine is tuned until the chains hold about as many as the total asks. Then the moves are fixed, and
each solution seen is weighed for the total.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Allowance
from cspmine.base.errors import LimitError
from cspmine.base.randomness import seed_key
from cspmine.counting.estimates.chain_moves import find_move
from cspmine.counting.estimates.listing import Floats
from cspmine.counting.estimates.population import Mines, Population
from cspmine.model.components import Box, Component
from cspmine.model.propagation import UnsatisfiableError
from cspmine.solvers.sat import Sat, box_mines, encode_component

_GROUPS = 16
_BATCHES = 4  # in a group
_COPIES = 64  # chains in a group
_LARGEST_BOX = 8
_ROUNDS = 8
_PROBING_SHARE = 0.5  # of the work, at most
_WARM_UP_SHARE = 0.15
_ENOUGH_SWEEPS = 500  # to record, at the usual budget; half as many warm up
_SLOW = 0.25  # chains run longer if one box in twenty is still slower than this after the warm-up
_LONGER_IF_SLOW = 4
_SWEEPS_A_LOOK = 4
_PROBES_OF_A_SLOW_BOX = 6  # in a round, at most
_PROBES_ANYWAY = 100  # in a round
_WORK_AN_OPERATION = 0.03
_WORK_A_CELL_SEEN = 0.5


class Samples(NamedTuple):
    """Sums of the weights of the solutions seen, for each group and each batch of its chains."""

    mined: Floats  # [group, batch, box]: of those with a mine on a given cell of the box
    by_count: Floats  # [group, batch, mines]: of those with that many mines
    unmoved: NDArray[np.bool_]  # [box]: no move was found for it, so only the starts were seen


def sample(wide: Component, log_weights: Floats, seed: str, allowance: Allowance) -> Samples:
    """`log_weights[k]` weighs a solution with k mines by what the rest of the board can then do."""
    pieces, firsts = _in_small_boxes(wide)
    chains = _Chains(pieces, log_weights, np.random.default_rng(seed_key(seed, "estimate")), allowance)
    chains.warm_up()
    mined, by_count, unmoved = chains.record()
    by_box = np.add.reduceat(mined, firsts, axis=2) / [len(box.variables) for box in wide.boxes]
    return Samples(by_box, by_count, np.logical_or.reduceat(unmoved, firsts))


class _Chains:
    def __init__(self, wide: Component, log_weights: Floats, generator: np.random.Generator, allowance: Allowance):
        self._wide = wide
        self._cells = wide.size
        self._members = wide.boxes_of_constraints()
        self._log_weights = log_weights
        self._log_factor = 0.0
        self._generator = generator
        self._allowance = allowance
        self._enough = _ENOUGH_SWEEPS * allowance.meter.budget.work
        self._movable = np.zeros(len(wide.boxes), bool)
        # From sparse to dense, so that groups which cannot mix are likely to differ.
        starts = [self._some_solution(density) for density in np.linspace(0.15, 0.6, _GROUPS)]
        self._population = Population(wide, starts, _COPIES, generator)

    def warm_up(self) -> None:
        work = self._allowance.left
        unprobed = work * _PROBING_SHARE
        before = mines = self._look()
        for rounds_left in range(_ROUNDS, 0, -1):
            unprobed -= self._seek_moves(before, mines, unprobed * min(2 / rounds_left, 1))
            before = mines
            sweeps = min(work * _WARM_UP_SHARE / self._sweep_work(), self._enough / 2) / _ROUNDS
            for _ in range(2):
                self._sweep(max(round(sweeps / 2), 1))
                mines = self._look()
                self._tune(mines.sum(axis=0, dtype=np.int32))
        if np.quantile(_slowness(before, mines), 0.95) > _SLOW:
            self._enough *= _LONGER_IF_SLOW
            self._sweep(int(min(self._allowance.left / self._sweep_work(), self._enough) / 4))

    def record(self) -> Samples:
        counted_as, weight_of = self._weighing(self._look().sum(axis=0, dtype=np.int32))
        batches = _GROUPS * _BATCHES
        mined, by_count = np.zeros((batches, len(self._wide.boxes))), np.zeros((batches, len(weight_of)))
        each = _SWEEPS_A_LOOK * self._sweep_work() + _WORK_A_CELL_SEEN * self._cells
        for _ in range(max(int(min(self._allowance.left / each, self._enough / _SWEEPS_A_LOOK)), 2)):
            self._sweep(_SWEEPS_A_LOOK)
            mines = self._look().reshape(len(self._wide.boxes), batches, -1)
            counts = mines.sum(axis=0, dtype=np.int32)
            mined += np.einsum("xbc,bc->bx", mines, weight_of[counts])
            np.add.at(by_count, (np.arange(batches)[:, None], counted_as[counts]), weight_of[counts])
        if by_count.reshape(_GROUPS, -1).any(axis=1).sum() < _GROUPS / 2:  # too few ever met the total
            raise LimitError("budget")
        return Samples(mined.reshape(_GROUPS, _BATCHES, -1), by_count.reshape(_GROUPS, _BATCHES, -1), ~self._movable)

    def _some_solution(self, density: float) -> list[int]:
        with Sat(self._cells, self._allowance) as sat:
            boxes = encode_component(sat, self._wide)
            signs = np.where(self._generator.random(self._cells) < density, 1, -1)
            sat.prefer((np.arange(1, self._cells + 1) * signs).tolist())
            if not sat.solve():
                raise UnsatisfiableError
            return box_mines(sat.solution(), boxes)

    def _seek_moves(self, before: Mines, mines: Mines, work: float) -> float:
        """Returns the work done, which is about `work` at most."""
        generator, allowance, began = self._generator, self._allowance, self._allowance.left
        for box in self._boxes_to_probe(_slowness(before, mines)):
            if began - allowance.left > work:
                break
            solution = mines[:, _stuck_chain(before[box], mines[box], generator)].tobytes()
            steps = [step for step in (1, -1) if 0 <= solution[box] + step <= len(self._wide.boxes[box].variables)]
            step = steps[generator.integers(len(steps))]
            if move := find_move(self._wide, self._members, solution, box, step, allowance):
                self._population.add(move)
                self._movable[[other for other, _ in move]] = True
        return began - allowance.left

    def _boxes_to_probe(self, slowness: Floats) -> Iterator[int]:
        """Those with no move yet, then the slow ones, the slowest soonest and most often, and a few at random."""
        generator, is_first_round = self._generator, not self._movable.any()
        yield from (box for box in generator.permutation(len(slowness)).tolist() if not self._movable[box])
        if not is_first_round:
            urgency = np.square(slowness) * _PROBES_OF_A_SLOW_BOX + min(_PROBES_ANYWAY / len(slowness), 1)
            boxes = np.repeat(np.arange(len(slowness)), generator.poisson(urgency))
            yield from boxes[np.argsort(generator.exponential(1 / urgency[boxes]))].tolist()

    def _tune(self, counts: NDArray[np.int32]) -> None:
        """Take the chains' mine counts as normal, and move their mean most of the way to where the total has it."""
        mean, variance = counts.mean(), counts.var() + 0.25
        every = np.arange(len(self._log_weights))
        logs = self._log_weights - self._log_factor * every - (every - mean) ** 2 / (2 * variance)
        wanted = np.average(every, weights=np.exp(logs - logs.max()))
        self._log_factor += float(np.clip(0.8 * (wanted - mean) / variance, -0.6, 0.6))

    def _weighing(self, counts: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """For each mine count, the nearest that the total allows, and the weight of a solution that has it.

        Few solutions meet an exact total, so one that misses it by little, beside the spread of `counts`, is kept too.
        """
        every, allowed = np.arange(len(self._log_weights)), np.flatnonzero(np.isfinite(self._log_weights))
        nearest = allowed[np.rint(np.interp(every, allowed, np.arange(len(allowed)))).astype(int)]
        logs = self._log_weights[nearest] - self._log_factor * nearest
        weights = np.exp(np.minimum(logs - logs[counts].max(), 60)) * (abs(every - nearest) <= counts.std() / 2)
        return nearest, weights.astype(np.float32)

    def _sweep_work(self) -> float:
        return 20 + _WORK_AN_OPERATION * (self._population.operations + 2 * self._cells)

    def _sweep(self, times: int) -> None:
        for _ in range(times):
            self._allowance.spend(self._sweep_work())
            self._population.sweep(self._log_factor)

    def _look(self) -> Mines:
        self._allowance.spend(_WORK_A_CELL_SEEN * self._cells)
        return self._population.mines()


def _slowness(before: Mines, mines: Mines) -> Floats:
    """From 0 to 1 for each box: how well it remembers how it was before, or how far a group stands from the rest."""
    variance = np.maximum(mines.var(axis=1, dtype=np.float32), 1e-9)
    memory = 1 - np.square(mines.astype(np.float32) - before).mean(axis=1) / (2 * variance)
    groups = mines.reshape(len(mines), _GROUPS, -1).mean(axis=2, dtype=np.float32)
    apart = np.square(groups - groups.mean(axis=1, keepdims=True)).max(axis=1) / variance
    slowness: Floats = np.maximum(memory, apart).clip(0, 1)
    return slowness


def _stuck_chain(before: Mines, mines: Mines, generator: np.random.Generator) -> int:
    """Given one box's mines in each chain: a chain in which it is unchanged and unusual, as it is in its group."""
    offsets = mines - mines.mean()
    groups = offsets.reshape(_GROUPS, -1).mean(axis=1).repeat(_COPIES)
    odds = (np.maximum(offsets * groups, 0) ** 2 * (mines == before) + 1e-9).cumsum()
    return int(odds.searchsorted(generator.random() * odds[-1]))


def _in_small_boxes(wide: Component) -> tuple[Component, list[int]]:
    """A move changes only a cell or two of a box, so a large box is cut up. The list has each box's first piece."""
    pieces: list[Box] = []
    firsts = []
    for variables, constraints in wide.boxes:
        firsts.append(len(pieces))
        pieces += [Box(variables[at : at + _LARGEST_BOX], constraints) for at in range(0, len(variables), _LARGEST_BOX)]
    return wide._replace(boxes=tuple(pieces)), firsts
