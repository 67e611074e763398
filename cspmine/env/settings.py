"""What both forms of the environment share: their settings, spaces, rewards, chances and pictures."""

import io
import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cspmine.base.arguments import true_or_false
from cspmine.base.budget import UNTIMED, Meter
from cspmine.base.errors import InputError
from cspmine.board.board import Board
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import Cell
from cspmine.board.position import COVERED, Position
from cspmine.formats.sources import FilePath
from cspmine.studies.board_packs import BoardPack, packs_of

METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

_REWARDS = {"win": 1.0, "loss": -1.0, "progress": 0.0, "wasted": 0.0}


class EnvSettings:
    """With a `start`, that cell is open when a game begins. Otherwise the first click deals the board.

    With `boards`, game i is board i of that pack, round and round, and begins with its start cell open.
    """

    def __init__(
        self,
        board: str | None = None,
        *,
        boards: FilePath | Iterable[Board] | None = None,
        first_click: FirstClick = "opening",
        start: Cell | None = None,
        torus: bool = False,
        probabilities: bool = False,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.deal: Deal | BoardPack
        if boards is None:
            self.deal = Deal.of(
                "beginner" if board is None else board, start=start, first_click=first_click, torus=torus
            )
        elif board is not None or first_click != "opening":
            raise InputError("the boards of a pack are dealt already, so they take no board or first_click")
        else:
            self.deal, *others = packs_of(boards, start, true_or_false(torus, "torus"))
            if others:
                raise InputError(f"an environment has one size, but the pack has {self.deal.size} and {others[0].size}")
        if not self.deal.grid.is_classic:
            raise InputError(f"an environment plays only on squares, but the pack's tiling is {self.deal.grid.tiling}")
        self.grid, self.mines = self.deal.grid, self.deal.mines
        self.start = None if start is None else self.deal.start
        self.probabilities = true_or_false(probabilities, "probabilities")
        self.rewards = _checked_rewards(rewards or {})
        if render_mode not in (None, "ansi", "rgb_array"):
            raise InputError(f"the render mode is 'ansi' or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Those of an observation and of an action."""
        return spaces.Box(-1, 8, (self.grid.height, self.grid.width), np.int8), spaces.Discrete(self.grid.size)

    def chances(self, observations: NDArray[np.int8]) -> NDArray[np.float64]:
        """0 on open cells, since Gymnasium's checks take a NaN for a result that does not repeat."""
        from cspmine.datasets.labels import chances_of  # the plain form needs the kernel for nothing else

        codes = np.minimum(observations.view(np.uint8), COVERED).reshape(-1, self.grid.size)
        return np.where(observations < 0, chances_of(self.grid, codes, self.mines).reshape(observations.shape), 0.0)

    def picture(self, observation: NDArray[np.int8]) -> str | NDArray[np.uint8]:
        position = Position.from_array(observation, self.mines, torus=self.grid.torus)
        if self.render_mode == "ansi":
            return f"{position}\n"
        from PIL import Image

        from cspmine.render.pictures.composing import compose
        from cspmine.render.pictures.png import to_png
        from cspmine.render.pictures.scenes import position_scene

        return np.array(Image.open(io.BytesIO(to_png(compose(position_scene(position)), Meter(UNTIMED)))))


def checked_options(options: dict[str, Any] | None) -> dict[str, Any]:
    if unknown := set(options or ()) - {"seed", "game"}:
        raise InputError(f"reset takes the options 'seed' and 'game', not {min(map(repr, unknown))}")
    return options or {}


def _checked_rewards(rewards: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(rewards, Mapping):
        raise InputError(f"the rewards are a dictionary, such as {{'progress': 0.1}}, not {rewards!r}")
    for name, value in rewards.items():
        if name not in _REWARDS:
            raise InputError(f"a reward is for {', '.join(map(repr, _REWARDS))}, not {name!r}")
        if not isinstance(value, Real) or not math.isfinite(value):
            raise InputError(f"the reward for {name!r} must be a finite number, not {value!r}")
    return _REWARDS | {name: float(value) for name, value in rewards.items()}
