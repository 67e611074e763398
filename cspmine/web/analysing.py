"""The job that follows every edit. It sends what is quick first, so that a long count holds back nothing else."""

from collections.abc import Iterator

from cspmine.analysis.analyze import Analysis, analysis_of, analysis_so_far
from cspmine.analysis.contents import contents_of
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import InputError, Limit, LimitError
from cspmine.base.wording import sentence
from cspmine.rules.classic import BoardProblem
from cspmine.web import overlays
from cspmine.web.conflicts import conflict_answers
from cspmine.web.questions import ANALYZER, Event, Question
from cspmine.web.status_line import verdict

_INSISTENT_BUDGET = Budget(work=10, time_limit=600)


def analyze_board(question: Question, watch: Watch) -> Iterator[Event]:
    """`contents` asks for that overlay too, and `insist` is the page's "Keep counting"."""
    with_contents, insist = (bool(question.optional(name, bool)) for name in ("contents", "insist"))
    budget = _INSISTENT_BUDGET if insist else DEFAULT_BUDGET
    problem, memo = question.problem(Meter(budget, watch)), ANALYZER.memo
    known = analysis = analysis_so_far(problem, Meter(budget, watch), memo)
    if not analysis.conflict and not watch.cancelled:
        yield _answer(analysis, final=False)
        if with_contents:
            yield _contents(problem, budget, watch)
        if known.method is None or (insist and known.method != "exact"):
            analysis = analysis_of(
                problem, Meter(budget, watch), memo, method="exact" if insist else "auto", resume=True
            )
    if watch.cancelled:
        raise LimitError("cancelled")
    if analysis.conflict:
        yield from (
            each | {"flags": overlays.flags(analysis)}
            for each in conflict_answers(question, analysis.conflict, budget, watch)
        )
        return
    yield _answer(analysis if analysis.method else known, final=True)
    if analysis.limit:
        yield _stopped("The count is not finished", analysis.limit)
    elif analysis.method == "approx":
        yield {"type": "stopped", "text": "The exact count is long, so chances marked ~ are estimates.", "more": True}


def _answer(analysis: Analysis, final: bool) -> Event:
    return {
        "type": "answer",
        "final": final,
        "verdict": verdict(analysis),
        "marks": overlays.marks(analysis),
        "chances": overlays.chances(analysis),
        "flags": overlays.flags(analysis),
    }


def _contents(problem: BoardProblem, budget: Budget, watch: Watch) -> Event:
    try:
        found = contents_of(problem, Meter(budget, watch), ANALYZER.memo)
        return {"type": "contents", "contents": overlays.contents(found)}
    except LimitError as error:
        return _stopped("The possible contents were not worked out", error.limit)
    except InputError as error:
        return {"type": "stopped", "text": sentence(str(error)), "more": False}


def _stopped(what: str, limit: Limit) -> Event:
    """`more` says that insisting could help."""
    return {"type": "stopped", "text": f"{what}: {LimitError(limit)}.", "more": limit != "memory"}
