"""Judging anyone's board or puzzle. It uses the solver path alone, so it is a second opinion on the kernel."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from cspmine.analysis.forced import decide
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import TECHNIQUES, Conflict, Status, Technique
from cspmine.base.arguments import true_or_false
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Meter, MutedWatch, Watch
from cspmine.base.errors import ContradictionError, InputError, Limit, LimitError
from cspmine.base.frozen import FrozenDict
from cspmine.board.board import MINE, Board, open_cells
from cspmine.board.grid import Cell
from cspmine.board.position import NUMBERLESS, Position
from cspmine.generation.dealt import Puzzle
from cspmine.model.build import build_model
from cspmine.model.propagation import Values
from cspmine.reasoning.grades import Difficulty, difficulty_of
from cspmine.reasoning.rounds import Deducer
from cspmine.reasoning.walkthrough import Round, narrate
from cspmine.solvers.solve import find_solution


@dataclass(frozen=True)
class Verdict:
    """`no_guess` says that logic clears the board, or that the puzzle has one solution. It is None if `limit` struck.

    `techniques` counts the rounds played. Where logic ends, `stuck` is the position and `mined` the mines proved; a
    puzzle's cells that are proved safe are then open with no number. `solutions` are a puzzle's only layout, or two of
    them, or none if it has a `conflict`. `rounds` is the walk-through, if one was asked for.
    """

    no_guess: bool | None
    techniques: Mapping[Technique, int]
    stuck: Position | None = None
    mined: frozenset[Cell] = frozenset()
    solutions: tuple[frozenset[Cell], ...] = ()
    conflict: Conflict | None = None
    rounds: tuple[Round, ...] = ()
    limit: Limit | None = None

    @property
    def status(self) -> Status:
        return "undecided" if self.limit else "contradiction" if self.conflict else "ok"

    @property
    def difficulty(self) -> Difficulty | None:
        """The grade, if logic goes all the way."""
        return difficulty_of(self.techniques) if self.no_guess else None

    def to_dict(self) -> dict[str, Any]:
        """What `cspmine verify --json` prints."""
        return {
            "status": self.status,
            "no_guess": self.no_guess,
            "difficulty": self.difficulty,
            "techniques": dict(self.techniques),
            "stuck": self.stuck and self.stuck.rows,
            "mined": sorted(self.mined),
            "solutions": list(map(sorted, self.solutions)),
            "conflict": self.conflict and asdict(self.conflict),
            "limit": self.limit,
            "rounds": [{"technique": each.technique, "steps": list(map(asdict, each.steps))} for each in self.rounds],
        }

    def __bool__(self) -> bool:
        """True only if proved no-guess, so that `if verify(board):` cannot pass a bad board."""
        return self.no_guess is True


def verify(
    subject: Board | Puzzle | Position,
    *,
    start: Cell | str | None = None,
    total: bool = True,
    walkthrough: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    watch: Watch | None = None,
) -> Verdict:
    """Replay a board from its start, or from `start`, by logic alone. A position is judged as a puzzle.

    The numbers are derived afresh from the layout. `total=False` withholds the mine total from the solve.

    >>> from cspmine import Grid
    >>> verify(Board(Grid(4, 3), {(0, 3), (2, 3)}, start=(0, 0))).difficulty
    'steady'
    >>> verify(Board(Grid(4, 2), {(0, 3)}, start=(0, 0))).stuck.rows
    ['001?', '001?']
    """
    if isinstance(subject, Board):
        board = Board(subject.grid, subject.layout, subject.start if start is None else _cell(subject, start))
        position, numbers = board.opening(), board.numbers()
    elif not isinstance(subject, Puzzle | Position):
        raise InputError(f"verify takes a Board, a Puzzle or a Position, not {type(subject).__name__}")
    elif start is not None:
        raise InputError("a start cell needs a board's layout, but this is a puzzle")
    else:
        position, numbers = subject.position if isinstance(subject, Puzzle) else subject, None
    position = position if true_or_false(total, "total") else position.with_mines(None)
    replay = _Replay(position, numbers, walkthrough, budget, watch)
    try:
        return replay.judge_puzzle() if numbers is None else replay.judge_board()
    except LimitError as error:
        return replay.verdict(None, limit=error.limit)
    except ContradictionError as error:
        return replay.verdict(False, conflict=error.conflict)


def _cell(board: Board, cell: Cell | str) -> Cell:
    return board.grid.cell(board.grid.index(cell))


class _Replay:
    """Stands between the layout and the deducer, which learns a number only by proving its cell safe."""

    def __init__(
        self, first: Position, numbers: bytes | None, walkthrough: bool, budget: Budget, watch: Watch | None
    ) -> None:
        self.first, self.numbers, self.walkthrough = first, numbers, walkthrough
        self.progress, self.meter = Meter(budget, watch), Meter(budget, MutedWatch(watch))
        self.codes = bytearray(first.codes)
        self.deducer = Deducer(first, self.meter)
        self.techniques = dict.fromkeys(TECHNIQUES, 0)
        self.rounds: list[Round] = []

    def judge_board(self) -> Verdict:
        grid, numbers = self.first.grid, self.numbers
        assert numbers is not None
        safe_left = len(self.first.covered) - numbers.count(MINE)
        while safe_left:
            values = self._play_round()
            if not values:
                return self._stuck()
            if any(mined != (numbers[cell] == MINE) for cell, mined in values.items()):
                raise RuntimeError("the layout belies a deduction")
            opened = open_cells(grid, numbers, self.codes, [cell for cell, mined in values.items() if not mined])
            self.deducer.see({cell: numbers[cell] for cell in opened})
            safe_left -= len(opened)
        return self.verdict(True)

    def judge_puzzle(self) -> Verdict:
        if find_solution(build_model(self.first), self.meter) is None:  # the rounds assume that there is one
            decide(self.first, self.meter, Memo())
        while not self.deducer.is_finished:
            values = self._play_round()
            if not values:
                return replace(self._stuck(), solutions=self._two_solutions())
            for cell in (cell for cell, mined in values.items() if not mined):
                self.codes[cell] = NUMBERLESS
        return self.verdict(True, solutions=(self._mined(),))

    def verdict(self, no_guess: bool | None, **findings: Any) -> Verdict:
        return Verdict(no_guess, FrozenDict(self.techniques), rounds=tuple(self.rounds), **findings)

    def _play_round(self) -> Values:
        knowledge = self.deducer.knowledge
        self.progress.report("Verifying", len(knowledge.values) / len(knowledge.model.variables))
        deductions = self.deducer.next_round()
        values = {cell: mined for deduction in deductions for cell, mined in deduction.values.items()}
        if deductions:
            self.techniques[deductions[0].technique] += 1
            if self.walkthrough:
                self.rounds.append(narrate(self._position(), self.deducer.knowledge, deductions, self.meter))
            self.deducer.learn(values)
        return values

    def _stuck(self) -> Verdict:
        return self.verdict(False, stuck=self._position(), mined=self._mined())

    def _position(self) -> Position:
        return replace(self.first, codes=bytes(self.codes))

    def _mined(self) -> frozenset[Cell]:
        proved = [cell for cell, mined in self.deducer.knowledge.values.items() if mined]
        return self.first.flags.union(map(self.first.grid.cell, proved))

    def _two_solutions(self) -> tuple[frozenset[Cell], ...]:
        """Logic has ended, so any cell that is still unknown can go either way."""
        rest = self.deducer.knowledge.remainder()
        solutions = []
        for mined in (True, False):
            found = find_solution(rest, self.meter, {rest.variables[0]: mined})
            if found is None:
                raise RuntimeError("a cell that was not forced has only one value")
            solutions.append(self._mined().union(map(self.first.grid.cell, found)))
        return tuple(solutions)
