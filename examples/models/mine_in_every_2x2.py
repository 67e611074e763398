"""Minesweeper with the rule that every 2x2 block holds a mine."""

from itertools import product

import cspmine
from cspmine import Constraint, Model, Position


def with_a_mine_in_every_2x2(position: Position) -> Model:
    model = cspmine.build_model(position)
    blocks = {
        f"the 2x2 at {cspmine.cell_name((row, column))}": set(product((row, row + 1), (column, column + 1)))
        for row, column in product(range(position.height - 1), range(position.width - 1))
    }
    return model.with_constraints(
        *[Constraint.at_least(1, block.intersection(model.variables), name) for name, block in blocks.items()]
    )


if __name__ == "__main__":
    position = Position.from_rows(["??????", "?2????", "????3?", "??????", "??????"], mines=9)
    ruled = cspmine.layouts(with_a_mine_in_every_2x2(position))
    print(ruled.count, "of", cspmine.layouts(position).count, "layouts obey the rule")
