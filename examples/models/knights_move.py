"""Minesweeper in which a clue counts the mines that are a knight's move away."""

import cspmine
from cspmine import Constraint, Model, Position


def knights_model(position: Position) -> Model:
    unopened = sorted(position.covered | position.flags)
    clues = [
        Constraint.exactly(clue, [(r, c) for r, c in unopened if abs((r - row) * (c - column)) == 2], (row, column))
        for (row, column), clue in position.clues.items()
    ]
    return Model(unopened, clues + [Constraint.exactly(1, [flag], flag) for flag in position.flags], position.mines)


if __name__ == "__main__":
    chances = cspmine.probabilities(knights_model(Position.from_rows(["1??1", "????", "?2??", "1??1"], mines=4)))
    print(chances.layouts, "layouts. Safe:", *map(cspmine.cell_name, sorted(chances.safe)))
