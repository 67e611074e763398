"""Many Markov chains over the solutions of a component, all stepped at once.

Each cell is one integer with a bit for each chain, so a few operations make a move in every chain that it fits. A move
is as likely to be made as to be undone, but for a factor for each mine that it adds. So the chains tend to every
solution alike, but for that factor.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.counting.estimates.chain_moves import Move
from cspmine.model.components import Component

Mines = NDArray[np.uint8]
"""[box, chain]: the mines in each box."""

_EAGERNESS = 0.85  # were every move that fits made, chains that start alike would stay alike


class _Flip(NamedTuple):
    """A move as cells. It fits where `alike` are all as `first` is, and `unlike` are all not."""

    first: int
    alike: tuple[int, ...]
    unlike: tuple[int, ...]
    ranges: tuple[tuple[list[int], int], ...]  # the sums that change, each with its gain when `first` gains a mine


class Population:
    """`copies` chains from each of the `starts`, which give the mines in each box."""

    def __init__(
        self, component: Component, starts: Sequence[Sequence[int]], copies: int, generator: np.random.Generator
    ) -> None:
        self.size = len(starts) * copies
        self.moves: set[Move] = set()
        self.operations = 0  # on whole integers, in a sweep
        self._component = component
        self._generator = generator
        self._sizes = [len(box.variables) for box in component.boxes]
        self._firsts = list(accumulate(self._sizes[:-1], initial=0))
        self._shared = [
            (first, first + size) for first, size in zip(self._firsts, self._sizes, strict=True) if size > 1
        ]
        self._flips: list[_Flip] = []
        self._gains: list[int] = []
        mines = np.repeat(np.array(starts).T, copies, axis=1)
        self._cells = [_packed(mines[box] > place) for box, size in enumerate(self._sizes) for place in range(size)]
        # For a constraint with a range: the chains in which it has each sum that it allows.
        self._sums = {
            number: [_packed(sums == value) for value in range(max(low, 0), min(high, len(cells)) + 1)]
            for number, boxes in enumerate(component.boxes_of_constraints())
            for _, cells, low, high in [component.constraints[number]]
            if low < high
            for sums in [mines[boxes].sum(axis=0)]
        }

    def add(self, move: Move) -> None:
        if move in self.moves:
            return
        self.moves.add(move)
        gaining: list[int] = []
        losing: list[int] = []
        sums: Counter[int] = Counter()
        for box, gain in move:
            (gaining if gain > 0 else losing).extend(
                [self._firsts[box] + (len(self.moves) + place) % self._sizes[box] for place in range(abs(gain))]
            )
            sums.update(dict.fromkeys(self._component.boxes[box].constraints, gain))
        ranges = tuple([(self._sums[number], gain) for number, gain in sums.items() if gain])
        self._flips.append(_Flip(gaining[0], tuple(gaining[1:]), tuple(losing), ranges))
        self._gains.append(len(gaining) - len(losing))
        self.operations += 8 + 3 * (len(gaining) + len(losing)) + sum(6 + 6 * len(levels) for levels, _ in ranges)

    def sweep(self, log_factor: float) -> None:
        """Try each move once. `log_factor` is the logarithm of the weight that each mine gives a solution."""
        cells, from_bytes = self._cells, int.from_bytes
        for (first, alike, unlike, ranges), gaining, losing in zip(self._flips, *self._coins(log_factor), strict=True):
            mined = cells[first]
            moving = from_bytes(gaining)
            if gaining != losing:
                moving ^= mined & (moving ^ from_bytes(losing))
            for cell in unlike:
                moving &= cells[cell] ^ mined
            for cell in alike:
                moving ^= moving & (cells[cell] ^ mined)
            if ranges and moving:
                moving = _within_ranges(moving, mined, ranges)
            if moving:
                cells[first] = mined ^ moving
                for cell in unlike:
                    cells[cell] ^= moving
                for cell in alike:
                    cells[cell] ^= moving
        self._turn_boxes()

    def mines(self) -> Mines:
        length = self.size // 8
        packed = np.frombuffer(b"".join([cell.to_bytes(length, "little") for cell in self._cells]), np.uint8)
        cells = np.unpackbits(packed, bitorder="little").reshape(-1, self.size)
        firsts, sizes = np.array(self._firsts), np.array(self._sizes)
        mines: Mines = cells[firsts]
        for place in range(1, sizes.max()):
            mines[sizes > place] += cells[firsts[sizes > place] + place]
        return mines

    def _coins(self, log_factor: float) -> list[list[bytes]]:
        """For each move, the chains that would make it, and then those that would undo it.

        Each chain has coins of its own, or the groups would err together and their spread would not show it.
        """
        logs, generator = np.array(self._gains) * log_factor, self._generator
        chances = _EAGERNESS * np.exp(np.minimum([logs, -logs], 0))
        bounds = (256 * chances + generator.random(len(logs))).astype(np.uint8)  # rounded at random, so with no bias
        draws = generator.bit_generator.random_raw((len(logs), self.size // 8)).astype("<u8", copy=False).view(np.uint8)
        coins: list[list[bytes]] = (
            np.packbits(draws < bounds[..., None], axis=2).view(f"V{self.size // 8}")[..., 0].tolist()
        )
        return coins

    def _turn_boxes(self) -> None:
        """The cells of a box are alike, so a move that names one of them stands for any."""
        cells = self._cells
        for (first, end), draw in zip(self._shared, self._generator.random(len(self._shared)).tolist(), strict=True):
            other = first + int(draw * (end - first))
            cells[first:end] = [*cells[other + 1 : end], *cells[first:other], cells[other]]


def _within_ranges(moving: int, mined: int, ranges: tuple[tuple[list[int], int], ...]) -> int:
    """The chains that can move without breaking a range. Their sums are brought up to date."""
    losing = moving & mined
    gaining = moving ^ losing
    for sums, gain in ranges:
        for lowest, highest in zip(sums[: abs(gain)], reversed(sums), strict=False):
            gaining ^= gaining & (highest if gain > 0 else lowest)
            losing ^= losing & (lowest if gain > 0 else highest)
    for sums, gain in ranges:
        rising, falling = (gaining, losing) if gain > 0 else (losing, gaining)
        for low, (lower, higher) in enumerate(zip(sums[:], sums[abs(gain) :], strict=False)):
            crossing = lower & rising | higher & falling
            sums[low] ^= crossing
            sums[low + abs(gain)] ^= crossing
    return gaining | losing


def _packed(bits: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
