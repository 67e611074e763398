"""Batches of records as they were given, and the blocks of position codes that they turn into."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cspmine.base.errors import InputError
from cspmine.board.arrays import array_codes, array_numbers, check_names
from cspmine.board.grid import Grid
from cspmine.board.position import COVERED, Position, require_classic
from cspmine.formats.detect import link_format, read_any
from cspmine.formats.reading import Options, total_from_counter

BATCH_CELLS = 250_000  # some 500 Expert positions: a few megabytes, and a few hundredths of a second


class Batch(NamedTuple):
    """Consecutive records: an array (n, height, width), or a list of positions, matrices and lines of text.

    `totals` has a total for each if they differ, `lines` their line numbers, and `share` is how far the input is read.
    A record that is known to be bad is its error. `torus` says of each whether its edges wrap, if the file does.
    """

    first: int
    records: NDArray[Any] | list[Any]
    share: float
    totals: Sequence[int | None] | None = None
    lines: Sequence[int] | None = None
    torus: Sequence[bool] = ()


class Block(NamedTuple):
    """Positions on one grid, a row of codes each; or, with `error`, the one record that could not be read."""

    grid: Grid
    codes: NDArray[np.uint8]
    totals: list[int | None]
    error: str | None = None
    cut: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reader:
    """How to read records. `covered` and `flag` name values of an array, as `options.symbols` can."""

    options: Options
    covered: float | None = None
    flag: float | None = None

    def __post_init__(self) -> None:
        check_names(self.covered, self.flag)  # before any record
        if not self.options.is_classic:
            raise InputError("labelling is only for the classic game, so it takes no tiling and no rules")

    def blocks(self, batch: Batch) -> list[Block]:
        return self._whole_array(batch) or list(_runs(self._each(batch)))

    def _whole_array(self, batch: Batch) -> list[Block]:
        """The quick way, which gives nothing unless every record is sound."""
        if isinstance(batch.records, np.ndarray) and self.options.mines_left is None and len(set(batch.torus)) < 2:
            with suppress(InputError):
                count, height, width = batch.records.shape
                totals: list[int | None] = [*batch.totals] if batch.totals else [self.options.mines] * count
                grid = self._options(batch, 0).grid(width, height)
                return [Block(grid, self._codes(batch.records).reshape(count, -1), totals)]
        return []

    def _each(self, batch: Batch) -> Iterator[Position | InputError]:
        for number, record in enumerate(batch.records):
            try:
                position = self._position(record, self._options(batch, number))
                yield position if batch.totals is None else position.with_mines(batch.totals[number])
            except InputError as error:
                yield error

    def _options(self, batch: Batch, number: int) -> Options:
        return replace(self.options, torus=True) if batch.torus and batch.torus[number] else self.options

    def _position(self, record: Any, options: Options) -> Position:
        if isinstance(record, InputError):
            raise record
        if isinstance(record, str):
            # Left to detection, a stray line such as 42 would be read as a grid of one row.
            options = replace(options, format=None if link_format(record) else "json")
            return _classic(read_any(record, options).as_position(options))
        if isinstance(record, Position):
            position = _classic(record)
            if options.torus:
                position = replace(position, grid=options.grid(position.width, position.height))
        else:
            codes = self._codes(record, ndim=2)
            position = Position(options.grid(codes.shape[1], codes.shape[0]), codes.tobytes())
        total = options.mines if options.mines_left is None else total_from_counter(position, options.mines_left)
        return position if total is None else position.with_mines(total)

    def _codes(self, values: Any, ndim: int = 3) -> NDArray[np.uint8]:
        named = {value: code for symbol, code in self.options.symbols.items() if (value := _value(symbol)) is not None}
        if not named:
            return array_codes(values, covered=self.covered, flag=self.flag, ndim=ndim)
        values = array_numbers(values, ndim)
        masks = [np.isnan(values) if np.isnan(value) else values == value for value in named]
        covered = next((value for value, code in named.items() if code == COVERED), None)
        codes = array_codes(np.where(np.any(masks, axis=0), 0, values), covered=covered, ndim=ndim)
        for mask, code in zip(masks, named.values(), strict=True):
            codes[mask] = code
        return codes


def _classic(position: Position) -> Position:
    """A block keeps only the codes, so they must say everything."""
    if position.facts:
        raise InputError("labelling is only for the classic game, in which no mine is given")
    return require_classic(position, "labelling")


def _value(symbol: str) -> float | None:
    """The number that a symbol of --symbols stands for. The empty symbol is NaN."""
    try:
        return float(symbol or "nan")
    except ValueError:
        return None


def _runs(records: Iterable[Position | InputError]) -> Iterator[Block]:
    for frame, run in groupby(records, lambda record: isinstance(record, Position) and (record.grid, record.cut)):
        members: list[Any] = list(run)
        if not frame:
            yield from (Block(Grid(1, 1), np.zeros((1, 1), np.uint8), [None], str(error)) for error in members)
        else:
            codes = np.frombuffer(b"".join(position.codes for position in members), np.uint8).reshape(len(members), -1)
            yield Block(members[0].grid, codes, [position.mines for position in members], cut=members[0].cut)


def without_channel(shape: tuple[int, ...]) -> tuple[int, ...]:
    """The shape of a stack of positions, less a single channel that comes first or last."""
    if len(shape) == 4 and 1 in (shape[1], shape[3]):
        return shape[0], *(shape[2:] if shape[1] == 1 else shape[1:3])
    return shape


def batch_length(height: int, width: int) -> int:
    return max(BATCH_CELLS // max(height * width, 64), 1)
