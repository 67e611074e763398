"""A recorded game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.board.board import Board, Level
from cspmine.board.grid import Cell
from cspmine.board.minefield import Action, Effect, Minefield, Result, Rules, action_on, checked_seconds
from cspmine.board.position import Position

Mode = Literal["classic", "no-guess", "fair", "known", "moving"]
"""How the mines were laid. Other programs can also replay a `known` layout, or keep the mines `moving` in play."""


class Clicks(NamedTuple):
    """A player's clicks, wasted ones included, and how far the pointer travelled over cells of 16 pixels."""

    left: int
    right: int
    chord: int
    path: float | None = None


@dataclass(frozen=True)
class Replay:
    """A board, and the `actions` that were played on it. `moves` are those that opened a cell or hit a mine.

    Play begins with every cell covered but those in `opened`, and the board's start becomes the first move.
    A `Level` begins as its author shows it, and in one whose mines are to be marked, each flag is a move too.
    `seconds` is by default the time from the first move to the last. `notes` say what the recording left out.
    `undone` counts the moves that were taken back, and `undone_fatal` those of them that had hit a mine.

    >>> from cspmine import Grid
    >>> replay = Replay(Board(Grid(4, 1), {(0, 2)}), [Action("open", (0, 0)), Action("open", (0, 2))])
    >>> replay.result, replay.position(2).rows
    ('lost', ['01??'])
    """

    board: Board
    actions: tuple[Action, ...] = field(repr=False)
    mode: Mode = "classic"
    seconds: float | None = None
    clicks: Clicks | None = None
    rules: Rules = "cspmine"
    opened: frozenset[Cell] = field(default=frozenset(), repr=False)
    notes: tuple[str, ...] = ()
    undone: int = 0
    undone_fatal: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise InputError(f"a replay needs a Board, not {type(self.board).__name__}")
        for name, choices in (("mode", get_args(Mode)), ("rules", get_args(Rules))):
            if getattr(self, name) not in choices:
                raise InputError(f"a replay's {name} is one of {', '.join(choices)}, not {getattr(self, name)!r:.40}")
        grid = self.board.grid
        vars(self).update({name: whole_number(getattr(self, name), f'"{name}"') for name in ("undone", "undone_fatal")})
        actions = (action_on(grid, action) for action in self.actions)
        settle = vars(self).update
        settle(actions=tuple(actions), notes=tuple(self.notes), seconds=checked_seconds(self.seconds))
        settle(opened=frozenset(grid.cell(grid.index(cell)) for cell in self.opened))
        start = self.board.start
        if self.moves and not self.opened:
            start = None if self.moves[0].hit else self.moves[0].action.cell
        if isinstance(level := self.board, Level):
            settle(board=Level(grid, level.layout, first=level.first, answer=level.answer))
        else:
            settle(board=Board(grid, self.board.layout, start))
        times = [move.action.seconds for move in self.moves if move.action.seconds is not None]
        if self.seconds is None and times:
            settle(seconds=round(times[-1] - times[0], 6))

    @cached_property
    def moves(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self._end.effects if effect.targets)

    @property
    def result(self) -> Result:
        return self._end.result

    def position(self, move: int | None = None) -> Position:
        """What the player saw when making a move, counted from 1. One past the last move, or none, gives the end."""
        return self.minefield(move).position

    def minefield(self, move: int | None = None) -> Minefield:
        """The game as it stood at `position(move)`, to play on."""
        if move is not None and whole_number(move, "the move", 1) > len(self.moves) + 1:
            raise InputError(f"there is no move {move}: the game's last is move {len(self.moves)}")
        minefield = self._end.copy()
        if move is not None and move <= len(self.moves):
            while minefield.undo() is not self.moves[move - 1].action:
                pass
        return minefield

    def positions(self) -> Iterator[Position]:
        """What the player saw at each move in turn."""
        return (minefield.position for minefield in self.walk())

    def walk(self) -> Iterator[Minefield]:
        """One minefield, as it stands at each move in turn. On a large board that is far cheaper than `positions`."""
        minefield = Minefield(self.board, self.rules, self.opened)
        for effect in self._end.effects:
            if effect.targets:
                yield minefield
            minefield.apply(effect.action)

    def to_dict(self) -> dict[str, Any]:
        """The replay as JSON holds it."""
        from cspmine.board.replay_record import replay_record

        return replay_record(self)

    @staticmethod
    def from_dict(record: Mapping[str, Any]) -> Replay:
        from cspmine.board.replay_record import replay_of_record

        return replay_of_record(record)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("moves", "_end")}

    @cached_property
    def _end(self) -> Minefield:
        minefield = Minefield(self.board, self.rules, self.opened)
        for number, action in enumerate(self.actions, 1):
            try:
                minefield.apply(action)
            except InputError as error:
                raise InputError(f"action {number}: {error}") from None
        return minefield
