"""Judging anyone's board or puzzle. It uses the solver path alone, so it is a second opinion on the kernel."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cspmine.analysis.forced import decide
from cspmine.analysis.json_output import conflict_record
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import TECHNIQUES, Conflict, Status, Technique
from cspmine.base.arguments import true_or_false
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.base.frozen import FrozenDict
from cspmine.board.board import Board, Level
from cspmine.board.grid import Cell
from cspmine.board.position import Position, require_whole
from cspmine.generation.clue_advice import missing_clues, spare_clues, spare_in_level
from cspmine.generation.dealt import Puzzle, beginning
from cspmine.generation.rating import rate
from cspmine.generation.solving import Solve
from cspmine.model.model import Model
from cspmine.reasoning.deduction.rounds import Deducer
from cspmine.reasoning.grades import Difficulty, difficulty_of
from cspmine.reasoning.json_output import step_record
from cspmine.reasoning.walkthrough import Round, narrate
from cspmine.rules.problems import board_problem
from cspmine.solvers.solve import find_solution


@dataclass(frozen=True)
class Verdict:
    """`no_guess` says that logic clears the board, or that the puzzle has one solution. It is None if `limit` struck.

    `techniques` counts the rounds played. Where logic ends, `stuck` is the position and `mined` the mines proved; a
    puzzle's cells that are proved safe are then open with no number. `solutions` are a puzzle's only layout, or two of
    them, or none if it has a `conflict`. `rounds` is the walk-through, if one was asked for.
    `rating` and `hardest_step` say how much work the solve is. They are None unless it and their search both finish.
    """

    no_guess: bool | None
    techniques: Mapping[Technique, int]
    stuck: Position | None = None
    mined: frozenset[Cell] = frozenset()
    solutions: tuple[frozenset[Cell], ...] = ()
    conflict: Conflict | None = None
    rounds: tuple[Round, ...] = ()
    limit: Limit | None = None
    rating: float | None = None
    hardest_step: int | None = None
    spare_clues: tuple[Cell, ...] | None = None
    suggested_clues: Mapping[Cell, int | str] | None = None
    spare_groups: tuple[str, ...] | None = None  # the names of clues beside the board

    @property
    def status(self) -> Status:
        return "undecided" if self.limit else "contradiction" if self.conflict else "ok"

    @property
    def difficulty(self) -> Difficulty | None:
        """The grade, if logic goes all the way."""
        return difficulty_of(self.techniques) if self.no_guess else None

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine verify --json` prints."""
        suggested = None if self.suggested_clues is None else sorted(self.suggested_clues.items())
        return {
            "status": self.status,
            "no_guess": self.no_guess,
            "difficulty": self.difficulty,
            "techniques": dict(self.techniques),
            "rating": self.rating,
            "hardest_step": self.hardest_step,
            "stuck": self.stuck and self.stuck.rows,
            "mined": sorted(self.mined),
            "solutions": list(map(sorted, self.solutions)),
            "conflict": conflict_record(self.conflict),
            "limit": self.limit,
            "rounds": [
                {"technique": each.technique, "steps": list(map(step_record, each.steps))} for each in self.rounds
            ],
            "spare_clues": self.spare_clues,
            "suggested_clues": None if suggested is None else [[*cell, number] for cell, number in suggested],
        } | ({"spare_groups": self.spare_groups} if self.spare_groups else {})

    def __bool__(self) -> bool:
        """True only if proved no-guess, so that `if verify(board):` cannot pass a bad board."""
        return self.no_guess is True


