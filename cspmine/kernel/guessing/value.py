"""A position's worth, from its features: a small network that `bench.train_value` fits to self-play.

It is fitted to the differences between rival moves, so a value is only roughly the chance of winning.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from cspmine.kernel.compiling import compiled
from cspmine.kernel.guessing.features import FEATURES
from cspmine.kernel.structs import Floats, Struct, array

UNITS = 24
WEIGHTS_FILE = Path(__file__).with_name("value.json")


class Network(Struct):
    low: Floats = array(np.float64, FEATURES)  # features are held within the range that was seen in the fit
    high: Floats = array(np.float64, FEATURES)
    direct: Floats = array(np.float64, FEATURES)
    inner: Floats = array(np.float64, FEATURES, UNITS)
    inner_bias: Floats = array(np.float64, UNITS)
    outer: Floats = array(np.float64, UNITS)
    bias: float
    units: Floats = array(np.float64, UNITS)


@cache
def fitted_weights() -> Mapping[str, Floats]:
    return {name: np.array(weights) for name, weights in json.loads(WEIGHTS_FILE.read_text(encoding="ascii")).items()}


def set_weights(network: Network, weights: Mapping[str, Any]) -> None:
    for name, values in weights.items():
        setattr(network, name, values)


@compiled
def value_of(network: Network, features: Floats) -> float:
    log_odds = network.bias
    for unit in range(UNITS):
        network.units[unit] = network.inner_bias[unit]
    for place in range(FEATURES):
        feature = min(max(features[place], network.low[place]), network.high[place])
        log_odds += feature * network.direct[place]
        for unit in range(UNITS):
            network.units[unit] += feature * network.inner[place, unit]
    for unit in range(UNITS):
        log_odds += max(network.units[unit], 0.0) * network.outer[unit]
    return 1 / (1 + math.exp(-log_odds))
