"""A component's count by number of mines, in logarithms: from an exact count, or from PySAT's list of its solutions."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.base.budget import Allowance
from cspmine.counting.exact.tally import Tally
from cspmine.model.components import Component
from cspmine.model.propagation import UnsatisfiableError
from cspmine.solvers.sat import Sat, encode_component

Floats = NDArray[np.float64]

_MOST_SOLUTIONS = 3000
_MOST_BOXES = 120
_MOST_CELLS = 1000  # so that the number of ways fits a float


class LogTally(NamedTuple):
    fewest: int
    log_ways: Floats  # [mines - fewest]
    chances: Floats  # [mines - fewest, box]


def listed(component: Component, allowance: Allowance) -> LogTally | None:
    """None if there are too many solutions to list."""
    if len(component.boxes) > _MOST_BOXES or component.size > _MOST_CELLS:
        return None
    with Sat(component.size, allowance) as sat:
        boxes = encode_component(sat, component)
        found = sat.all_solutions(_MOST_SOLUTIONS)
    if found is None:
        return None
    if not found:
        raise UnsatisfiableError
    mines = np.add.reduceat(np.array(found) > 0, [box.start - 1 for box in boxes], axis=1, dtype=np.int64)
    sizes = np.array([len(box) for box in boxes])
    log_factorials = np.array([math.lgamma(cells + 1) for cells in range(sizes.max() + 1)])
    weights = np.exp((log_factorials[sizes] - log_factorials[mines] - log_factorials[sizes - mines]).sum(axis=1))
    counts = mines.sum(axis=1)
    fewest = int(counts.min())
    ways = np.bincount(counts - fewest, weights)
    mined = np.zeros((len(ways), len(boxes)))
    np.add.at(mined, counts - fewest, weights[:, None] * mines)
    return LogTally(fewest, log(ways), mined / np.maximum(ways, 0.5)[:, None] / sizes)


def in_logs(tally: Tally) -> LogTally:
    chances = np.zeros((len(tally.ways), len(tally.mined)))
    for box, mined in enumerate(tally.mined):
        chances[: len(mined), box] = [part / max(whole, 1) for part, whole in zip(mined, tally.ways, strict=False)]
    return LogTally(tally.fewest, np.array([math.log(ways) if ways else -np.inf for ways in tally.ways]), chances)


def log(values: NDArray[Any]) -> Floats:
    with np.errstate(divide="ignore"):
        logs: Floats = np.log(values)
    return logs
