"""The job of the Practise mode."""

from collections.abc import Iterator

from cspmine.base.budget import Watch
from cspmine.drills.drill import drill
from cspmine.web import overlays
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.steps import page_steps


def deal_drill(question: Question, watch: Watch) -> Iterator[Event]:
    """There is an answer wherever the pattern stands. `forced` marks all that can be proved, which is no mistake."""
    pattern, reduced = question.required("pattern", str), bool(question.optional("reduced", bool))
    found = drill(pattern, reduced=reduced, seed=question.optional("seed", str), watch=watch)
    position = found.position
    forced = ANALYZER.forced_cells(position, flags="trust", watch=watch)
    yield {
        "type": "drill",
        "rows": position.rows,
        "pattern": found.pattern,
        "left": found.mines_left,
        "forced": overlays.marks_of(position.grid, forced.safe, forced.mined),
        "answers": [
            {
                "marks": overlays.marks_of(position.grid, answer.safe, answer.mined),
                "needed": sorted(map(position.grid.index, answer.needed)),
                "steps": page_steps(position, answer.steps),
            }
            for answer in found.answers
        ],
    }
