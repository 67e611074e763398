"""From a position to the model that the engine works on, whose cells are indices."""

from cspmine.board.position import COVERED, FLAG, Position
from cspmine.model.model import Constraint, Model


def indexed_model(position: Position) -> Model:
    """A variable for each covered cell and a constraint for each clue, both named by the cell's index.

    Flags are trusted, and so are taken off the clues and the total. A clue that has nothing left to say is left out.
    """
    codes = position.codes
    adjacency = position.grid.adjacency
    covered = [index for index, code in enumerate(codes) if code == COVERED]
    needs = {index: code for index, code in enumerate(codes) if code < COVERED}
    flags = codes.count(FLAG)
    if flags:
        for flag in [index for index, code in enumerate(codes) if code == FLAG]:
            for clue in adjacency[flag]:
                if clue in needs:
                    needs[clue] -= 1
    constraints = []
    for clue, need in needs.items():
        cells = tuple([cell for cell in adjacency[clue] if codes[cell] == COVERED])
        if cells or need:
            constraints.append(Constraint(clue, cells, need, need))
    return Model(covered, constraints, None if position.mines is None else position.mines - flags)
