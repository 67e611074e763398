"""From what a user states to the problem that the engine takes."""

from cspmine.base.errors import InputError
from cspmine.board.position import Position, require_whole
from cspmine.model.model import Constraint, Model
from cspmine.model.problem import ModelProblem, Problem
from cspmine.rules.classic import BoardProblem


def as_problem(subject: Position | Model) -> Problem:
    """Every flag is taken as a fact. A player's flags must go through `analysis.flags` instead."""
    if isinstance(subject, Position):
        return BoardProblem(subject)
    if isinstance(subject, Model):
        return ModelProblem(subject)
    raise InputError(
        f"expected a Position or a Model, not {type(subject).__name__}: "
        "make one with cspmine.parse, cspmine.read, Position.from_array, Board.opening or cspmine.Model"
    )


def build_model(position: Position) -> Model:
    """A model whose solutions are the position's layouts. Each unopened cell is a variable, as (row, column).

    Each clue and each flag is a constraint, labelled with its cell. The `total` is the position's, flags included.

    >>> build_model(Position.from_rows(["1?", "??"])).constraints
    (Constraint(label=(0, 0), variables=((0, 1), (1, 0), (1, 1)), low=1, high=1),)
    """
    problem = BoardProblem(require_whole(position, "a model"))
    model = problem.members
    clues = [
        Constraint(problem.label(clue), problem.named(cells), *bounds) for clue, cells, *bounds in model.constraints
    ]
    return Model(problem.named(model.variables), clues, model.total)
