"""A window is some linked boxes of a component. With every other box held as it is, PySAT lists its solutions."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Allowance
from cspmine.model.components import Component
from cspmine.solvers.sat import Sat, encode_boxes

_LOG_CHOICES = np.array([[log(comb(cells, mines) or 1) for mines in range(9)] for cells in range(9)])


class Solutions(NamedTuple):
    mines: NDArray[np.int8]  # [solution, box]
    counts: NDArray[np.int64]
    log_ways: NDArray[np.float64]  # of placing those mines within the boxes

    @classmethod
    def only(cls, mines: Sequence[int]) -> "Solutions":
        return cls(np.array([mines], np.int8), np.array([sum(mines)]), np.zeros(1))


class Window:
    def __init__(self, component: Component, boxes: Sequence[int]) -> None:
        self.boxes = np.array(boxes)
        self.sizes = [len(component.boxes[box].variables) for box in boxes]
        places = defaultdict(list)
        for place, box in enumerate(boxes):
            for constraint in component.boxes[box].constraints:
                places[constraint].append(place)
        self.constraints = list(places)
        self._places = list(places.values())
        self._known: dict[tuple[int, ...], Solutions | None] = {}

    def needs(self, mines: Sequence[int]) -> tuple[int, ...]:
        """What each constraint needs inside the window, given one way in which the window can be filled."""
        return tuple([sum([mines[place] for place in places]) for places in self._places])

    def solutions(self, needs: tuple[int, ...], most: int, allowance: Allowance) -> Solutions | None:
        """Every way to meet the needs, or None if there are more than `most`."""
        with Sat(sum(self.sizes), allowance) as sat:
            boxes = encode_boxes(sat, self.sizes)
            for need, places in zip(needs, self._places, strict=True):
                sat.add_bounds([variable for place in places for variable in boxes[place]], need, need)
            found = sat.all_solutions(most)
        if found is None:
            return None
        true = np.array(found, np.int32).reshape(-1, sum(self.sizes)) > 0
        mines = np.add.reduceat(true, [box.start - 1 for box in boxes], axis=1, dtype=np.int8)
        return Solutions(mines, mines.sum(axis=1, dtype=np.int64), _LOG_CHOICES[self.sizes, mines].sum(axis=1))

    def remembered_solutions(self, needs: tuple[int, ...], most: int, allowance: Allowance) -> Solutions | None:
        if needs not in self._known:
            self._known[needs] = self.solutions(needs, most, allowance)
        return self._known[needs]
