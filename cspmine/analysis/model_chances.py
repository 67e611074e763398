"""The chance of each of a model's variables, counted or estimated."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cspmine.analysis.probabilities import Chances, certainty
from cspmine.base.budget import Meter
from cspmine.base.errors import ContradictionError, NoSuchCellError
from cspmine.counting.exact import ExactCount
from cspmine.counting.shares import Share, shares_by_cell
from cspmine.model.components import split, split_again
from cspmine.model.model import Model, require_model
from cspmine.model.propagation import UnsatisfiableError


@dataclass(frozen=True, repr=False, eq=False)
class ModelProbabilities(Chances[Any]):
    """Maps each variable of a model to the share of the solutions in which it is true, as `Probabilities` does cells.

    `layouts` is the number of solutions, or None for an estimate.
    """

    model: Model
    layouts: int | None
    _shares: dict[Any, Share]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    @property
    def safe(self) -> frozenset[Any]:
        """The variables that are proved false."""
        return frozenset([name for name, share in self._shares.items() if certainty(share) is False])

    @property
    def mined(self) -> frozenset[Any]:
        """The variables that are proved true."""
        return frozenset([name for name, share in self._shares.items() if certainty(share)])

    def __repr__(self) -> str:
        return f"<Probabilities: {'estimated' if self.layouts is None else 'exact'}, for {len(self)} variables>"

    def __hash__(self) -> int:
        return hash(self.model.variables)

    def _share(self, cell: Any) -> Share:
        try:
            return self._shares[cell]
        except (KeyError, TypeError):
            raise NoSuchCellError(f"{cell!r} is not among the model's variables") from None


def model_probabilities(model: Model, meter: Meter, estimate_seed: str | None = None) -> ModelProbabilities:
    """Exact, unless there is a seed to estimate with. The solver then proves what is forced first."""
    layouts = None
    interior: Share
    try:
        parts = split(require_model(model).numbered())
        if estimate_seed is None:
            factored, ratios, interior = ExactCount(parts).finish(meter)
            layouts = factored.value
            if not layouts:
                raise UnsatisfiableError
            shares = shares_by_cell(parts, ratios)
        else:
            from cspmine.counting.approximate import approximate  # these are slow to import
            from cspmine.solvers.backbone import find_backbone

            parts = split_again(parts, find_backbone(parts, meter).values)
            boxes, interior = approximate(parts, parts.total, {}, estimate_seed, meter)
            shares = shares_by_cell(parts, boxes)
    except UnsatisfiableError:
        from cspmine.analysis.model_conflicts import model_conflict  # loads a solver, which counting does not need

        raise ContradictionError(model_conflict(model, meter)) from None
    by_name = {name: shares.get(number, interior) for number, name in enumerate(model.variables)}
    return ModelProbabilities(model, layouts, by_name)
