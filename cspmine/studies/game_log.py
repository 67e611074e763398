"""Each game of a study: how it ended, the cells that the policy chose, and the replay that these fix."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from cspmine.base.arguments import whole_number
from cspmine.base.budget import Budget
from cspmine.base.errors import InputError, LimitError
from cspmine.board.dealing import Deal
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.board.replay import Replay
from cspmine.games.game import Game
from cspmine.studies.board_packs import BoardPack
from cspmine.studies.selfplay import LOG_WORD, Player, stalls

if TYPE_CHECKING:
    from cspmine.analyzer import Analyzer

Outcome = Literal["won", "lost", "stuck", "undecided"]
_OUTCOMES: tuple[Outcome, ...] = ("won", "lost", "stuck", "undecided")  # by the kernel's status


@dataclass(frozen=True)
class GameLog:
    """One player's games on one board. `words` is the log of `play_games`, and `player` lends only its logic."""

    deal: Deal | BoardPack
    seed: str
    player: Player
    budget: Budget
    words: bytes = field(repr=False)

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(_OUTCOMES[status] for status in np.frombuffer(self.words, LOG_WORD)[self._starts].tolist())

    def choices(self, index: int) -> list[Cell]:
        if whole_number(index, "the game") >= len(self._starts):
            raise InputError(f"there is no game {index}: {len(self._starts)} were played, and they count from 0")
        words, start = np.frombuffer(self.words, LOG_WORD), self._starts[index] + 2
        return list(map(self.deal.grid.cell, words[start : start + int(words[start - 1])].tolist()))

    def replay(self, index: int) -> Replay:
        """The policy is not asked again, so this holds for one that draws lots or has since been trained."""
        from cspmine.analyzer import Analyzer  # its solvers are slow to import, and a study seldom needs them

        choices, game, analyzer = self.choices(index), Game(self.deal.board(self.seed, index)), Analyzer()
        for number, position in enumerate(stalls(self.deal, self.seed, index, self.player, choices, self.budget)):
            self._open_by_logic(game, position, analyzer)
            if number < len(choices):
                game.reveal(choices[number])
        return game.replay

    def _open_by_logic(self, game: Game, goal: Position, analyzer: Analyzer) -> None:
        """The kernel keeps no order of clicks, so find one in which each cell is proved safe when it is opened."""
        wanted = {goal.grid.cell(index) for index in goal.grid.indices if goal.clue_at(index)}
        while left := wanted & game.position.covered:
            safe = left & analyzer.forced_cells(game.position, budget=self.budget).safe
            if not safe:
                raise LimitError("budget")
            for cell in sorted(safe):
                if not game.won:
                    game.reveal(cell)

    @cached_property
    def _starts(self) -> list[int]:
        words, starts, start = np.frombuffer(self.words, LOG_WORD), [], 0
        while start < len(words):
            starts.append(start)
            start += 2 + int(words[start + 1])
        return starts
