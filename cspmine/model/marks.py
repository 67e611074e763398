"""A byte for each cell: a position's code, or a mark that single clues settle it."""

from collections.abc import Hashable, Iterator
from itertools import compress
from typing import NamedTuple

from cspmine.board.position import NUMBERLESS
from cspmine.model.components import Split

SETTLED_SAFE = NUMBERLESS + 1
SETTLED_MINE = SETTLED_SAFE + 1

IS_CODE = [bytes([code == wanted for code in range(256)]) for wanted in range(SETTLED_MINE + 1)]
"""Tables for `bytes.translate`."""


class Reduced(NamedTuple):
    """`marks` are a problem's codes with settled cells marked, and `parts` is the model of the other cells.

    Problems with the same `key` have the same `parts`, as is often so from one move to the next.
    """

    marks: bytes
    parts: Split
    key: Hashable


def marked(marks: bytes, code: int) -> Iterator[int]:
    return compress(range(len(marks)), marks.translate(IS_CODE[code]))
