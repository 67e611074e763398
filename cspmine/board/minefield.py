"""The rules of play, which games and replays share."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Literal, NamedTuple, cast, get_args

from cspmine.base.errors import InputError
from cspmine.board.board import MINE, Board, Level
from cspmine.board.grid import Cell, Grid
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.board.variants.rule import cells_in

Kind = Literal["open", "chord", "flag", "unflag"]
Result = Literal["won", "lost", "unfinished"]
Rules = Literal["cspmine", "windows", "tatham"]
"""Programs differ in two details. Only cspmine lets a flood lift a wrong flag, and only in Simon Tatham's Mines does a
chord that hits a mine leave its safe cells covered."""

_LONGEST_GAME = 1e9  # seconds


@dataclass(frozen=True)
class Action:
    """One thing that a player did, and when, if that is known. A chord names the clue that was clicked."""

    kind: Kind
    cell: Cell
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f"an action is open, chord, flag or unflag, not {self.kind!r:.40}")
        object.__setattr__(self, "seconds", checked_seconds(self.seconds))


def action_on(grid: Grid, action: object) -> Action:
    """A new action like a caller's, whose cell may be a name or a list, and may be off the grid."""
    if not isinstance(action, Action):
        raise InputError(f'expected an Action, such as Action("open", (0, 0)), not {action!r:.40}')
    return Action(action.kind, grid.cell(grid.index(action.cell)), action.seconds)


def checked_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not abs(cast(float, seconds)) < _LONGEST_GAME:
        raise InputError(f"a time is a number of seconds, not {seconds!r:.40}")
    return float(seconds)


class Effect(NamedTuple):
    """What an action did, by index: the cells that it clicked, those that opened, and the mines that it hit.

    Where marking a mine is a move, a flag clicks its cell too, and hits it if it is safe.
    """

    action: Action
    targets: tuple[int, ...] = ()
    opened: tuple[int, ...] = ()
    hit: tuple[int, ...] = ()
    lifted: tuple[int, ...] = ()  # the flags that a flood took away


