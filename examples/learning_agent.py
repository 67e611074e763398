"""Make a data set, train a small agent on it, and score the agent against `safest` and `best` on the same boards.

The agent is a least-squares fit of each cell's mine probability to a few local features. Swap in your own model.
"""

import argparse

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import cspmine
from cspmine import Position

COVERED, FLAG = -1, -2


def load(path: str) -> tuple[np.ndarray, int, np.ndarray]:
    """A data set's positions, flagged as a study shows them to a policy, with their mine total and their chances."""
    with np.load(path) as data:
        return np.where(data["mined"], FLAG, data["positions"]), int(data["mines"][0]), data["probabilities"]


def around(values: np.ndarray) -> np.ndarray:
    """Each cell's 3x3 neighbourhood, along a last axis."""
    return sliding_window_view(np.pad(values, 1), (3, 3)).reshape(*values.shape, 9)


def features(array: np.ndarray, mines: int) -> np.ndarray:
    """For each cell: the highest and the mean share of mines that its clues ask for, or else the board's density."""
    covered, flags = array == COVERED, array == FLAG
    shares = around(np.where(array > 0, (array - around(flags).sum(-1)) / np.maximum(around(covered).sum(-1), 1), 0))
    clues = (shares > 0).sum(-1)
    density = (mines - flags.sum()) / covered.sum()
    return np.stack([shares.max(-1), shares.sum(-1) / np.maximum(clues, 1), clues > 0, density * (clues == 0)], -1)


class Agent:
    """A policy is any function of a position that returns a covered cell."""

    def __init__(self, arrays: np.ndarray, mines: int, chances: np.ndarray) -> None:
        inputs, known = np.array([features(array, mines) for array in arrays]), (arrays == COVERED) & ~np.isnan(chances)
        self.weights = np.linalg.lstsq(inputs[known], chances[known], rcond=None)[0]

    def __call__(self, position: Position) -> tuple[int, int]:
        risks = features(position.to_numpy(flag=FLAG), position.mines) @ self.weights
        return min(sorted(position.covered), key=risks.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="intermediate")
    parser.add_argument("--positions", type=int, default=2500, help="for training")
    parser.add_argument("--games", type=int, default=5000, help="for scoring")
    parser.add_argument("--seed", default="friday")
    parser.add_argument("-o", "--output", default="data_set.npz")
    options = parser.parse_args()
    cspmine.dataset(options.board, options.positions, options.output, seed=f"{options.seed} training")
    print(f"Labelled {options.positions:,} positions: {options.output}")
    agent = Agent(*load(options.output))
    for rival in ("safest", "best"):
        [result] = cspmine.study(options.board, options.games, policy=agent, against=rival, seed=options.seed)
        value, low, high = (100 * share for share in result.difference)
        print(
            f"The agent wins {result.win_rate.value:.1%} and {rival} {result.against.win_rate.value:.1%}: "
            f"{value:+.1f} points ({low:+.1f} to {high:+.1f})"
        )


if __name__ == "__main__":
    main()
