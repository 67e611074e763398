"""Fit the weights of `cspmine.kernel.guessing.value` by self-play, starting from a rule of thumb.

    python -m bench.train_value value.json

It takes about twenty minutes of CPU time and 6 GB. Its seeds all begin with "tune", and no reported figure uses them.
After copying the result to cspmine/kernel/, raise `BEST_VERSION`.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np

from bench.experience import NONE, gather
from cspmine import RandomSource
from cspmine.base.files import write_atomically
from cspmine.board.dealing import Deal
from cspmine.kernel.guessing.features import FEATURES, HALF, NEXT_RISKS, WALL
from cspmine.kernel.guessing.value import UNITS

ROUNDS = (6, 10, 20)  # lessons gathered before each fit
RECALL = 0.6  # the share of a later move's luck that is kept in a target: less is quieter, but leans on the network
BATCH = 1024  # positions
STANDARD = (
    (Deal.of("expert", start=(0, 0), first_click="safe"), 6_000),
    (Deal.of("expert", start=(3, 3)), 6_000),
    (Deal.of("intermediate", start=(0, 0), first_click="safe"), 2_000),
    (Deal.of("intermediate", start=(2, 2)), 2_000),
    (Deal.of("beginner", start=(0, 0), first_click="safe"), 5_000),
    (Deal.of("beginner", start=(2, 2)), 8_000),
)


def games_of(seed):
    """The standard boards, and enough odd ones for the network to meet other sizes and densities."""
    source = RandomSource(seed)
    games = [(deal, seed, number) for deal, number in STANDARD]
    for _ in range(60):
        width, height = 6 + source.below(35), 6 + source.below(19)
        size = f"{width}x{height}x{width * height * (13 + source.below(15)) // 100}"
        start, rule = source.choice(((0, 0), (2, 2), None)), source.choice(("safe", "opening"))
        games.append((Deal.of(size, start=start, first_click=rule, torus=source.below(10) == 0), seed, 12))
    return games


def rule_of_thumb():
    """Survive the next guess, mostly at the safest cell, and discount risks that 50/50s would bring anyway."""
    direct = np.zeros(FEATURES)
    direct[[NEXT_RISKS, NEXT_RISKS + 1, HALF, WALL]] = -1.6, -0.4, 1.8, 1.8
    return {"low": -1e9, "high": 1e9, "direct": direct, "inner": 0, "inner_bias": 0, "outer": 0, "bias": 0}


class Scale:
    """Brings features to a mean of 0 and a spread of 1."""

    def __init__(self, features):
        self.low, self.high = np.percentile(features, [0.01, 99.99], axis=0).astype(np.float32)
        held = features.clip(self.low, self.high)
        self.mean, self.spread = (measure(0, dtype=float).astype(np.float32) for measure in (held.mean, held.std))

    def apply(self, features):
        return (features.clip(self.low, self.high) - self.mean) / self.spread

    def weights(self, network):
        """A network's weights for features as the kernel gives them."""
        inner, direct = network["inner"] / self.spread[:, None], network["direct"] / self.spread
        biases = {"inner_bias": network["inner_bias"] - self.mean @ inner, "bias": network["bias"] - self.mean @ direct}
        return {"low": self.low, "high": self.high, **network, "inner": inner, "direct": direct, **biases}


