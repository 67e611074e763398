"""Minesweeper in which each row and column also shows how many mines it holds."""

import cspmine
from cspmine import Constraint, Model, Position


def with_line_totals(position: Position, rows: list[int], columns: list[int]) -> Model:
    model = cspmine.build_model(position)
    return model.with_constraints(
        *[
            Constraint.exactly(mines, [cell for cell in model.variables if cell[axis] == line], f"{name} {line + 1}")
            for axis, (name, totals) in enumerate([("row", rows), ("column", columns)])
            for line, mines in enumerate(totals)
        ]
    )


if __name__ == "__main__":
    model = with_line_totals(Position.from_rows(["001??", "012??", "01???"]), [1, 0, 2], [0, 0, 1, 1, 1])
    for step in cspmine.explain(model, all=True).steps:
        print(step.text)
