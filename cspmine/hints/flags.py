"""A hint trusts the player's flags, so it must say when it rests on one that nothing proves."""

from dataclasses import replace

from cspmine.analysis.forced import as_cells, forced_cells_of, solved
from cspmine.analysis.memo import Memo
from cspmine.analysis.results import ForcedCells
from cspmine.base.budget import Meter
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import FLAG, Position
from cspmine.hints.advice_text import cell_names
from cspmine.hints.results import Advice
from cspmine.model.propagation import UnsatisfiableError
from cspmine.model.whole_board import SETTLED_MINE, marked, marked_cells, propagated

_BRIEF_SHARE = 0.005  # of the work: without its flags a position can be far harder, and must not hold up a safe cell


def forced_if_flags_are_proved(position: Position, meter: Meter, memo: Memo) -> ForcedCells | None:
    """Flags that are proved rule out no layout, so one search without them finds the cells and clears the flags.

    None if there are no flags, or they are not all soon proved.
    """
    if FLAG not in position.codes:
        return None
    try:
        rest, backbone = solved(position.without_flags(), meter.share(_BRIEF_SHARE), memo)
    except UnsatisfiableError:
        return None
    forced, flags = as_cells(position, rest.marks, backbone), marked_cells(position.grid, position.codes, FLAG, [])
    return ForcedCells(forced.safe, forced.mined - flags) if flags <= forced.mined and not forced.limit else None


def doubtful_flags(position: Position, meter: Meter, memo: Memo) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """The flags that were not proved, and if there are any, the cells that are safe without them."""
    if FLAG not in position.codes:
        return frozenset(), frozenset()
    bare = position.without_flags()
    marks = propagated(bare).marks
    if all([marks[flag] == SETTLED_MINE for flag in marked(position.codes, FLAG)]):  # as is usual, and quick to see
        return frozenset(), frozenset()
    forced = forced_cells_of(bare, meter, memo)
    return position.flags - forced.mined, forced.safe


def with_flag_caveat(advice: Advice, meter: Meter, memo: Memo) -> Advice:
    flags, safe_anyway = doubtful_flags(advice.position, meter, memo)
    if not flags or (advice.kind == "safe" and safe_anyway.issuperset(move.cell for move in advice.moves)):
        return advice
    assert advice.cell is not None
    name, cut_short = cell_name(advice.cell), meter.is_stopped
    if advice.kind != "safe":
        caveat = f"The chances rest on {_named(advice.position, flags, cut_short)}."
    elif advice.cell in safe_anyway:
        others = _named(advice.position, flags, cut_short)
        flags, caveat = frozenset(), f"{name} is safe whatever the flags, but other safe cells may rest on {others}."
    else:
        flags = _used_in_proof(advice, flags)
        wrong = f"If {'it' if len(flags) == 1 else 'one'} is wrong, {name} may be a mine."
        caveat = f"This rests on {_named(advice.position, flags, cut_short)}. {wrong}"
    return replace(advice, reason=f"{advice.reason} {caveat}", unproved_flags=flags, caveat=caveat)


def _used_in_proof(advice: Advice, flags: frozenset[Cell]) -> frozenset[Cell]:
    """Those beside the proof's clues; but the total counts them all."""
    if any(step.total for step in advice.steps):
        return flags
    grid = advice.position.grid
    clues = [grid.index(clue) for step in advice.steps for clue in step.clues]
    return flags.intersection(grid.cell(near) for clue in clues for near in grid.adjacency[clue]) or flags


def _named(position: Position, flags: frozenset[Cell], cut_short: bool) -> str:
    why = "there was no time to check" if cut_short else "nothing proves"
    return f"the flag{'s' if len(flags) > 1 else ''} at {cell_names(position, flags)}, which {why}"
