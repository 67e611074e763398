"""The job of the Practise mode."""

from collections.abc import Iterator

from cspmine.base.budget import Watch
from cspmine.drills.drill import drill
from cspmine.web import overlays
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.steps import page_steps


def deal_drill(question: Question, watch: Watch) -> Iterator[Event]:
    """`answer` marks the pattern's cells, and `forced` all that can be proved, since to mark those is no mistake."""
    pattern, reduced = question.required("pattern", str), bool(question.optional("reduced", bool))
    found = drill(pattern, reduced=reduced, seed=question.optional("seed", str), watch=watch)
    position = found.position
    forced = ANALYZER.forced_cells(position, flags="trust", watch=watch)
    yield {
        "type": "drill",
        "rows": position.rows,
        "pattern": found.pattern,
        "left": found.mines_left,
        "answer": overlays.marks_of(position.grid, found.safe, found.mined),
        "forced": overlays.marks_of(position.grid, forced.safe, forced.mined),
        "steps": page_steps(position, found.steps),
    }
