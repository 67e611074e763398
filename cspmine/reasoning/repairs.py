"""The changes to a single cell that would mend a conflict, or the whole position."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cspmine.analysis.memo import Memo
from cspmine.analysis.results import Conflict, Repair
from cspmine.base.budget import Allowance, Meter
from cspmine.base.wording import listing
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import COVERED, FLAG, Position
from cspmine.model.propagation import UnsatisfiableError, propagate
from cspmine.rules.classic import BoardProblem
from cspmine.rules.problems import board_problem
from cspmine.solvers.solve import find_solution

_REPAIR_WORK = 8_000_000  # cells of the positions tried


def with_repairs(position: Position, conflicts: Sequence[Conflict], meter: Meter) -> Iterator[Conflict]:
    """Each conflict with its repairs: those that mend the whole position, then those that leave other conflicts."""
    allowance = Allowance(meter, _REPAIR_WORK, "Finding repairs")
    flags = tuple(flag_repairs(position, conflicts, meter))
    if len(conflicts) == 1:
        repairs = (*flags, *_repairs(position, conflicts[0], flags, allowance))
        yield replace(conflicts[0], repairs=repairs, whole_repairs=len(repairs))
        return
    # Conflicts share no member, so only a cell that was wrongly opened beside them all can mend them all.
    whole = (*flags, *map(_covering, flags))
    for conflict in conflicts:
        others = [other for other in conflicts if other is not conflict]
        dropped = {cell: "S" for other in others for cell in other.clues}
        dropped |= {cell: "?" for other in others for cell in other.flags}
        alone = position.with_cells(dropped)
        repairs_alone = _repairs(alone, conflict, _flag_repairs(alone, [conflict], allowance), allowance)
        partial = [repair for repair in repairs_alone if repair not in whole]
        yield replace(conflict, repairs=(*whole, *partial), whole_repairs=len(whole))


def flag_repairs(position: Position, conflicts: Sequence[Conflict], meter: Meter) -> Iterator[Repair]:
    """The open cells where a flag would mend the whole position."""
    return _flag_repairs(position, conflicts, Allowance(meter, _REPAIR_WORK, "Finding repairs"))


def _flag_repairs(position: Position, conflicts: Sequence[Conflict], allowance: Allowance) -> Iterator[Repair]:
    for cell in _suspects(position, conflicts):
        if _has_room_for_mine(position, cell) and _mends(position, cell, "F", allowance):
            yield Repair(cell, ("F",), f"{cell_name(cell)} could be a flag")


def _repairs(position: Position, conflict: Conflict, flags: Iterable[Repair], allowance: Allowance) -> Iterator[Repair]:
    """`flags` are the conflict's flag repairs."""
    for flag in conflict.flags:
        if _mends(position, flag, "?", allowance):
            yield Repair(flag, ("?",), f"unflag {cell_name(flag)}")
    renumbered = set()
    for clue in conflict.clues:
        if not _mends(position, clue, "S", allowance):
            continue
        flagged, covered = BoardProblem(position).counted(position.grid.index(clue))
        room = flagged + len(covered)
        if numbers := [str(number) for number in range(room + 1) if _mends(position, clue, str(number), allowance)]:
            renumbered.add(clue)
            choices = listing([f"{'an' if number in ('8', '11') else 'a'} {number}" for number in numbers], "or")
            yield Repair(clue, tuple(numbers), f"{cell_name(clue)} could be {choices}")
    # Any other cell can help only by holding a mine: were it safe, the conflict or a new number would do as well.
    yield from (_covering(flag) for flag in flags if flag.cell not in renumbered)


def _covering(flag: Repair) -> Repair:
    return Repair(flag.cell, ("?",), f"{cell_name(flag.cell)} could be covered")


def _suspects(position: Position, conflicts: Sequence[Conflict]) -> list[Cell]:
    """The open cells that bear on every conflict. A covered cell typed as open leaves its clues short of room."""
    grid = position.grid
    suspects = {grid.cell(index) for index in grid.indices if position.codes[index] not in (COVERED, FLAG)}
    for conflict in conflicts:
        # Where the total is too high, a cell anywhere would make room for one more mine.
        if not (conflict.total and (position.mines or 0) >= (conflict.mine_range or (0, 0))[0]):
            suspects &= {cell for clue in conflict.clues for cell in (clue, *grid.neighbours(clue))}
    return sorted(suspects)


def _mends(position: Position, cell: Cell, symbol: str, allowance: Allowance) -> bool:
    allowance.spend(position.grid.size + 500)
    changed = board_problem(position.with_cells({cell: symbol}))
    try:
        changed.reduced(Memo())  # most changes fail on single clues, long before a model is built
    except UnsatisfiableError:
        return False
    return find_solution(changed.model, allowance.meter) is not None


def _has_room_for_mine(position: Position, cell: Cell) -> bool:
    """False if the clues close by already rule out a mine on an open cell, which spares solving the whole board."""
    problem = BoardProblem(position)
    codes, adjacency, mine = problem.codes, problem.adjacency, problem.number(cell)
    near = {mine}
    for _ in range(3):
        near = near.union(*[adjacency[index] for index in near])
    clues = [(clue, codes[clue] - (mine in adjacency[clue])) for clue in near - {mine} if codes[clue] < COVERED]
    try:
        propagate(problem.constraints(clues))
    except UnsatisfiableError:
        return False
    return True
