"""What follows from a rule about connection, and is known to its players, but takes a solver long to find."""

from cspmine.board.position import Position
from cspmine.solvers.sat import Sat


def add_shortcuts(sat: Sat, blank: Position, selector: int | None = None) -> None:
    """Each cell's variable is its index + 1. These rule out no layout, so they change no seed's board."""
    grid, tags, unless = blank.grid, {rule.tag for rule in blank.rules}, [-selector] if selector else []
    if "O" in tags and grid.is_classic:  # two mines that met only at a corner would part the safe cells beside them
        for first in (row * grid.width + at for row in range(grid.height - 1) for at in range(1, grid.width)):
            chequered = [first, -(first + 1), -(first + grid.width), first + grid.width + 1]
            sat.add_clause([*chequered, *unless])
            sat.add_clause([*(-literal for literal in chequered), *unless])
    if "S" in tags:  # a snake has two ends
        ends = []
        for cell in grid.cells:
            mine, sides = grid.index(cell) + 1, [grid.index(side) + 1 for side in grid.sides(cell)]
            ends.append(end := sat.new_variable())
            sat.add_bounds([mine], 1, 1, end)
            sat.add_bounds(sides, 1, 1, end)
            for side in sides:
                sat.add_clause([-mine, end, *(other for other in sides if other != side), *unless])
        sat.add_bounds(ends, 2, 2, selector)
