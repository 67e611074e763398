"""Holding the solver's cells against the counter's. The two reach them by different roads."""

from cspmine.model.propagation import Values
from cspmine.solvers.backbone import Backbone


def require_agreement(solved: Backbone, counted: Values | None) -> None:
    """Each must find all that the other does, but for what the solver left undecided. None means no layout fits."""
    if counted is None or not (
        solved.values.items() <= counted.items() and counted.keys() - solved.values.keys() <= solved.undecided
    ):
        raise RuntimeError("the solver and the counter disagree")
