"""The jobs that say why: the list of moves, and the explanation of one cell."""

from collections.abc import Iterator
from itertools import islice

from cspmine.analysis.analyze import analysis_so_far
from cspmine.base.arguments import whole_number
from cspmine.base.budget import Meter, Watch
from cspmine.base.errors import LimitError
from cspmine.reasoning.explain import first_moves
from cspmine.requests import positions
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.steps import page_steps


def list_moves(question: Question, watch: Watch) -> Iterator[Event]:
    """The first `count` steps, beginning with the way to a safe cell."""
    count = whole_number(question.required("count", int), '"count"', 1)
    problem = question.problem(Meter(watch=watch))
    known = analysis_so_far(problem, Meter(watch=watch), ANALYZER.memo)
    steps = list(islice(first_moves(problem, known.safe, known.mined, Meter(watch=watch)), count))
    yield {
        "type": "moves",
        "steps": page_steps(problem.stated, steps),
        "unlisted": len((known.safe | known.mined).difference(*[step.safe + step.mined for step in steps])),
        "more": len(steps) == count,
    }


def explain_cell(question: Question, watch: Watch) -> Iterator[Event]:
    """The steps to a forced cell, or else a layout with a mine there and one without."""
    grid = question.position.grid
    cell = grid.cell(whole_number(question.required("cell", int), '"cell"'))
    explanation = question.ask(positions.explain, watch, cell=cell).result
    yield {
        "type": "explanation",
        "steps": page_steps(explanation.position, explanation.steps),
        "layouts": explanation.layouts and [sorted(map(grid.index, layout)) for layout in explanation.layouts],
        "limit": explanation.limit and f"The explanation is not finished: {LimitError(explanation.limit)}.",
    }
