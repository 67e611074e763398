"""Labelling many positions, in memory or from one file to another."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import IO, Any, BinaryIO, Literal, NamedTuple, get_args

import numpy as np

from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, UNTIMED, Budget, Meter, MutedWatch, Watch
from cspmine.base.errors import InputError
from cspmine.base.files import atomic_writer
from cspmine.base.parallel import HEAD_START, TaskWatch, checked_jobs, ordered_map
from cspmine.board.arrays import array_numbers
from cspmine.board.position import Flags, Position
from cspmine.datasets.batches import Batch, Reader, batch_length, without_channel
from cspmine.datasets.compressed_arrays import read_parts
from cspmine.datasets.inputs import file_batches
from cspmine.datasets.labels import STATUSES, Labels, compile_labelling, joined, label_blocks
from cspmine.datasets.outputs import array_writer, json_lines, spooled
from cspmine.formats.reading import OnNote, Options, ignore_note
from cspmine.formats.sources import FilePath, opened
from cspmine.formats.text import errors_at
from cspmine.formats.typed.symbols import Symbols, named_symbols

_ITEMS_A_BATCH = 200
_MOST_NOTES = 10
_FLAGS = get_args(Flags)

_Form = Literal["arrays", "json", "spool"]


def label(
    positions: Any,
    mines: int | Sequence[int] | None = None,
    *,
    torus: bool = False,
    flags: Flags = "check",
    covered: float | None = None,
    flag: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Labels:
    """The status, mine probabilities and forced cells of each position. A bad one is marked, and stops nothing.

    `positions` is an array (n, height, width) in which -1 is covered, or a collection of matrices or `Position`s.
    `mines` is one total, or one for each; it wins over a position's own, and probabilities need one.
    `covered` and `flag` name other array values. The budget applies to each position.
    For more than fits in memory, use `label_file`.

    >>> labels = label([[[1, -1, -1]], [[2, -1, -1]]], mines=1)
    >>> labels.status.tolist(), labels.probabilities[0].tolist()
    (['ok', 'contradiction'], [[nan, 1.0, 0.0]])
    """
    records = _records(positions)
    totals = _totals(mines, len(records))
    options = Options(mines=None if totals is not None or mines is None else whole_number(mines, "mines"), torus=torus)
    shape: Any = records.shape[1:] if isinstance(records, np.ndarray) else (0, 0)
    step = batch_length(*shape) if isinstance(records, np.ndarray) else _ITEMS_A_BATCH
    job = Job(Reader(options, covered, flag), flags, budget, watch, jobs, executor)
    if 0 < len(records) <= step and executor is None:
        return joined(job.at_once(Batch(0, records, 1.0, totals)), shape)
    batches = (
        Batch(first, records[part], min(part.stop / len(records), 1.0), totals and totals[part])
        for first in range(0, len(records), step)
        for part in [slice(first, first + step)]
    )
    with job.running(batches, "arrays") as results:
        return joined([part for result in job.reported(results) for part in result.parts], shape)


def label_file(
    source: FilePath,
    output: FilePath,
    mines: int | None = None,
    *,
    mines_left: int | None = None,
    torus: bool = False,
    flags: Flags = "check",
    symbols: Symbols | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
    on_note: OnNote | None = None,
) -> dict[str, int]:
    """Label a file of positions into a .npz, .parquet or .jsonl file, in flat memory, and count each status.

    The output appears only once it is whole. `on_note` hears of the first few bad records and of doubts in reading.
    """
    options = Options(mines, mines_left, torus, symbols=named_symbols(symbols), note=on_note or ignore_note)
    with opened(source) as stream:
        if Path(output).is_file() and Path(output).samefile(source):
            raise InputError(f"{output} is the input; write to another file")
        return Job(Reader(options), flags, budget, watch, jobs, executor).to_file(stream, str(source), Path(output))


def _records(positions: Any) -> Any:
    if isinstance(positions, str | bytes | os.PathLike | Position) or not isinstance(positions, Iterable):
        raise InputError(
            f"label takes an array or a list of positions, not a {type(positions).__name__}; label_file takes a path"
        )
    records = np.asanyarray(positions) if hasattr(positions, "__array__") else list(positions)
    if isinstance(records, np.ndarray):
        if records.dtype == object:
            return list(records)
        records = records.reshape(without_channel(records.shape))
        array_numbers(records, 3)  # refuses a wrong shape or type
    return records


def _totals(mines: Any, records: int) -> list[int] | None:
    if isinstance(mines, int) or (not isinstance(mines, list | tuple) and np.ndim(mines) == 0):
        return None
    if len(mines) != records:
        raise InputError(f"there are {records} positions, but {len(mines)} mine totals")
    return [whole_number(total, f"mine total {index}") for index, total in enumerate(mines)]


class _Labelled(NamedTuple):
    """A batch's labels, as `parts` or as the `content` of a file, and what there is to tell of it."""

    parts: list[Labels]
    content: bytes
    counts: Counter[str]
    notes: list[str]
    share: float


