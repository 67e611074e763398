"""What every analysis takes, whether it came from a position or from a model."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any, Literal, NamedTuple

from cspmine.base.errors import Limit, NoSuchCellError
from cspmine.base.store import Store
from cspmine.base.wording import listing, shortened
from cspmine.board.position import COVERED, FLAG
from cspmine.model.components import split
from cspmine.model.marks import IS_CODE, SETTLED_MINE, SETTLED_SAFE, Reduced, marked
from cspmine.model.model import Constraint, Model, are_ranges, require_model

FlagVerdict = Literal["proved", "unproved", "wrong"]


@dataclass(frozen=True)
class Citation:
    """A part of a standing `rule` that a reason uses, or with the rule "group" a clue beside the board.

    `cells` are those that it is about, and none if that is the whole board.
    """

    rule: str
    name: str
    cells: tuple[Any, ...]


class FlagCheck(NamedTuple):
    """What became of a player's flags. `verdicts` is None unless they were checked, and some were not proved."""

    verdicts: Mapping[Any, FlagVerdict] | None = None
    safe_if_right: frozenset[Any] = frozenset()
    limit: Limit | None = None
    ignored: frozenset[Any] = frozenset()


class Problem(ABC):
    """Numbered variables under numbered clues, with the names and the words for both.

    The variables are the numbers whose code is `COVERED`, and a `FLAG` is a mine that is taken as a fact. The first
    numbers stand for the `cells`. Any later ones are helpers, which appear in no count, total or answer.
    """

    stated: Any
    key: Hashable  # problems with the same key have the same answers
    cells: Sequence[Any]
    codes: bytes
    width: int  # of the rows in which results lay the cells out
    has_chances: bool
    states: Mapping[bool, tuple[str, str]]  # the words for a value, of one cell and of several
    flag_check = FlagCheck()
    is_variant = False  # whether a board has any rule but the classic one

    @property
    @abstractmethod
    def model(self) -> Model:
        """The variables and the clues, by number. The flags are taken off the clues and the total."""

    @property
    def members(self) -> Model:
        """The same, but each flag is a variable with a constraint of its own, so that a conflict can blame it."""
        return self.model

    @abstractmethod
    def number(self, cell: Any) -> int: ...

    def name(self, number: int) -> Any:
        return self.cells[number]

    @abstractmethod
    def label(self, clue: int) -> Any: ...

    def cite(self, clue: int) -> tuple[Any, ...]:
        """What stands before a clue's weight in a sum."""
        return (self.label(clue),)

    def cited(self, clues: Iterable[int]) -> tuple[tuple[Any, ...], tuple[Citation, ...]]:
        """What a result lists as its clues, and as its rules."""
        return tuple(map(self.label, sorted(clues))), ()

    def has_sums(self, clues: Iterable[int]) -> bool:
        """Whether each is a plain count, so that a sum of them can be checked by arithmetic."""
        return True

    def is_flag(self, member: int) -> bool:
        return False

    @abstractmethod
    def cell_words(self, numbers: Collection[int]) -> str: ...

    @abstractmethod
    def clue_words(self, clue: int) -> str: ...

    @abstractmethod
    def supposing(self, values: Mapping[int, bool]) -> Problem:
        """The same, with these variables held to these values."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What a JSON record says of the thing analysed."""

    def distance(self, one: int, other: int) -> float:
        return abs(one - other)

    def reduced(self, store: Store) -> Reduced:
        """Raises `UnsatisfiableError` if single clues, or the total, already show a contradiction."""
        parts, marks = split(self.model), bytearray(self.codes)
        for number, mined in parts.settled.items():
            marks[number] = SETTLED_MINE if mined else SETTLED_SAFE
        return Reduced(bytes(marks), parts._replace(settled={}), self.model)

    def unopened(self, cell: Any) -> int:
        """The number of a covered or flagged cell."""
        return self.number(cell)

    @property
    def flags(self) -> list[int]:
        return list(marked(self.codes, FLAG))

    @property
    def has_helpers(self) -> bool:
        return len(self.codes) > len(self.cells)

    def named(self, numbers: Iterable[int]) -> tuple[Any, ...]:
        """The cells among these numbers, in order."""
        cells = self.cells
        return tuple([cells[number] for number in sorted(numbers) if number < len(cells)])

    def named_by_mark(self, marks: bytes, code: int, others: Iterable[int]) -> frozenset[Any]:
        """The cells so marked, and those among the `others`."""
        return frozenset(chain(compress(self.cells, marks.translate(IS_CODE[code])), self.named(others)))

    def verdict(self, values: Mapping[int, bool]) -> str:
        """Such as "r1c1 and r1c2 are mines while r1c3 is safe"."""
        sides = [(self.states[state], [n for n in values if values[n] == state]) for state in (True, False)]
        return listing([f"{self.cell_words(side)} {words[len(side) > 1]}" for words, side in sides if side], "while")


class ModelProblem(Problem):
    """A model stated by hand. Its constraints are known by their places, since their labels need not differ."""

    stated: Model
    has_chances = True
    states = {True: ("is true", "are true"), False: ("is false", "are false")}  # noqa: RUF012

    def __init__(self, model: Model) -> None:
        self.stated, self.key, self.cells = require_model(model), self, model.variables
        self.width = len(self.cells)
        self.codes = bytes([COVERED]) * len(self.cells)
        self._numbers = {name: number for number, name in enumerate(self.cells)}
        numbered = model.numbered()
        constraints = [each.relabelled(place) for place, each in enumerate(numbered.constraints)]
        self._model = Model(numbered.variables, constraints, numbered.total)

    @property
    def model(self) -> Model:
        return self._model

    def number(self, cell: Any) -> int:
        try:
            return self._numbers[cell]
        except (KeyError, TypeError):
            raise NoSuchCellError(f"{cell!r} is not among the model's variables") from None

    def label(self, clue: int) -> Any:
        label = self.stated.constraints[clue].label
        return clue if label is None else label

    def has_sums(self, clues: Iterable[int]) -> bool:
        return are_ranges([self.stated.constraints[clue] for clue in clues])

    def cell_words(self, numbers: Collection[int]) -> str:
        return shortened(list(map(repr, self.named(numbers))), "other variable")

    def clue_words(self, clue: int) -> str:
        label = self.stated.constraints[clue].label
        return f"constraint {clue}" if label is None else repr(label)

    def supposing(self, values: Mapping[int, bool]) -> ModelProblem:
        facts = [
            Constraint.exactly(int(mined), [name], f"{name} is {'mined' if mined else 'safe'}")
            for number, mined in values.items()
            for name in [self.cells[number]]
        ]
        return ModelProblem(self.stated.with_constraints(*facts))

    def to_dict(self) -> dict[str, Any]:
        return {"variables": list(self.cells), "mines": self.stated.total}
