"""A game to play move by move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from cspmine.base.arguments import whole_number
from cspmine.base.budget import DEFAULT_BUDGET, Budget, Watch
from cspmine.base.errors import InputError
from cspmine.base.randomness import Seed, seed_text
from cspmine.board.board import Board, Level
from cspmine.board.dealing import Deal, FirstClick, parse_size
from cspmine.board.grid import Cell, Grid, cell_name
from cspmine.board.minefield import Action, Minefield, action_on
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.board.replay import Replay
from cspmine.board.variants.names import Rules, as_rules
from cspmine.games.dealer import Dealer, GameMode, dealer_of, level_of


class Game:
    """A game of a `Board`, or of a size: it is then number `index` of a study with the same seed and settings.

    The start cell is open at once. But with a `mode` and no `start`, a size is dealt on the first click, wherever that
    falls. A "no-guess" board can be cleared by logic from that click. In a "fair" game a guess is safe when no safe
    move existed, and fatal when one did. With `rules`, a size is dealt at once, as the level that `generate` gives.
    A `Position` is played as a puzzle, if only one layout fits it.

    >>> game = Game("beginner", seed="friday")
    >>> game.position[4, 4], game.lost
    ('0', False)
    >>> game = Game("beginner", mode="classic")
    >>> game.dealt, game.reveal("r1c1"), game.position["r1c1"]
    (False, True, '0')
    """

    _undone = _undone_fatal = 0  # the moves that were taken back, and those of them that had hit a mine

    def __init__(
        self,
        board: Board | Position | str | None = None,
        *,
        seed: Seed | None = None,
        index: int = 0,
        start: Cell | None = None,
        first_click: FirstClick = "opening",
        torus: bool = False,
        mode: GameMode | None = None,
        tiling: str = "square",
        rules: Rules = (),
    ) -> None:
        self._opened: frozenset[Cell] = frozenset()
        rules = as_rules(rules)
        if isinstance(board, Position):
            board = level_of(board)
        if mode == "fair" and (rules or isinstance(board, Level)):
            raise InputError("a level's mines cannot be moved, so it cannot be played as a fair game")
        if rules and not isinstance(board, Board):
            from cspmine.generation.generate import generate

            if mode not in (None, "no-guess") or first_click != "opening":
                raise InputError("under rules a game is a level that needs no guess: give no other mode or first_click")
            board = generate(board, seed=seed, index=index, start=start, torus=torus, tiling=tiling, rules=rules)
            seed, index, torus, mode, tiling, rules = None, 0, False, None, "square", ()
        if isinstance(board, Board):
            if (first_click, torus) != ("opening", False) or (mode != "fair" and (seed, index) != (None, 0)):
                raise InputError("a Board is dealt already, so it takes no seed, index, first_click or torus")
            if tiling != "square" or rules:
                raise InputError("a Board is dealt already, so it takes no tiling or rules")
            if isinstance(board, Level) and start is not None:
                raise InputError("a level has no start cell: it begins with the cells that its author shows")
            if mode == "no-guess":
                raise InputError("a Board is dealt already: give a size to have a no-guess board dealt")
            self._dealer = Dealer(mode or "classic", seed_text(seed) if mode == "fair" else None, index)
            self._field = Minefield(board if start is None else Board(board.grid, board.layout, start))
            start = self._field.board.start
            if mode is None and start == board.start and type(board) is not Board:
                self._dealer = dealer_of(board) or self._dealer
        else:
            grid, mines = parse_size("beginner" if board is None else board, torus=torus, tiling=tiling)
            deal = Deal(grid, mines, grid.centre if start is None else start, first_click)  # the centre needs most room
            self._dealer = Dealer(mode or "classic", seed_text(seed), index, first_click)
            self._field = Minefield(_stand_in(grid, mines))
            start = None if mode and start is None else deal.start
        self._fixed = 0  # how many actions the game began with, which cannot be undone
        if start is not None:
            self.reveal(start)
            self._fixed = len(self._field.effects)

    @property
    def mode(self) -> GameMode:
        return self._dealer.mode

    @property
    def seed(self) -> str | None:
        return self._dealer.seed

    @property
    def dealt(self) -> bool:
        """False while the game waits for its first click."""
        return self._dealer.first_click is None or self._field.begun

    @property
    def board(self) -> Board:
        """The answer. It can be set to another layout that fits all that is open."""
        if not self.dealt:
            raise InputError("this game has no board until its first click")
        return self._field.board

    @board.setter
    def board(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise InputError(f"expected a Board, not {type(board).__name__}")
        self._field.relay(board)
        self._dealer = replace(self._dealer, mode="fair" if self.mode == "fair" else "classic", first_click=None)

    @property
    def position(self) -> Position:
        """What the player sees now. A mine that was hit stays covered."""
        return self._field.position

    @property
    def won(self) -> bool:
        return self._field.result == "won"

    @property
    def lost(self) -> bool:
        return self._field.lost

    @property
    def hit(self) -> frozenset[Cell]:
        """The mines that ended the game, or the safe cell that was marked as one."""
        return frozenset(map(self._field.grid.cell, self._field.hit))

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action that changed something, from the first click on."""
        return tuple(effect.action for effect in self._field.effects)

    @property
    def replay(self) -> Replay:
        """The game so far, to save or to review."""
        return self._replay_on(self.board)

    def reveal(self, cell: Cell | str, *, seconds: float | None = None) -> bool:
        """Open a cell, flooding outward from zeros, and return whether it was safe. An open cell is left alone."""
        return self.play(Action("open", self._cell(cell), seconds))

    def chord(self, cell: Cell | str, *, seconds: float | None = None) -> bool:
        """If a clue has all its flags, open its other neighbours. Return whether no mine was hit."""
        return self.play(Action("chord", self._cell(cell), seconds))

    def flag(self, cell: Cell | str, on: bool = True, *, seconds: float | None = None) -> None:
        """Put a flag on a covered cell, or take it off with `on=False`."""
        self.play(Action("flag" if on else "unflag", self._cell(cell), seconds))

    def play(self, action: Action, *, budget: Budget = DEFAULT_BUDGET, watch: Watch | None = None) -> bool:
        """Play any action, and return whether no mine was hit. After an error the game is as it was.

        `budget` and `watch` apply to dealing a no-guess board, and to judging a move of a fair game.
        """
        field = self._field
        action = action_on(field.grid, action)
        code = field.codes[index := field.grid.index(action.cell)]
        if action.kind in ("flag", "unflag") and code not in (COVERED, FLAG):
            raise InputError(f"{cell_name(action.cell)} is open, so it cannot be flagged")
        if action.kind in ("open", "unflag") and field.is_given(index):
            raise InputError(f"{cell_name(action.cell)} is a mine that the game shows")
        if action.kind == "open" and code == FLAG:
            field.require_unfinished()
            raise InputError(f"{cell_name(action.cell)} is flagged: remove the flag first")
        if targets := field.targets(action):
            field.require_unfinished()
            if not self.dealt:
                field.relay(self._dealer.deal(field.grid, field.board.mines, action.cell, budget, watch))
            elif self.mode == "fair":
                field.relay(self._dealer.redraw(field.board, field.position, targets, budget, watch))
            elif self.mode == "no-guess" and not field.begun and action.cell != field.board.start:
                self._dealer = Dealer("classic", None)  # the promise was for another first click
        effect = field.apply(action)
        return not (effect and effect.hit)

    def undo(self) -> Action | None:
        """Take back the last action and return it, or None if there is none. A start that was given stays open."""
        if len(self._field.effects) <= self._fixed:
            return None
        effect = self._field.effects[-1]
        self._field.undo()
        if effect.targets and self.dealt:
            self._undone += 1
            self._undone_fatal += bool(effect.hit)
        return effect.action

    def copy(self) -> Game:
        """A game that goes on from here by itself."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _field=self._field.copy())
        return twin

    __copy__ = copy

    def to_dict(self) -> dict[str, Any]:
        """All that `from_dict` needs, for JSON. Once the game is dealt, this is its replay's record too."""
        record = self._replay_on(self._field.board).to_dict()
        if not self.dealt:
            record |= {"layout": None, "start": None}
        dealer = self._dealer
        return record | {
            "seed": self.seed,
            "index": dealer.index,
            "first_click": dealer.first_click,
            "fixed": self._fixed,
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Game:
        """The game that `to_dict` saved. Nothing is dealt or solved again."""
        if not isinstance(record, Mapping):
            raise InputError(f"a game's record is a JSON object, not {type(record).__name__}")
        first_click, waits = record.get("first_click"), record.get("layout") is None
        if waits and first_click:
            grid = Grid(
                record.get("width", 0),
                record.get("height", 0),
                record.get("torus", False),
                record.get("tiling", "square"),
            )
            deal = Deal(grid, whole_number(record.get("mines"), '"mines"'), grid.centre, first_click)
            record = {**record, "layout": list(map(list, _stand_in(grid, deal.mines).layout))}
        replay = Replay.from_dict(record)
        if waits and replay.moves:
            raise InputError('a game with moves needs its "layout"')
        game = cls.from_replay(replay)
        seed = record.get("seed")
        if seed is not None or first_click:
            game._dealer = Dealer(game.mode, seed_text(seed), record.get("index", 0), first_click)
        game._fixed = whole_number(record.get("fixed", game._fixed), '"fixed"')
        return game

    @classmethod
    def from_replay(cls, replay: Replay, move: int | None = None) -> Game:
        """Play on from what the player saw at a move, counted from 1, or else from the end."""
        game = object.__new__(cls)
        mode: Any = replay.mode if replay.mode in get_args(GameMode) else "classic"
        game._dealer = Dealer(mode, "replay" if mode == "fair" else None)
        game._field, game._opened, game._fixed = replay.minefield(move), replay.opened, 0
        dropped = () if move is None else replay.moves[move - 1 :]
        game._undone = replay.undone + len(dropped)
        game._undone_fatal = replay.undone_fatal + any(effect.hit for effect in dropped)
        return game

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_codes" not in state:
            vars(self).update(state)
            return
        # The first release kept no history, so such a game begins where it was stored.
        board = state.pop("board")
        position = Position(board.grid, state.pop("_codes"))
        self._dealer = Dealer("classic", state.pop("seed"))
        self._opened, self._fixed = frozenset(position.clues), 0
        self._field = Minefield(board, opened=self._opened)
        for cell in sorted(position.flags):
            self.flag(cell)
        self._field.lost = state.pop("_lost")
        del state["_numbers"], state["_safe_left"]
        vars(self).update(state)

    def _cell(self, cell: Cell | str) -> Cell:
        return self._field.grid.cell(self._field.grid.index(cell))

    def _replay_on(self, board: Board) -> Replay:
        return Replay(
            board,
            self.history,
            self.mode,
            rules=self._field.rules,
            opened=self._opened,
            undone=self._undone,
            undone_fatal=self._undone_fatal,
        )


def _stand_in(grid: Grid, mines: int) -> Board:
    """Lies under the flags until the first click deals the real board."""
    return Board(grid, frozenset(map(grid.cell, range(mines))))
