"""Each cell's chance of a mine, as a result."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic

from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, FLAG, Position, Subject
from cspmine.counting.binomial import Factored
from cspmine.counting.shares import MINED, SAFE, Interval, Ratio, Share, certainty
from cspmine.model.marks import IS_CODE, SETTLED_MINE, SETTLED_SAFE, marked
from cspmine.model.problem import Problem
from cspmine.rules.problems import as_problem

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NEAR_ZERO, _NEAR_ONE = math.nextafter(0, 1), math.nextafter(1, 0)
_CERTAIN = {FLAG: MINED, SETTLED_MINE: MINED, SETTLED_SAFE: SAFE}
_CERTAIN_FLOATS = [float(_CERTAIN[code][0]) if code in _CERTAIN else None for code in range(SETTLED_MINE + 1)]


@dataclass(frozen=True, repr=False, eq=False)
class Probabilities(Mapping[Any, Fraction | float], Generic[Subject]):
    """Maps each covered or flagged cell to its chance of a mine: a `Fraction` if exact, and a float if estimated.

    If `position` is a model, it maps each variable to the share of the solutions in which it is true.
    """

    position: Subject
    _shares: dict[int, Share]  # by cell index, for all but the interior and the cells that `_marks` settles
    _interior: Share
    _marks: bytes = b""
    _factored: Factored | None = None

    @cached_property
    def layouts(self) -> int | None:
        """The number of whole layouts that fit, or None for an estimate."""
        return None if self._factored is None else self._factored.value

    def __getitem__(self, cell: Any) -> Fraction | float:
        share = self._share(cell)
        return share.chance if isinstance(share, Interval) else _fraction(share)

    def is_estimated(self, cell: Any) -> bool:
        return isinstance(self._share(cell), Interval)

    def interval(self, cell: Any) -> tuple[float, float]:
        """The 95% interval of an estimate. Both ends are the chance itself where that is exact."""
        share = self._share(cell)
        return (share.low, share.high) if isinstance(share, Interval) else (_float(share), _float(share))

    def __iter__(self) -> Iterator[Any]:
        problem = self._problem
        return (cell for cell, code in zip(problem.cells, problem.codes, strict=False) if code in (COVERED, FLAG))

    def __len__(self) -> int:
        return self._problem.codes.count(COVERED) + self._problem.codes.count(FLAG)

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The covered cells that are proved safe."""
        return self._proved(SETTLED_SAFE, False)

    @cached_property
    def mined(self) -> frozenset[Cell]:
        """The covered cells, flags apart, that are proved to hold a mine."""
        return self._proved(SETTLED_MINE, True)

    def to_rows(self) -> list[list[float | None]]:
        """Floats by row (a model has one), with None on open cells. Only what is proved is exactly 0 or 1."""
        marks, position = self._codes, self.position
        width = position.grid.width if isinstance(position, Position) else len(marks) or 1
        interior = _float(self._interior)
        by_code = _CERTAIN_FLOATS.copy()
        by_code[COVERED] = interior
        # On a barely opened board, most rows are all interior.
        is_covered = marks.translate(IS_CODE[COVERED])
        ends = [max(is_covered.find(0), 0), max(is_covered.rfind(0), 0), *self._shares]
        above, end = min(ends) // width, max(ends) // width + 1
        start = above * width
        by_place = itemgetter(*marks[start : end * width], COVERED)
        chances: list[float | None] = list(by_place(by_code))
        last, chance = self._interior, interior
        for index, share in self._shares.items():
            if share is not last:  # the cells of a box come together
                last = share
                if len(share) != 2 or not 0 < (chance := share[0] / share[1]) < 1:
                    chance = _float(share)
            chances[index - start] = chance
        rows = [chances[at : at + width] for at in range(0, len(chances) - 1, width)]
        if len(rows) * width == len(marks):
            return rows
        plain: list[float | None] = [interior] * width
        return [plain.copy() for _ in range(above)] + rows + [plain.copy() for _ in range(end, len(marks) // width)]

    def to_numpy(self) -> NDArray[np.float64]:
        """`to_rows` as an array of shape (height, width), with NaN on open cells."""
        import numpy as np

        return np.array(self.to_rows(), dtype=np.float64)

    def are_mines(self, numbers: list[int]) -> bool:
        marks = self._codes
        return all([marks[number] == SETTLED_MINE or certainty(self._share_at(number)) for number in numbers])

    def __repr__(self) -> str:
        return f"<Probabilities: {'estimated' if self.layouts is None else 'exact'}, for {len(self)} cells>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Probabilities):
            return super().__eq__(other)
        return (self.position, self.layouts) == (other.position, other.layouts) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash((self._problem.codes, self.layouts))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_problem"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "model" in state:  # as it was stored when a model's chances had a class of their own
            shares = dict(enumerate(state["_shares"].values()))
            state = {"position": state["model"], "_shares": shares, "_interior": SAFE, "layouts": state["layouts"]}
        vars(self).update(state)

    @cached_property
    def _problem(self) -> Problem:
        return as_problem(self.position)

    @property
    def _codes(self) -> bytes:
        return self._marks or self._problem.codes

    def _share(self, cell: Any) -> Share:
        return self._share_at(self._problem.unopened(cell))

    def _share_at(self, number: int) -> Share:
        return _CERTAIN.get(self._codes[number]) or self._shares.get(number, self._interior)

    def _values(self) -> list[Fraction | Interval]:
        shares = map(self._share_at, marked(self._problem.codes, COVERED))
        return [share if isinstance(share, Interval) else _fraction(share) for share in shares]

    def _proved(self, code: int, mined: bool) -> frozenset[Cell]:
        problem = self._problem
        numbers = [number for number, share in self._shares.items() if certainty(share) is mined]
        if certainty(self._interior) is mined:
            numbers += [number for number in marked(self._codes, COVERED) if number not in self._shares]
        proved = problem.named_by_mark(self._codes, code, numbers)
        return proved.difference(problem.named(problem.flags)) if mined else proved


@lru_cache(maxsize=64)
def _fraction(ratio: Ratio) -> Fraction:
    """Cached, since reducing a huge ratio is slow and the whole interior shares one."""
    return Fraction(*ratio)


def _float(share: Share) -> float:
    if isinstance(share, Interval):
        return share.chance
    mined, whole = share
    chance = mined / whole
    if 0 < chance < 1 or mined in (0, whole):
        return chance
    return _NEAR_ONE if chance else _NEAR_ZERO  # rounding must not pass a chance off as a certainty
