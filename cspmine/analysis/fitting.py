"""All the layouts that fit a position or a model: their number, uniform samples, and the chance of any event."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import Any

from cspmine.analysis.conflicts import one_conflict
from cspmine.analysis.flags import problem_of
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Conflict
from cspmine.analysis.solving import settled_by
from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, LimitError
from cspmine.base.randomness import RandomSource, Seed
from cspmine.base.wording import sentence
from cspmine.board.position import COVERED, FLAG, Flags, Position, require_whole
from cspmine.counting.exact.kept import KeptCount, counts_among, kept_count
from cspmine.counting.sampling import Sampler
from cspmine.model.components import Split, split_again
from cspmine.model.model import Model
from cspmine.model.problem import Problem
from cspmine.model.propagation import UnsatisfiableError

Cells = Iterable[Hashable]


def layouts(
    subject: Position | Model, *, flags: Flags = "check", budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None
) -> Layouts:
    """Count the layouts of a position, or the solutions of a model, to sample them and ask about them.

    Raises `ContradictionError` if there is none, and `LimitError` if they are too hard to count.

    >>> fitting = layouts(Position.from_rows(["001??", "012??", "01???"], mines=3))
    >>> fitting.count, fitting.chance(mined=["r1c4"], safe=["r1c5"]), fitting.mines_among(["r1c5", "r2c5"])
    (6, Fraction(1, 3), {0: Fraction(1, 3), 1: Fraction(2, 3)})
    """
    meter, memo = Meter(budget, watch), Memo()
    return layouts_of(problem_of(subject, flags, meter, memo), meter, memo)


def layouts_of(problem: Problem, meter: Meter, memo: Memo) -> Layouts:
    if isinstance(problem.stated, Position):
        require_whole(problem.stated, "a layout")
    if problem.flag_check.limit:
        raise LimitError(problem.flag_check.limit)

    def whole_split() -> Split:
        marks, parts, _ = problem.reduced(memo)
        return parts._replace(settled=parts.settled | settled_by(marks))

    kept = _if_possible(whole_split, meter)
    if kept is None:
        raise ContradictionError(one_conflict(problem, meter))
    return Layouts(problem, kept, meter.budget, meter.watch)


def recounted(subject: Position | Model, budget: Budget) -> Layouts:
    """Opens a pickle, whose flags stand for mines that were proved or supposed."""
    return layouts(subject, flags="trust", budget=budget)


class Layouts:
    """The layouts that fit, each as likely as any other. Make it with `layouts`.

    An open cell is safe in all of them, and a flag a mine. Each question gets the whole of the budget afresh.
    """

    def __init__(self, problem: Problem, kept: KeptCount, budget: Budget, watch: Watch | None) -> None:
        self._problem = problem
        self._kept = kept
        self._budget = budget
        self._watch = watch

    @cached_property
    def count(self) -> int:
        """How many there are."""
        return self._kept.solutions

    def sample(self, count: int = 1, seed: Seed | None = None) -> list[frozenset[Any]]:
        """Independent and exactly uniform draws, each the set of its mines. A longer list begins with a shorter one."""
        return list(islice(self.draws(seed), whole_number(count, "the number of samples")))

    def draws(self, seed: Seed | None = None) -> Iterator[frozenset[Any]]:
        """The draws of `sample`, one at a time and without end."""
        return iter(partial(self._sampler.draw, RandomSource(seed, purpose="sample")), None)

    def chance(self, mined: Cells = (), safe: Cells = ()) -> Fraction:
        """The chance that all of `mined` are mines and all of `safe` are not."""
        kept = self._supposing(self._numbered(mined, safe), self._meter())
        return Fraction(kept.solutions if kept else 0, self.count)

    def given(self, mined: Cells = (), safe: Cells = ()) -> Layouts:
        """Just the layouts in which that is so. Raises `ContradictionError` if there is none."""
        supposed, meter = self._numbered(mined, safe), self._meter()
        kept = self._supposing(supposed, meter)
        values = {number: mined for number, mined in supposed if self._shown(number) is None}
        if kept is None:
            raise ContradictionError(self._clash(supposed, values) or self._conflict(values, meter))
        return Layouts(self._problem.supposing(values), kept, self._budget, self._watch)

    def mines_among(self, cells: Cells) -> dict[int, Fraction]:
        """The chance of each number of mines that these cells can hold, fewest first."""
        shown = {number: self._shown(number) for number in self._numbers(cells, "cells")}
        flags = sum(map(bool, shown.values()))
        counts = counts_among(self._kept, {number for number in shown if shown[number] is None}, self._meter())
        return {flags + mines: Fraction(ways, self.count) for mines, ways in counts.items()}

    def __repr__(self) -> str:
        count = self.count
        return f"<Layouts: {count:,}>" if count < 10**15 else f"<Layouts: about 2**{count.bit_length() - 1}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """The tables are the counter's own affair, so a pickle holds what was counted, and counts it again."""
        return recounted, (self._problem.stated, self._budget)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._kept, self._problem.name, frozenset(self._problem.named(self._problem.flags)))

    def _shown(self, number: int) -> bool | None:
        """Whether a cell that is no variable holds a mine; None for a variable."""
        code = self._problem.codes[number]
        return None if code == COVERED else code == FLAG

    def _clash(self, supposed: list[tuple[int, bool]], values: dict[int, bool]) -> Conflict | None:
        """A supposition that goes against what is shown, or against another."""
        for number, mined in supposed:
            name, shown = self._problem.cell_words([number]), self._shown(number)
            if shown is None and values[number] != mined:
                return Conflict((), (), False, None, f"{name} cannot be both safe and a mine.")
            if shown is not None and shown != mined:
                state = "flagged, so it cannot be safe" if shown else "open, so it cannot be a mine"
                return Conflict((), self._problem.named([number]) * shown, False, None, f"{name} is {state}.")
        return None

    def _conflict(self, values: dict[int, bool], meter: Meter) -> Conflict:
        conflict = one_conflict(self._problem.supposing(values), meter)
        return replace(conflict, text=f"{sentence(f'suppose that {self._problem.verdict(values)}')} {conflict.text}")

    def _meter(self) -> Meter:
        return Meter(self._budget, self._watch)

    def _numbers(self, cells: Cells, argument: str) -> list[int]:
        if not isinstance(cells, Iterable):
            raise InputError(f"{argument} takes a list of cells, not {cells!r}")
        try:
            return list(map(self._problem.number, cells))
        except InputError as error:
            if isinstance(cells, str | tuple):
                raise InputError(f"{argument} takes a list of cells, and in {cells!r}, {error}") from None
            raise

    def _numbered(self, mined: Cells, safe: Cells) -> list[tuple[int, bool]]:
        mines, clear = self._numbers(mined, "mined"), self._numbers(safe, "safe")
        return [*((number, True) for number in mines), *((number, False) for number in clear)]

    def _supposing(self, supposed: list[tuple[int, bool]], meter: Meter) -> KeptCount | None:
        parts, values = self._kept.split, dict[int, bool]()
        for number, mined in supposed:
            known = parts.settled.get(number, self._shown(number))
            if mined != (values.setdefault(number, mined) if known is None else known):
                return None
        return _if_possible(partial(split_again, parts, values), meter, self._kept) if values else self._kept


def _if_possible(split: Callable[[], Split], meter: Meter, earlier: KeptCount | None = None) -> KeptCount | None:
    try:
        return kept_count(split(), meter, earlier)
    except UnsatisfiableError:
        return None
