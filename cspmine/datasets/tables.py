"""What the columns beside "positions" mean, whether they come from a .npz or a Parquet file."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.board.position import COVERED
from cspmine.datasets.batches import Batch
from cspmine.formats.other_keys import check_game
from cspmine.formats.reading import Options

Columns = dict[str, Any]
"""A value for each record of a batch, by name: "layout" as the positions come, and the others as lists."""


@contextmanager
def damage_refused(message: str, *kinds: type[Exception]) -> Iterator[None]:
    """A damaged name, size or offset surfaces as whatever the library tripped over."""
    kinds += (OSError, EOFError, ValueError, OverflowError, RuntimeError, MemoryError)
    try:
        yield
    except InputError:
        raise
    except kinds as error:
        raise InputError(f"{message}: {' '.join(str(error).split()):.200}") from None


def wanted_columns(names: Iterable[str], options: Options) -> list[str]:
    """Those that bear on the positions, unless an option wins over them."""
    names, wanted = list(names), {"mines"} if options.mines is None and options.mines_left is None else set()
    if not options.torus:
        wanted.add("torus" if "torus" in names else "layout")
    return [name for name in names if name in wanted or _may_change_the_game(name)]


def described(batch: Batch, columns: Columns, settings: str | bytes | None) -> Batch:
    """The batch with its totals and its edges. A data set with no column "torus" says that in its `settings`."""
    for name in columns.keys() - {"mines", "torus", "layout"}:
        for value in columns[name]:
            check_game({name: value}, ())
    if "mines" in columns:
        batch = batch._replace(totals=[_total(*each) for each in enumerate(columns["mines"], batch.first)])
    if "torus" in columns:
        return batch._replace(torus=[_wraps(*each) for each in enumerate(columns["torus"], batch.first)])
    torus = _says_torus(settings)
    if "layout" in columns:
        _check_edges(batch, columns["layout"], torus)
    return batch._replace(torus=[torus] * len(batch.records))


def _may_change_the_game(name: str) -> bool:
    try:
        check_game({name: True}, ("mines", "torus"))
    except InputError:
        return True
    return False


def _total(index: int, value: Any) -> int | None:
    """pandas turns a column of whole numbers into floats once one is missing."""
    if isinstance(value, float) and (value.is_integer() or value != value):
        value = int(value) if value == value else None
    if value is not None and (type(value) is not int or value < 0):
        raise InputError(f'index {index}: "mines" must be a whole number from 0 up, not {value!r:.40}')
    return value


def _wraps(index: int, value: Any) -> bool:
    if value not in (True, False):
        raise InputError(f'index {index}: "torus" must be true or false, not {value!r:.40}')
    return bool(value)


def _says_torus(settings: Any) -> bool:
    """Whether these are the settings of a data set that was played on a torus. Other programs' settings are not."""
    try:
        return json.loads(settings)["torus"] is True
    except (ValueError, TypeError, LookupError, RecursionError):
        return False


def _check_edges(batch: Batch, layouts: Any, torus: bool) -> None:
    """Settings are lost or mixed up when a table is saved again, but the clues still show the edges that they had."""
    pairs: Iterable[Any] = [(batch.records, layouts)]
    if isinstance(batch.records, list) or isinstance(layouts, list):
        pairs = ((_stack_of_one(a), _stack_of_one(b)) for a, b in zip(batch.records, layouts, strict=True))
    for first, (values, mines) in enumerate(pairs, batch.first):
        if values.ndim != 3 or values.shape != mines.shape or not {values.dtype.kind, mines.dtype.kind} <= set("biuf"):
            continue
        if not (fitting := _fit(values, mines, torus)).all():
            for row in np.flatnonzero(_fit(values, mines, not torus) & ~fitting):
                edges, remedy = ("do not wrap", "") if torus else ("wrap", "give --torus, or ")
                raise InputError(
                    f'index {first + row}: the clues fit "layout" only if the edges {edges}: '
                    f'{remedy}add a column "torus" with true or false for each position'
                )


def _stack_of_one(grid: Any) -> NDArray[Any]:
    try:
        return np.array([grid])
    except ValueError:  # its rows differ in length, and it will be marked invalid
        return np.zeros(0)


def _fit(values: NDArray[Any], mines: NDArray[Any], torus: bool) -> Any:
    """For each position, whether all its clues count the mines of its layout."""
    around = np.pad((mines != 0).view(np.int8), ((0, 0), (1, 1), (1, 1)), "wrap" if torus else "constant")
    rows = around[:, :-2] + around[:, 1:-1] + around[:, 2:]
    counts = rows[:, :, :-2] + rows[:, :, 1:-1] + rows[:, :, 2:]
    return ~((values >= 0) & (values < COVERED) & (values != counts)).any(axis=(1, 2))
