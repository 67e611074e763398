"""Small models for property tests, and their solutions by brute force."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

from cspmine import Constraint, Model


def solutions(model):
    sizes = range(len(model.variables) + 1) if model.total is None else [model.total]
    return [
        chosen
        for size in sizes
        for chosen in map(frozenset, combinations(model.variables, size))
        if all(low <= len(chosen.intersection(names)) <= high for _, names, low, high in model.constraints)
    ]


def chances(every, names):
    return {name: Fraction(sum(name in chosen for chosen in every), len(every)) for name in names}


def mines_among(every, names):
    found = Counter(len(chosen.intersection(names)) for chosen in every)
    return {mines: Fraction(ways, len(every)) for mines, ways in found.items()}


def small_model(source, most=11):
    """Most are built around a solution. The names are of mixed types, so nothing may sort them."""
    names = [(number, f"v{number}", (number, 0))[number % 3] for number in range(source.randint(0, most))]
    true = {name for name in names if source.random() < 0.45}
    widest = source.choice((3, 5, most))
    constraints = []
    for label in range(source.randint(0, 7)):
        some = source.sample(names, source.randint(0, min(len(names), widest)))
        count = len(true.intersection(some)) + (source.random() < 0.05)
        below, above = source.choice([(0, 0), (0, 0), (1, 0), (0, 1), (1, 1), (0, 20), (20, 0), (2, 1)])
        constraints.append(Constraint(f"rule {label}", tuple(some), max(count - below, 0), count + above))
    return Model(names, constraints, source.choice([None, len(true), len(true), source.randint(0, most)]))


def models(**options):
    return st.integers(0, 2**32).map(lambda seed: small_model(random.Random(seed), **options))