def verify(
    subject: Board | Puzzle | Position,
    *,
    start: Cell | str | None = None,
    total: bool = True,
    walkthrough: bool = False,
    clues: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Verdict:
    """Replay a board from its start, or from `start`, by logic alone. A position is judged as a puzzle.

    The numbers are derived afresh from the layout. `total=False` withholds the mine total from the solve.
    With `clues`, a puzzle gets its `spare_clues`, or the `suggested_clues` that would leave it one solution.
    A level gets those of its opening that are spare.

    >>> from cspmine import Grid
    >>> verify(Board(Grid(4, 3), {(0, 3), (2, 3)}, start=(0, 0))).difficulty
    'steady'
    >>> verify(Board(Grid(4, 2), {(0, 3)}, start=(0, 0))).stuck.rows
    ['001?', '001?']
    """
    meter = Meter(budget, watch)
    return verdict_on(subject, meter, Memo(), start=start, total=total, walkthrough=walkthrough, clues=clues)


def verdict_on(
    subject: Board | Puzzle | Position,
    meter: Meter,
    memo: Memo,
    *,
    start: Cell | str | None = None,
    total: bool,
    walkthrough: bool,
    clues: bool = False,
) -> Verdict:
    if isinstance(subject, Board):
        subject = subject if start is None else replace(subject, start=_cell(subject, start))
    elif not isinstance(subject, Puzzle | Position):
        raise InputError(f"verify takes a Board, a Puzzle or a Position, not {type(subject).__name__}")
    elif start is not None:
        raise InputError("a start cell needs a board's layout, but this is a puzzle")
    first, board = beginning(subject, true_or_false(total, "total"))
    require_whole(first, "a verdict")
    verdict = judge(first, board, meter, memo, walkthrough)
    if verdict.no_guess:
        with suppress(LimitError):  # the verdict stands without a rating
            verdict = replace(verdict, **rate(first, board, verdict.techniques, meter.muted())._asdict())
    if clues and isinstance(board, Level):
        return with_spare_clues(verdict, first, board, meter)
    if clues and board is None:
        return with_clue_advice(verdict, first, subject.layout if isinstance(subject, Puzzle) else None, meter, memo)
    return verdict


def with_clue_advice(
    verdict: Verdict, puzzle: Position, answer: frozenset[Cell] | None, meter: Meter, memo: Memo
) -> Verdict:
    """Suggestions keep the author's `answer`, if there is one."""
    try:
        if verdict.no_guess:
            cells, groups = spare_clues(puzzle, meter.muted(), memo)
            return replace(verdict, spare_clues=cells, spare_groups=groups or None)
        if verdict.solutions:
            answers = verdict.solutions if answer is None else [answer]
            return replace(verdict, suggested_clues=FrozenDict(missing_clues(puzzle, answers, meter.muted(), memo)))
    except LimitError as error:
        return replace(verdict, limit=error.limit)
    return verdict


def with_spare_clues(verdict: Verdict, first: Position, level: Level, meter: Meter) -> Verdict:
    try:
        cells, groups = spare_in_level(first, level, meter.muted()) if verdict.no_guess else (None, None)
    except LimitError as error:
        return replace(verdict, limit=error.limit)
    return replace(verdict, spare_clues=cells, spare_groups=groups)


def judge(first: Position, board: Board | None, meter: Meter, memo: Memo, walkthrough: bool = False) -> Verdict:
    """The verdict alone, with no rating."""
    inner = meter.muted()
    deducer = Deducer(first, inner, memo)
    solve, knowledge = Solve(first, board, deducer), deducer.knowledge
    techniques, rounds = dict.fromkeys(TECHNIQUES, 0), list[Round]()

    def verdict(no_guess: bool | None, **findings: Any) -> Verdict:
        return Verdict(no_guess, FrozenDict(techniques), rounds=tuple(rounds), **findings)

    try:
        if board is None and find_solution(knowledge.model, inner) is None:  # the rounds assume that there is one
            decide(board_problem(first), inner, memo)
        for deductions in solve.rounds():
            meter.report("Verifying", len(knowledge.values) / len(knowledge.model.variables))
            techniques[deductions[0].technique] += 1
            if walkthrough:
                rounds.append(narrate(solve.position, knowledge, deductions, inner))
        mined = first.flags.union(first.grid.cell(cell) for cell, value in knowledge.values.items() if value)
        if solve.is_finished:
            return verdict(True, solutions=(mined,) if board is None else ())
        rest = () if board is not None else _two_solutions(knowledge.remainder(), inner)
        solutions = tuple(mined.union(map(first.grid.cell, found)) for found in rest)
        return verdict(False, stuck=solve.position, mined=mined, solutions=solutions)
    except LimitError as error:
        return verdict(None, limit=error.limit)
    except ContradictionError as error:
        return verdict(False, conflict=error.conflict)


def _cell(board: Board, cell: Cell | str) -> Cell:
    return board.grid.cell(board.grid.index(cell))


def _two_solutions(rest: Model, meter: Meter) -> Iterator[frozenset[int]]:
    """Logic has ended, so any cell that is still unknown can go either way."""
    for mined in (True, False):
        found = find_solution(rest, meter, {rest.variables[0]: mined})
        if found is None:
            raise RuntimeError("a cell that was not forced has only one value")
        yield found
