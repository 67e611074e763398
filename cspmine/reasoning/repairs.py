"""The changes to a single cell that would mend a conflict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cspmine.analysis.results import Conflict, Repair
from cspmine.analysis.wording import listing
from cspmine.base.budget import Allowance, Meter
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.model.build import build_model
from cspmine.solvers.solve import find_solution

_REPAIR_WORK = 8_000_000  # cells of the positions tried


def with_repairs(position: Position, conflicts: Sequence[Conflict], meter: Meter) -> Iterator[Conflict]:
    """Each conflict with its repairs: changes after which a layout fits, once the other conflicts are dropped."""
    allowance = Allowance(meter, _REPAIR_WORK, "Finding repairs")
    for conflict in conflicts:
        others = [other for other in conflicts if other is not conflict]
        dropped = {cell: "S" for other in others for cell in other.clues}
        dropped |= {cell: "?" for other in others for cell in other.flags}
        yield replace(conflict, repairs=tuple(_repairs(position.with_cells(dropped), conflict, allowance)))


def _repairs(position: Position, conflict: Conflict, allowance: Allowance) -> Iterator[Repair]:
    def mends(cell: Cell, symbol: str) -> bool:
        allowance.spend(position.grid.size + 500)
        return find_solution(build_model(position.with_cells({cell: symbol})), allowance.meter) is not None

    for flag in conflict.flags:
        if mends(flag, "?"):
            yield Repair(flag, ("?",), f"unflag {cell_name(flag)}")
    renumbered = set()
    for clue in conflict.clues:
        room = sum(position[near] in "?F" for near in position.grid.neighbours(clue))
        if mends(clue, "S") and (numbers := [str(number) for number in range(room + 1) if mends(clue, str(number))]):
            renumbered.add(clue)
            choices = listing([f"{'an' if number == '8' else 'a'} {number}" for number in numbers], "or")
            yield Repair(clue, tuple(numbers), f"{cell_name(clue)} could be {choices}")
    # A covered cell typed as an open one leaves the clues around it short of room.
    near = {cell for clue in conflict.clues for cell in (clue, *position.grid.neighbours(clue))}
    if conflict.total and (position.mines or 0) >= (conflict.mine_range or (0, 0))[0]:
        near = set(map(position.grid.cell, range(position.grid.size)))  # anywhere, it would make room for one more mine
    for cell in sorted(near - renumbered):
        if position[cell] not in "?F" and mends(cell, "?"):
            yield Repair(cell, ("?",), f"{cell_name(cell)} could be covered")