def _label_batch(batch: Batch, reader: Reader, flags: Flags, budget: Budget, watch: Watch, form: _Form) -> _Labelled:
    notes: list[str] = []
    blocks = replace(reader, options=replace(reader.options, note=notes.append)).blocks(batch)
    parts = label_blocks(blocks, flags, budget, watch)
    counts: Counter[str] = Counter()
    for block, part in zip(blocks, parts, strict=True):
        if block.error is not None:
            row = counts.total()
            notes.append(
                f"{f'line {batch.lines[row]}' if batch.lines else f'index {batch.first + row}'}: {block.error}"
            )
        elif block.cut:
            notes.append("a position that is cut gets masks but no probabilities")
        elif None in block.totals:
            notes.append("a position with no mine total gets masks but no probabilities; --mines gives a total")
        counts.update(part.status.tolist())
    if form == "arrays":
        return _Labelled(parts, b"", counts, notes, batch.share)
    if form == "spool":
        return _Labelled([], spooled(parts), counts, notes, batch.share)
    places = ({"index": batch.first + row} | ({"line": batch.lines[row]} if batch.lines else {}) for row in count())
    text = b"".join(json_lines(block, part, places) for block, part in zip(blocks, parts, strict=True))
    return _Labelled([], text, counts, notes, batch.share)


@dataclass
class Job:
    """One run of labelling: how to read, how much to spend on a position, and where to do the work."""

    reader: Reader
    flags: Flags
    budget: Budget
    watch: Watch | None
    jobs: int | None
    executor: Executor | None = None

    def __post_init__(self) -> None:
        if self.flags not in _FLAGS:
            raise InputError(f"flags must be 'check', 'trust' or 'ignore', not {self.flags!r}")
        Meter(self.budget)  # refuses what is not a budget
        self.jobs = checked_jobs(self.jobs, self.executor)
        self._meter = Meter(UNTIMED, self.watch)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter()

    def at_once(self, batch: Batch) -> list[Labels]:
        """The labels of a lone batch. Sharing work out costs several times as much as labelling one position."""
        self._meter.check()
        parts = label_blocks(self.reader.blocks(batch), self.flags, self.budget, MutedWatch(self.watch))
        self._meter.report("labelling", 1.0)
        return parts

    def to_file(self, stream: BinaryIO, name: str, output: Path) -> dict[str, int]:
        if output.suffix.lower() in (".jsonl", ".ndjson"):
            with atomic_writer(output) as sink:
                return self.to_stream(stream, name, sink)
        write = array_writer(output, ".npz or .jsonl, or in .parquet")
        with atomic_writer(output) as sink, tempfile.TemporaryFile(dir=output.parent) as spool:
            counts = self.to_stream(stream, name, spool, "spool")
            write(partial(read_parts, spool), sink, {})
        return counts

    def to_stream(self, stream: BinaryIO, name: str, sink: IO[bytes], form: _Form = "json") -> dict[str, int]:
        with errors_at(name), self.running(file_batches(stream, self.reader.options), form) as results:
            for result in self.reported(results):
                sink.write(result.content)
            if self._counts.total() == self._counts["invalid"]:
                raise InputError("no position in it could be read" if self._counts else "it holds no positions")
        return {status: self._counts[status] for status in STATUSES}

    def running(self, batches: Iterable[Batch], form: _Form) -> AbstractContextManager[Iterator[_Labelled]]:
        if self.executor is None:
            compile_labelling()
        reader = replace(self.reader, options=replace(self.reader.options, note=ignore_note))
        watch = TaskWatch(self._meter.watch)
        work = partial(_label_batch, reader=reader, flags=self.flags, budget=self.budget, watch=watch, form=form)
        return ordered_map(
            work, batches, jobs=self.jobs, executor=self.executor, meter=self._meter, head_start=HEAD_START
        )

    def reported(self, results: Iterator[_Labelled]) -> Iterator[_Labelled]:
        said: set[str] = set()
        for result in results:
            self._counts.update(result.counts)
            for text in result.notes:
                if text not in said and len(said) < _MOST_NOTES:
                    said.add(text)
                    self.reader.options.note(text)
            self._meter.report("labelling", result.share)
            yield result
