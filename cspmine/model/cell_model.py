"""A position's model as users get it, with cells for names."""

from cspmine.board.position import Position, require_position
from cspmine.model.indexed import indexed_model
from cspmine.model.model import Constraint, Model


def build_model(position: Position) -> Model:
    """A model whose solutions are the position's layouts. Each unopened cell is a variable, as (row, column).

    Each clue and each flag is a constraint, labelled with its cell. The `total` is the position's, flags included.

    >>> build_model(Position.from_rows(["1?", "??"])).constraints
    (Constraint(label=(0, 0), variables=((0, 1), (1, 0), (1, 1)), low=1, high=1),)
    """
    cell = require_position(position).grid.cell
    model = indexed_model(position.without_flags())
    clues = [Constraint(cell(clue), tuple(map(cell, cells)), low, high) for clue, cells, low, high in model.constraints]
    flags = [Constraint.exactly(1, [flag], flag) for flag in sorted(position.flags)]
    return Model(map(cell, model.variables), [*clues, *flags], model.total)
