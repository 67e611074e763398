"""From what a user states to the problem that the engine takes."""

from cspmine.base.errors import InputError
from cspmine.board.position import Position, require_position, require_whole
from cspmine.model.connected import Connected
from cspmine.model.model import Model
from cspmine.model.problem import ModelProblem, Problem
from cspmine.rules.classic import BoardProblem


def as_problem(subject: Position | Model) -> Problem:
    """Every flag is taken as a fact. A player's flags must go through `analysis.flags` instead."""
    if isinstance(subject, Position):
        return board_problem(subject)
    if isinstance(subject, Model):
        return ModelProblem(subject)
    raise InputError(
        f"expected a Position or a Model, not {type(subject).__name__}: "
        "make one with cspmine.parse, cspmine.read, Position.from_array, Board.opening or cspmine.Model"
    )


def board_problem(position: Position, answer: Position | None = None) -> BoardProblem:
    """With an `answer`, the problem can also take the clues that are yet to be `revealed`."""
    if require_position(position).has_plain_clues and (answer is None or answer.has_plain_clues):
        return BoardProblem(position)
    from cspmine.rules.variants import RuledProblem

    return RuledProblem(position)


def build_model(position: Position) -> Model:
    """A model whose solutions are the position's layouts. Each unopened cell is a variable, as (row, column).

    Each clue and each flag is a constraint, labelled with its cell. The `total` is the position's, flags included.

    >>> build_model(Position.from_rows(["1?", "??"])).constraints
    (Constraint(label=(0, 0), variables=((0, 1), (1, 0), (1, 1)), low=1, high=1),)
    """
    problem = board_problem(require_whole(position, "a model"))
    model = problem.members
    if Connected in map(type, model.constraints):
        raise InputError("a model cannot state that cells connect, as the rules C, O and S ask")
    clues = [
        each.relabelled((cells or [rules[0].name])[0], tuple(map(problem.name, each.variables)))
        for each in model.constraints
        for cells, rules in [problem.cited([each.label])]
    ]
    return Model(problem.named(model.variables), clues, model.total)
