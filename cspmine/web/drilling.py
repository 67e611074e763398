"""The job of the Practise mode."""

from collections.abc import Iterable, Iterator

from cspmine.base.budget import Budget, Watch
from cspmine.board.grid import Cell
from cspmine.drills.answers import Answer
from cspmine.drills.drill import Drill, drill
from cspmine.web import overlays
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.steps import page_steps

_CLUES_OF_LEVEL = {"one clue": 1, "two clues": 2, "three clues": 3, "four clues": 4, "guess": None}
_BRIEF = Budget(work=0.01)  # for each further safe cell, which is right even if no reason is found


def deal_drill(question: Question, watch: Watch) -> Iterator[Event]:
    """The `pattern` may be a level instead. Any one answer will do, and `forced` marks all that is no mistake.

    Only a guess has `chances`. Its safest cells stand in for safe ones, and the page must not draw them as such.
    """
    name, seed = question.required("pattern", str), question.optional("seed", str)
    if name in _CLUES_OF_LEVEL:
        clues = _CLUES_OF_LEVEL[name]
        found = drill(clues=clues, guess=not clues, seed=seed, watch=watch)
    else:
        found = drill(name, reduced=bool(question.optional("reduced", bool)), seed=seed, watch=watch)
    position = found.position
    known = ANALYZER.analyze(position, flags="trust", watch=watch) if found.guess else None
    safe = found.safest if found.guess else found.all_safe
    yield {
        "type": "drill",
        "rows": position.rows,
        "pattern": found.pattern or name,
        "is_graded": not found.pattern,
        "left": found.mines_left,
        "forced": overlays.marks_of(position.grid, safe, found.all_mined),
        "chances": known and overlays.chances(known),
        "answers": [
            {
                "marks": overlays.marks_of(position.grid, answer.safe or answer.needed - answer.mined, answer.mined),
                "needed": sorted(map(position.grid.index, answer.needed)),
                "steps": page_steps(position, answer.steps),
            }
            for answer in found.answers or _one_for_each(found, safe, watch)
        ],
    }


def _one_for_each(found: Drill, cells: Iterable[Cell], watch: Watch) -> Iterator[Answer]:
    """The drill's own answer comes first, since that is the one to show a player who gives up."""
    for cell in sorted(cells, key=lambda cell: (cell not in found.safe, cell)):
        is_told = found.guess or cell in found.safe
        steps = (
            found.steps
            if is_told
            else ANALYZER.explain(found.position, cell, flags="trust", budget=_BRIEF, watch=watch).steps
        )
        yield Answer(steps, frozenset([cell]))