class Minefield:
    """A board in play. `effects` has an entry for each action that changed something."""

    marks_mines = False  # whether a flag is a move, which the game confirms or else punishes

    def __init__(self, board: Board, rules: Rules = "cspmine", opened: Iterable[Cell] = ()) -> None:
        self.grid = board.grid
        self.rules = rules
        self.board, self.numbers = board, board.numbers()
        self.codes = bytearray(board.first.codes if isinstance(board, Level) else board.covered_codes())
        self.marks_mines = isinstance(board, Level) and board.answer.clue_rule.marks_mines
        self.effects: list[Effect] = []
        self.hit: tuple[int, ...] = ()
        self.lost = False
        for index in map(self.grid.index, opened):
            if self.numbers[index] == MINE:
                raise InputError("a mine cannot be open before the first move")
            self.codes[index] = self.numbers[index]
        self.safe_left = self.codes.count(COVERED) + self.codes.count(FLAG) - board.mines

    @property
    def position(self) -> Position:
        return self.board.showing(self.codes)

    @property
    def result(self) -> Result:
        is_left = self.safe_left or (self.marks_mines and COVERED in self.codes)
        return "lost" if self.lost else "unfinished" if is_left else "won"

    @property
    def begun(self) -> bool:
        """A level has no first click, and has begun from the start."""
        return self.lost or self.safe_left + self.board.mines < len(self.grid.indices) or isinstance(self.board, Level)

    def is_given(self, index: int) -> bool:
        """Whether this is a mine that the game itself shows, so that its flag cannot be lifted."""
        return isinstance(self.board, Level) and index in self.position.facts

    def targets(self, action: Action) -> tuple[int, ...]:
        """The covered cells that an action would click. A chord needs as many flags as its clue, right or wrong."""
        codes, index = self.codes, self.grid.index(action.cell)
        if codes[index] == COVERED:
            return (index,) if action.kind == "open" or (action.kind == "flag" and self.marks_mines) else ()
        if action.kind == "chord":
            mines, around = self._count(index)
            if sum([codes[near] == FLAG for near in around]) == mines:
                return tuple([near for near in around if codes[near] == COVERED])
        return ()

    def _count(self, index: int) -> tuple[int, Sequence[int]]:
        """How many mines a cell shows to lie among which cells. No chord works on a clue that is no plain count."""
        if self.codes[index] < COVERED and not isinstance(self.board, Level):
            return self.codes[index], self.grid.adjacency[index]
        position = self.position
        clue = position.clue_at(index)
        if clue is None or not (rule := clue.rule or position.clue_rule).counts_mines:
            return 0, ()
        return int(clue.value.strip("{-}")), cells_in(rule.read_by(self.grid, self.grid.cell(index)))

    def apply(self, action: Action) -> Effect | None:
        """Play an action, and return None if it changed nothing."""
        if action.kind == "flag" and (marked := self.targets(action)):
            self.require_unfinished()
            if self.numbers[marked[0]] == MINE:
                self.codes[marked[0]] = FLAG
            else:
                self.hit, self.lost = marked, True
            effect = Effect(action, marked, hit=self.hit)
        elif action.kind in ("flag", "unflag"):
            index = self.grid.index(action.cell)
            before, after = (COVERED, FLAG) if action.kind == "flag" else (FLAG, COVERED)
            if self.codes[index] != before or self.is_given(index):
                return None
            self.codes[index] = after
            effect = Effect(action)
        elif targets := self.targets(action):
            self.require_unfinished()
            hit = tuple([index for index in targets if self.numbers[index] == MINE])
            safe = [] if hit and self.rules == "tatham" else [index for index in targets if index not in hit]
            shown, spared = bytes(self.codes), -1 if self.rules == "cspmine" else FLAG
            opened = tuple(self.board.open(self.numbers, self.codes, safe, spared))
            lifted = tuple([index for index in opened if shown[index] == FLAG])
            self.safe_left -= len(opened)
            self.hit, self.lost = hit, bool(hit)
            effect = Effect(action, targets, opened, hit, lifted)
        else:
            return None
        self.effects.append(effect)
        return effect

    def require_unfinished(self) -> None:
        if self.result != "unfinished":
            raise InputError("the game is over")

    def undo(self) -> Action:
        effect = self.effects.pop()
        if effect.action.kind in ("flag", "unflag"):
            self.codes[self.grid.index(effect.action.cell)] = COVERED if effect.action.kind == "flag" else FLAG
        if not effect.targets:
            return effect.action
        for index in effect.opened:
            self.codes[index] = COVERED
        for index in effect.lifted:
            self.codes[index] = FLAG
        self.safe_left += len(effect.opened)
        self.hit, self.lost = (), False
        return effect.action

    def relay(self, board: Board) -> None:
        """Move the mines to where `board` has them. All that the player has seen must stay true."""
        if (board.grid, board.mines) != (self.grid, self.board.mines):
            raise InputError("the new board must have the game's grid and number of mines: start a new Game for it")
        if isinstance(board, Level) or isinstance(self.board, Level):
            raise InputError("a level's mines cannot be moved: start a new Game for it")
        numbers, codes = board.numbers(), self.codes
        shown = [index for index in self.grid.indices if not COVERED <= codes[index] <= FLAG]
        differs = any([numbers[index] != self.numbers[index] for index in (*shown, *self.hit)])
        if differs or board.showing(codes) != self.position:  # a clue past 8 has no code of its own
            raise InputError("the new board does not fit the cells that are open: start a new Game for it")
        self.board, self.numbers = board, numbers

    def copy(self) -> Minefield:
        twin = copy.copy(self)
        twin.codes, twin.effects = self.codes.copy(), self.effects.copy()
        return twin
