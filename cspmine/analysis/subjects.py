"""What the counter needs to know of a position or a model, so that one piece of code serves both."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from cspmine.analysis.results import Conflict
from cspmine.analysis.wording import listing, sentence
from cspmine.base.budget import Meter
from cspmine.base.errors import InputError, NoSuchCellError
from cspmine.base.store import Store
from cspmine.board.grid import cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.model.components import Split, split
from cspmine.model.model import Constraint, Model, require_model
from cspmine.model.reduction import reduced
from cspmine.model.whole_board import SETTLED_MINE, SETTLED_SAFE, marked


class Subject(Protocol):
    """The engine knows each cell or variable by a number."""

    @property
    def stated(self) -> Position | Model: ...

    @property
    def flags(self) -> frozenset[Any]:
        """The mines that are no variables."""

    def split(self) -> Split: ...

    def number(self, name: Any) -> int: ...

    def name(self, number: int) -> Any: ...

    def shown(self, number: int) -> bool | None:
        """Whether a cell that is no variable holds a mine; None for a variable."""

    def supposing(self, values: Mapping[int, bool]) -> Subject:
        """The same, with these variables held to these values."""

    def conflict(self, meter: Meter, supposed: Iterable[tuple[int, bool]] = ()) -> Conflict:
        """Why there is no solution, or none with what is `supposed`."""


def as_subject(subject: Position | Model) -> Subject:
    if isinstance(subject, Position):
        return _Board(subject)
    if isinstance(subject, Model):
        return _OwnModel(require_model(subject))
    raise InputError(
        f"expected a Position or a Model, not {type(subject).__name__}: "
        "make one with cspmine.parse, cspmine.read, Position.from_array, Board.opening or cspmine.Model"
    )


class _Board:
    def __init__(self, position: Position) -> None:
        self.stated = position

    @property
    def flags(self) -> frozenset[Any]:
        return self.stated.flags

    def split(self) -> Split:
        marks, parts, _ = reduced(self.stated, Store(0))
        safe, mined = (
            dict.fromkeys(marked(marks, code), code == SETTLED_MINE) for code in (SETTLED_SAFE, SETTLED_MINE)
        )
        return parts._replace(settled=parts.settled | safe | mined)

    def number(self, name: Any) -> int:
        return self.stated.grid.index(name)

    def name(self, number: int) -> Any:
        return self.stated.grid.cell(number)

    def shown(self, number: int) -> bool | None:
        code = self.stated.codes[number]
        return None if code == COVERED else code == FLAG

    def supposing(self, values: Mapping[int, bool]) -> _Board:
        changes = {self.name(number): "F" if mined else "S" for number, mined in values.items()}
        return _Board(self.stated.with_cells(changes))

    def conflict(self, meter: Meter, supposed: Iterable[tuple[int, bool]] = ()) -> Conflict:
        from cspmine.analysis.conflicts import one_conflict  # loads a solver, which counting does not need

        values: dict[int, bool] = {}
        for number, mined in supposed:
            cell, shown = self.name(number), self.shown(number)
            if shown is None and values.setdefault(number, mined) != mined:
                return Conflict((), (), False, None, f"{cell_name(cell)} cannot be both safe and a mine.")
            if shown is not None and shown != mined:
                state = "flagged, so it cannot be safe" if shown else "open, so it cannot be a mine"
                return Conflict((), (cell,) * shown, False, None, f"{cell_name(cell)} is {state}.")
        conflict = one_conflict(self.supposing(values).stated, meter)
        if not values:
            return conflict
        acts = [f"{'flag' if mined else 'open'} {cell_name(self.name(number))}" for number, mined in values.items()]
        return replace(conflict, text=f"{sentence(f'suppose that you {listing(acts)}')} {conflict.text}")


class _OwnModel:
    flags: frozenset[Any] = frozenset()

    def __init__(self, model: Model) -> None:
        self.stated = model
        self._numbers = {variable: number for number, variable in enumerate(model.variables)}

    def split(self) -> Split:
        return split(self.stated.numbered())

    def number(self, name: Any) -> int:
        try:
            return self._numbers[name]
        except (KeyError, TypeError):
            raise NoSuchCellError(f"{name!r} is not among the model's variables") from None

    def name(self, number: int) -> Any:
        return self.stated.variables[number]

    def shown(self, number: int) -> bool | None:
        return None

    def supposing(self, values: Mapping[int, bool]) -> _OwnModel:
        return _OwnModel(self._with(values.items()))

    def conflict(self, meter: Meter, supposed: Iterable[tuple[int, bool]] = ()) -> Conflict:
        from cspmine.analysis.model_conflicts import model_conflict  # loads a solver, which counting does not need

        return model_conflict(self._with(supposed), meter)

    def _with(self, values: Iterable[tuple[int, bool]]) -> Model:
        model = self.stated
        given = [
            Constraint.exactly(int(mined), [name], f"{name} is {'mined' if mined else 'safe'}")
            for number, mined in values
            for name in [self.name(number)]
        ]
        return Model(model.variables, [*model.constraints, *given], model.total)