class Lesson:
    """Some experience, with its positions shuffled so that any stretch of them makes a batch."""

    def __init__(self, experience, scale, source):
        groups = experience.moves["group"]
        order = np.argsort(source.permutation(groups.max() + 1)[groups], kind="stable")
        moves = experience.moves[order]
        self.rows, self.factor = moves["rows"].copy(), moves["factor"].astype(np.float32)
        self.row_starts = np.r_[0, self.rows.cumsum()]
        shift = moves["first_row"] - self.row_starts[:-1]
        old_rows = shift.repeat(self.rows) + np.arange(self.row_starts[-1])
        self.features, self.shares = scale.apply(experience.features[old_rows]), experience.shares[old_rows]
        self.survived, self.ended = moves["seen"] != NONE, moves["following"] == NONE
        self.seen = np.where(self.survived, moves["seen"] - shift, 0)
        self.following = np.argsort(order)[moves["following"]]
        self.group_starts = np.r_[0, np.flatnonzero(np.diff(moves["group"])) + 1, len(moves)]

    def set_targets(self, network):
        """What each move and each number seen turned out to be worth, less the luck that the network explains."""
        values = np.concatenate([forward(network, part)[0] for part in np.array_split(self.features, 200)])
        self.worth = scores = np.add.reduceat(values * self.shares, self.row_starts[:-1])
        for _ in range(14):  # moves further on hardly count
            self.after = self.factor * np.where(
                self.ended, 1, (scores + RECALL * (self.worth - scores))[self.following]
            )
            self.worth = scores + self.survived * (self.after - values[self.seen])

    def gradient(self, network, batch, contrast):
        """Of the values' cross-entropy, plus `contrast` times the squared errors in the gaps between rivals."""
        groups = self.group_starts[batch * BATCH : (batch + 1) * BATCH + 1]
        moves, rows = slice(groups[0], groups[-1]), slice(*self.row_starts[groups[[0, -1]]])
        features, shares, sizes = self.features[rows], self.shares[rows], np.diff(groups)
        values, units = forward(network, features)
        errors = np.add.reduceat(values * shares, self.row_starts[moves] - rows.start) - self.worth[moves]
        errors -= (np.add.reduceat(errors, groups[:-1] - moves.start) / sizes).repeat(sizes)
        slopes = contrast * errors.repeat(self.rows[moves]) * shares * values * (1 - values)
        survived = self.survived[moves]
        seen = self.seen[moves][survived] - rows.start
        slopes[seen] += values[seen] - self.after[moves][survived]
        unit_slopes = np.outer(slopes, network["outer"]) * (units > 0)
        return {
            "direct": slopes @ features,
            "inner": features.T @ unit_slopes,
            "inner_bias": np.ones_like(slopes) @ unit_slopes,
            "outer": slopes @ units,
            "bias": slopes.sum(),
        }


def forward(network, features):
    units = np.maximum(features @ network["inner"] + network["inner_bias"], 0)
    return 1 / (1 + np.exp(-(units @ network["outer"] + features @ network["direct"] + network["bias"]))), units


def random_network(source):
    network = {"inner": source.normal(0, 0.1, (FEATURES, UNITS)), "outer": source.normal(0, 0.05, UNITS)}
    network |= {"direct": np.zeros(FEATURES), "inner_bias": np.zeros(UNITS), "bias": np.zeros(())}
    return {name: weights.astype(np.float32) for name, weights in network.items()}


def fit(network, lessons, source, *, contrast, epochs, rate):
    """AdamW, with a rate that falls to zero."""
    network = {name: weights.copy() for name, weights in network.items()}
    drift, power = dict.fromkeys(network, 0.0), dict.fromkeys(network, 0.0)
    batches = [(lesson, batch) for lesson in lessons for batch in range((len(lesson.group_starts) - 1) // BATCH)]
    order = np.concatenate([source.permutation(len(batches)) for _ in range(epochs)])
    for step, place in enumerate(order.tolist(), 1):
        lesson, batch = batches[place]
        stride = rate * min(step / 100, 1 - step / len(order))
        for name, slope in lesson.gradient(network, batch, contrast).items():
            drift[name] += 0.1 * (slope - drift[name])
            power[name] += max(0.005, 1 / step) * (slope**2 - power[name])
            decay = 0.1 * network[name] if name in ("inner", "outer") else 0
            network[name] -= stride * (drift[name] / (np.sqrt(power[name]) + 1e-8) + decay)
    return network


def save(weights, path):
    rounded = {name: np.asarray(values, float).round(5).tolist() for name, values in weights.items()}
    lines = [f'"{name}": {json.dumps(values)}'.replace("], ", "],\n") for name, values in rounded.items()]
    write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")


def main(path):
    source, seeds = np.random.default_rng(0), (f"tune {number}" for number in count())
    weights, critic, scale, lessons = rule_of_thumb(), random_network(source), None, []
    for size in ROUNDS:
        with ThreadPoolExecutor(2) as pool:
            for experience in pool.map(gather, [weights] * size, [games_of(next(seeds)) for _ in range(size)]):
                scale = scale or Scale(experience.features)
                lessons.append(Lesson(experience, scale, source))
        # The critic knows a position's chance of winning, and sets the targets. The player is fitted to rank moves.
        for _ in range(3 if size == ROUNDS[0] else 1):
            for lesson in lessons:
                lesson.set_targets(critic)
            critic = fit(critic, lessons, source, contrast=80, epochs=1, rate=4e-3)
        for lesson in lessons:
            lesson.set_targets(critic)
        weights = scale.weights(fit(critic, lessons, source, contrast=6_000, epochs=5, rate=3e-3))
        save(weights, path)
        print(f"fitted to {sum(len(lesson.rows) for lesson in lessons):,} moves", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
