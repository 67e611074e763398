"""Each cell's chance of a mine, as a result."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Position, unopened_index
from cspmine.counting.shares import MINED, Interval, Ratio, Share

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NEAR_ZERO, _NEAR_ONE = math.nextafter(0, 1), math.nextafter(1, 0)


@dataclass(frozen=True, repr=False)
class Probabilities(Mapping[Cell, Fraction | float]):
    """Maps each covered or flagged cell to its chance of a mine: a `Fraction` if exact, and a float if estimated.

    `layouts` is the number of whole layouts that fit, or None for an estimate.
    """

    position: Position
    layouts: int | None
    _shares: dict[int, Share] = field(hash=False)  # by cell index, for all but the interior
    _interior: Share

    def __getitem__(self, cell: Cell | str) -> Fraction | float:
        share = self._share(cell)
        return share.chance if isinstance(share, Interval) else _fraction(share)

    def __iter__(self) -> Iterator[Cell]:
        grid = self.position.grid
        return (grid.cell(index) for index, code in enumerate(self.position.codes) if code in (COVERED, FLAG))

    def __len__(self) -> int:
        return self.position.codes.count(COVERED) + self.position.codes.count(FLAG)

    def is_estimated(self, cell: Cell | str) -> bool:
        return isinstance(self._share(cell), Interval)

    def interval(self, cell: Cell | str) -> tuple[float, float]:
        """The 95% interval of an estimate. Both ends are the chance itself where that is exact."""
        share = self._share(cell)
        return (share.low, share.high) if isinstance(share, Interval) else (_float(share), _float(share))

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The covered cells that are proved safe."""
        return frozenset([cell for cell, (mined, _) in self._exact_shares() if mined == 0])

    @cached_property
    def mined(self) -> frozenset[Cell]:
        """The covered cells, flags apart, that are proved to hold a mine."""
        return frozenset([cell for cell, (mined, whole) in self._exact_shares() if mined == whole])

    def to_rows(self) -> list[list[float | None]]:
        """Floats by row, with None on open cells. Only a proved cell or a flag is exactly 0 or 1."""
        by_code = {COVERED: _float(self._interior), FLAG: 1.0}
        chances = list(map(by_code.get, self.position.codes))
        for index, share in self._shares.items():
            chances[index] = _float(share)
        width = self.position.width
        return [chances[start : start + width] for start in range(0, len(chances), width)]

    def to_numpy(self) -> NDArray[np.float64]:
        """`to_rows` as an array of shape (height, width), with NaN on open cells."""
        import numpy as np

        return np.array(self.to_rows(), dtype=np.float64)

    def __repr__(self) -> str:
        kind = "estimated" if self.layouts is None else "exact"
        return f"<Probabilities: {kind}, for {len(self)} cells of a {self.position.width}x{self.position.height} board>"

    def _share(self, cell: Cell | str) -> Share:
        index = unopened_index(self.position, cell)
        return MINED if self.position.codes[index] == FLAG else self._shares.get(index, self._interior)

    def _exact_shares(self) -> Iterator[tuple[Cell, Ratio]]:
        for index, code in enumerate(self.position.codes):
            if code == COVERED and not isinstance(share := self._shares.get(index, self._interior), Interval):
                yield self.position.grid.cell(index), share


@lru_cache(maxsize=64)
def _fraction(ratio: Ratio) -> Fraction:
    """Cached, since reducing a huge ratio is slow and the whole interior shares one."""
    return Fraction(*ratio)


def _float(share: Share) -> float:
    if isinstance(share, Interval):
        return share.chance
    mined, whole = share
    # Rounding must not pass a chance off as a certainty.
    return mined / whole if mined in (0, whole) else min(max(mined / whole, _NEAR_ZERO), _NEAR_ONE)
