"""Minesweeper for Gymnasium. Importing this registers `cspmine/Minesweeper-v0`."""

from cspmine.base.extras import import_extra

import_extra("gymnasium", "rl").register(
    "cspmine/Minesweeper-v0",
    entry_point="cspmine.env.single:MinesweeperEnv",
    vector_entry_point="cspmine.env.batched:MinesweeperVectorEnv",
)
