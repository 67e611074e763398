"""The batched environment: many games in the kernel, stepping as Gymnasium's `SyncVectorEnv` of plain ones would."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cspmine.base.arguments import whole_number
from cspmine.base.errors import InputError
from cspmine.base.randomness import seed_key, seed_text
from cspmine.board.dealing import Deal
from cspmine.env.settings import METADATA, EnvSettings, checked_options
from cspmine.kernel.clicking import GIVEN, HIDDEN, HIT, NO_CLICK, OPENING, SAFE_CLICK, Fields, click_each
from cspmine.kernel.dealing.layout import MINED, Layout
from cspmine.kernel.structs import new
from cspmine.kernel.view import new_view
from cspmine.studies.board_packs import BoardPack

Array = NDArray[Any]


class MinesweeperVectorEnv(VectorEnv[Array, Array, Array]):
    """The step after the end of a game ignores its action, and begins the next game."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, board: str | None = None, *, max_episode_steps: int | None = None, **given: Any
    ) -> None:
        self.num_envs = count = whole_number(num_envs, "the number of environments", 1)
        self._settings = settings = EnvSettings(board, **given)
        self._most_steps = np.inf if max_episode_steps is None else whole_number(max_episode_steps, "the most steps", 1)
        self.single_observation_space, self.single_action_space = settings.spaces()
        self.observation_space, self.action_space = (batch_space(space, count) for space in settings.spaces())
        self.render_mode = settings.render_mode
        shown, numbers = np.zeros((2, count, settings.grid.size), np.int8)
        open_count, index, self._steps = np.zeros((3, count), np.int64)
        self._fields = Fields(shown, numbers, open_count, np.zeros((count, 4), np.uint64), index)
        self._room = new(Layout), new_view(settings.grid)
        self._room[0].mines = settings.mines
        self._seeds = [seed_text(None) for _ in range(count)]
        self._stride, self._begun = np.ones(count, np.int64), False
        self._over = np.zeros(count, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Environment k gets the seed `seed + k`, or `seed[k]`. One that gets None goes on to its next game.

        With the option "seed", they share out the games of that one. They always share out those of a pack.
        """
        options = checked_options(options)
        count, index = self.num_envs, self._fields.game
        first = whole_number(options.get("game", 0), "the game")
        seeds = [seed_text(options["seed"])] * count if "seed" in options else self._each_seed(seed)
        seeded = np.array([each is not None for each in seeds])
        self._seeds = [old if new is None else new for old, new in zip(self._seeds, seeds, strict=True)]
        self._stride[seeded] = count if "seed" in options else 1
        if isinstance(self._settings.deal, BoardPack):
            self._stride[:] = count
        going_on = ~seeded & (self._begun and not options)
        index[:] = np.where(going_on, index + self._stride, first + np.arange(count) % self._stride)
        self._begun, self._over = True, np.zeros(count, np.bool_)
        self._click(self._restarted(np.ones(count, np.bool_), np.empty(count, np.int64)))
        return self._seen()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        cells, restarting, rewards = self._checked(actions), self._over, self._settings.rewards
        self._steps += 1
        cells[self._won()] = NO_CLICK  # the start alone can win, and a reset has no way to say so
        self._fields.game[:] += restarting * self._stride
        opened = self._click(self._restarted(restarting, cells))
        observations, info = self._seen()
        won, lost = info["won"] & ~restarting, opened == HIT
        reward = np.where(opened > 0, rewards["progress"], rewards["wasted"])
        reward[won], reward[lost], reward[restarting] = rewards["win"], rewards["loss"], 0.0
        terminated, truncated = won | lost, self._steps >= self._most_steps
        self._over = terminated | truncated
        return observations, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The covered cells of each game."""
        self._require_begun()
        covered: NDArray[np.bool_] = self._fields.shown == HIDDEN
        return covered

    def render(self) -> tuple[Any, ...] | None:
        self._require_begun()
        return None if self.render_mode is None else tuple(map(self._settings.picture, self._observations()))

    def _each_seed(self, seed: int | Sequence[int | None] | None) -> list[str | None]:
        count = self.num_envs
        if seed is None:
            return [None] * count
        if not isinstance(seed, Sequence | np.ndarray):
            super().reset(seed=seed)
            return [seed_text(seed + row) for row in range(count)]
        if len(seed) != count:
            raise InputError(f"there are {count} environments, but {len(seed)} seeds")
        return [None if each is None else seed_text(whole_number(each, "a seed")) for each in seed]

    def _require_begun(self) -> None:
        if not self._begun:
            raise ResetNeeded("there are no games yet: call reset")

    def _checked(self, actions: Array) -> Array:
        self._require_begun()
        cells, size = np.asarray(actions), self._settings.grid.size
        if cells.shape != (self.num_envs,) or cells.dtype.kind not in "iu":
            raise InputError(
                f"a step takes {self.num_envs} whole numbers, not {cells.dtype} in the shape {cells.shape}"
            )
        if cells.min() < 0 or cells.max() >= size:
            raise InputError(f"an action is a cell from 0 to {size - 1}, not {cells[(cells < 0) | (cells >= size)][0]}")
        return cells.astype(np.int64)

    def _restarted(self, rows: Array, cells: Array) -> Array:
        """Cover these games, and put in `cells` the click that they begin with."""
        settings = self._settings
        self._fields.shown[rows], self._fields.open_count[rows], self._steps[rows] = HIDDEN, 0, 0
        if isinstance(pack := settings.deal, BoardPack):
            boards = pack.rows[self._fields.game[rows] % len(pack)]
            cells[rows], self._fields.numbers[rows] = boards[:, 0], 0
            self._fields.numbers[np.flatnonzero(rows)[:, None], boards[:, 1:]] = MINED
        else:
            cells[rows] = NO_CLICK if settings.start is None else settings.grid.index(settings.start)
        return cells

    def _click(self, cells: Array) -> Array:
        fields, deal = self._fields, self._settings.deal
        dealt = np.flatnonzero((fields.open_count == 0) & (cells != NO_CLICK))
        if len(dealt) and isinstance(deal, Deal):
            purposes = _purposes(deal)
            starts = zip(dealt.tolist(), cells[dealt].tolist(), strict=True)
            fields.key[dealt] = np.array(
                [seed_key(self._seeds[row], purposes(cell)) for row, cell in starts], np.uint64
            )
        opened = np.empty(self.num_envs, np.int64)
        dealing = GIVEN if isinstance(deal, BoardPack) else OPENING if deal.first_click == "opening" else SAFE_CLICK
        click_each(fields, *self._room, dealing, cells, opened)
        return opened

    def _won(self) -> Array:
        won: Array = self._fields.open_count == self._settings.grid.size - self._settings.mines
        return won

    def _observations(self) -> Array:
        return self._fields.shown.reshape(-1, self._settings.grid.height, self._settings.grid.width).copy()

    def _seen(self) -> tuple[Array, dict[str, Any]]:
        observations, settings = self._observations(), self._settings
        info = {
            "action_mask": self.action_masks().view(np.int8),
            "game": self._fields.game.copy(),
            "won": self._won(),
        }
        if settings.probabilities:
            info["probabilities"] = settings.chances(observations)
        # Gymnasium's way of saying which environments have each key.
        return observations, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


@cache
def _purposes(deal: Deal) -> Callable[[int], str]:
    """The purpose of the deal for each first click, worked out when it is first needed."""
    return cache(lambda cell: replace(deal, start=deal.grid.cell(cell)).purpose)
