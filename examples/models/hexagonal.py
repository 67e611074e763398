"""Minesweeper on hexagons. A cell is (q, r) in axial coordinates, and has six neighbours."""

from itertools import product

import cspmine
from cspmine import Constraint, Model

STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def hexagonal_model(radius: int, clues: dict[tuple[int, int], int], mines: int) -> Model:
    cells = [(q, r) for q, r in product(range(-radius, radius + 1), repeat=2) if abs(q + r) <= radius]
    covered = [cell for cell in cells if cell not in clues]
    rules = [
        Constraint.exactly(clue, [(q + dq, r + dr) for dq, dr in STEPS if (q + dq, r + dr) in covered], (q, r))
        for (q, r), clue in clues.items()
    ]
    return Model(covered, rules, mines)


if __name__ == "__main__":
    for cell, chance in cspmine.probabilities(hexagonal_model(2, {(0, 0): 2, (1, 0): 1, (2, -1): 1}, 5)).items():
        print(cell, chance)
