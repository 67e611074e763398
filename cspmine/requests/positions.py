"""The requests about a position. Each imports its own part of the engine, so that a command loads no other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from cspmine.analysis.analyze import ESTIMATE_SEED, Analysis, Method, analysis_of
from cspmine.analysis.flags import problem_of
from cspmine.analysis.given import given_record, parse_given, problem_given
from cspmine.analysis.memo import Memo
from cspmine.base.budget import Meter
from cspmine.base.errors import ContradictionError, InputError
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.grid import Cell
from cspmine.board.position import Flags, Position
from cspmine.hints import HINT_EFFORT
from cspmine.requests.answers import Answer, limit_note

if TYPE_CHECKING:
    from cspmine.hints.results import Advice
    from cspmine.reasoning.explain import Explanation


def check(
    position: Position,
    meter: Meter,
    memo: Memo,
    *,
    flags: Flags = "check",
    given: Iterable[Any] = (),
    contents: bool = False,
    fractions: bool = False,
    method: Method = "auto",
    seed: Seed = ESTIMATE_SEED,
) -> Answer[Analysis]:
    supposed = parse_given(given)
    problem = problem_given(position, supposed, flags, meter, memo)
    analysis = analysis_of(problem, meter, memo, method=method, contents=contents, seed=seed)

    def record() -> dict[str, Any]:
        found = analysis.to_dict(fractions=fractions) | ({"given": given_record(supposed)} if supposed else {})
        return found | {"contents": found.get("contents")} if contents else found

    return Answer(analysis, record, analysis.status, limit_note(analysis.limit))


def explain(
    position: Position,
    meter: Meter,
    memo: Memo,
    *,
    flags: Flags = "check",
    cell: Cell | str | None = None,
    all: bool = False,
) -> Answer[Explanation]:
    from cspmine.reasoning.explain import explanation_of

    if cell is not None and all:
        raise InputError("give --cell or --all, not both")
    explanation = explanation_of(position, meter, memo, cell=cell, all=all, flags=flags)
    return Answer(explanation, explanation.to_dict, explanation.status, limit_note(explanation.limit))


def hint(
    position: Position,
    meter: Meter,
    memo: Memo,
    *,
    flags: Flags = "check",
    no_spoiler: bool = False,
    effort: int = HINT_EFFORT,
) -> Answer[Advice | str]:
    """The result is just a sentence if there is to be `no_spoiler`, and is empty if the position is impossible."""
    from cspmine.hints.advice import Advice, advice_on, safe_move_exists
    from cspmine.hints.advice_text import COMPILING

    problem = problem_of(position, flags, meter, memo)
    try:
        if no_spoiler:
            exists, reason, limit = safe_move_exists(problem, meter, memo)
            status = "undecided" if limit else "ok"
            record = {"status": status, "safe_move": exists, "reason": reason}
            return Answer(reason, record.copy, status, limit_note(limit))
        advice = advice_on(problem, meter, memo, effort=effort)
    except ContradictionError as error:
        nothing = {"safe_move": None} if no_spoiler else Advice(position, "finished", "").to_dict() | {"kind": None}
        refusal = {**nothing, "status": "contradiction", "reason": str(error)}
        return Answer("", refusal.copy, "contradiction", str(error))
    note = "" if COMPILING in advice.reason else limit_note(advice.limit)  # more time would not help with that
    return Answer(advice, advice.to_dict, "undecided" if advice.limit else "ok", note)


def sample(
    position: Position, meter: Meter, memo: Memo, *, flags: Flags = "check", count: int = 1, seed: Seed | None = None
) -> Iterator[Answer[frozenset[Cell]]]:
    from cspmine.analysis.fitting import layouts_of

    word = seed_text(seed)
    draws = layouts_of(problem_of(position, flags, meter, memo), meter, memo).draws(word)
    note = "with no mine total, layouts of any number of mines are drawn; give it with --mines"

    def answer(index: int, layout: frozenset[Cell]) -> Answer[frozenset[Cell]]:
        record = {"index": index, "seed": word, "layout": sorted(layout)}
        return Answer(layout, record.copy, note=note * (position.mines is None and not index))

    return map(answer, range(count), draws)
