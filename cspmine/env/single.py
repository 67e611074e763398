"""The plain environment: one `Game` at a time."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.base.randomness import seed_text
from cspmine.env.settings import METADATA, EnvSettings, checked_options
from cspmine.games.game import Game
from cspmine.studies.board_packs import BoardPack

Observation = NDArray[np.int8]


class MinesweeperEnv(gymnasium.Env[Observation, np.int64]):
    """An action opens the cell `row * width + column`. A seeded reset begins game 0, and each later one the next.

    `game` is the `Game` in play, whose `replay` can be reviewed.
    """

    metadata = METADATA.copy()
    game: Game

    def __init__(self, board: str | None = None, **given: Any) -> None:
        self._settings = EnvSettings(board, **given)
        self.observation_space, self.action_space = self._settings.spaces()
        self.render_mode = self._settings.render_mode
        self._seed, self._index = seed_text(None), -1

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        options = checked_options(options)
        word = options.get("seed", seed)
        self._index = whole_number(options.get("game", self._index + 1 if word is None else 0), "the game")
        self._seed = self._seed if word is None else seed_text(word)
        self.game, self._over = self._new_game(), False
        return self._seen()

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game, grid = self._begun(), self._settings.grid
        if self._over:
            raise ResetNeeded("the game is over: call reset")
        if whole_number(action, "an action") >= grid.size:
            raise InputError(f"an action is a cell from 0 to {grid.size - 1}, not {action}")
        cell = grid.cell(int(action))
        wasted = game.position[cell] != "?"
        if not game.won:  # the start alone can win, and a reset has no way to say so
            game.reveal(cell)
        self._over = game.won or game.lost
        event = "win" if game.won else "loss" if game.lost else "wasted" if wasted else "progress"
        observation, info = self._seen()
        return observation, self._settings.rewards[event], self._over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The covered cells, under the name that libraries for masked policies look for."""
        return self._begun().position.to_numpy().ravel() < 0

    def render(self) -> Any:
        return self.render_mode and self._settings.picture(self._begun().position.to_numpy())

    def _new_game(self) -> Game:
        deal = self._settings.deal
        if isinstance(deal, BoardPack):
            return Game(deal.board(self._seed, self._index % len(deal)))
        return Game(
            deal.size,
            mode="classic",
            seed=self._seed,
            index=self._index,
            start=self._settings.start,
            first_click=deal.first_click,
            torus=deal.grid.torus,
        )

    def _begun(self) -> Game:
        if self._index < 0:
            raise ResetNeeded("there is no game yet: call reset")
        return self.game

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        observation = self.game.position.to_numpy()
        info = {"action_mask": (observation.ravel() < 0).view(np.int8), "game": self._index, "won": self.game.won}
        if self._settings.probabilities:
            info["probabilities"] = self._settings.chances(observation)
        return observation, info
