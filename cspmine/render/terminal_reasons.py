"""Steps and conflicts on the terminal, each with a picture of the clues that it rests on."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Sequence

from cspmine.analysis.results import Conflict, Repair, Step
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.reasoning.explain import Explanation
from cspmine.render.terminal import COVERED, MINE, SAFE, Mark, plain_mark, print_position, print_text

_CULPRIT_STYLE = "bold color(16) on color(208)"
_SHADE_STYLE = "color(16) on color(223)"
_CITED_STYLE = "bold color(16) on color(221)"
_KNOWN_SAFE = Mark("s", "color(22) on color(250)")
_KNOWN_MINE = Mark("m", "color(160) on color(250)")


def print_explanation(explanation: Explanation) -> None:
    position, cell = explanation.position, explanation.cell
    if explanation.conflicts:
        _print_conflicts(position, explanation.conflicts)
        if explanation.limit:
            print_text("The work stopped early, so there may be more conflicts, and more ways to mend them.")
    elif cell is not None and explanation.layouts:
        _print_disagreement(position, cell, *explanation.layouts)
    elif explanation.steps:
        print_steps(position, explanation.steps)
    elif explanation.limit:
        print_text(
            "No step was proved before the work stopped." if cell is None else f"{cell_name(cell)} is undecided."
        )
    else:
        print_text("No cell is forced, so there is no step to take." if position.covered else "No cell is covered.")


def print_steps(position: Position, steps: Sequence[Step]) -> None:
    known: dict[Cell, Mark] = {}
    for number, step in enumerate(steps, 1):
        print_step_text(number, step)
        marks = {clue: _framed(position, clue, "[]", _CITED_STYLE) for clue in step.clues}
        marks |= dict.fromkeys(step.safe, SAFE) | dict.fromkeys(step.mined, MINE)
        print_position(position, ChainMap(marks, known), *_surroundings(position, marks))
        print_text()
        known |= dict.fromkeys(step.safe, _KNOWN_SAFE) | dict.fromkeys(step.mined, _KNOWN_MINE)
    earlier = "   s, m: safe or a mine by an earlier step" if len(steps) > 1 else ""
    print_text(f"[2] a clue used   ok safe   * mine{earlier}", "dim")


def print_step_text(number: int, step: Step) -> None:
    print_text(f"{number}. ({step.technique}) {step.text}", indent=" " * len(f"{number}. "))


def print_conflict(position: Position, conflict: Conflict, whole_board: bool = True) -> None:
    culprits = (*conflict.clues, *conflict.flags)
    shaded = {near for clue in conflict.clues for near in position.grid.neighbours(clue)}
    marks = {cell: _framed(position, cell, "()", _SHADE_STYLE) for cell in shaded}
    marks |= {cell: _framed(position, cell, "[]", _CULPRIT_STYLE) for cell in culprits}
    print_position(position, marks, *(() if whole_board or not culprits else _surroundings(position, culprits)))
    if culprits:
        print_text("[2] a culprit   (?) its neighbours", "dim")
    print_text()
    print_text(conflict.text)
    if conflict.total and position.flags:
        print_text("The total includes the flags. If it was read off the game's counter, give it as --mines-left.")
    if not conflict.minimal:
        print_text("The work stopped before this conflict was cut down, so some of its members may be blameless.")


def _print_conflicts(position: Position, conflicts: Sequence[Conflict]) -> None:
    several = len(conflicts) > 1
    print_text("This position is impossible" + (f", in {len(conflicts)} separate ways." if several else "."), "bold")
    whole = (conflicts[0].repairs or ())[: conflicts[0].whole_repairs] if several else ()
    if whole:
        _print_repairs("Any one of these would mend the whole board:", whole)
    for conflict in conflicts:
        print_text()
        print_conflict(position, conflict, whole_board=False)
        if own := (conflict.repairs or ())[len(whole) :]:
            _print_repairs(f"Any one of these would mend {'this conflict alone' if several else 'it'}:", own)
        elif conflict.repairs == ():
            print_text("No change to a single cell mends it" + (", so check the total." if conflict.total else "."))


def _print_repairs(heading: str, repairs: Sequence[Repair]) -> None:
    print_text(heading)
    for repair in repairs:
        print_text(f"  {repair.text}", indent="    ")


def _print_disagreement(position: Position, cell: Cell, mined: frozenset[Cell], safe: frozenset[Cell]) -> None:
    print_text(f"{cell_name(cell)} is not forced: both of these layouts fit.", "bold")
    for layout, holds in ((mined, "a mine"), (safe, "safe")):
        marks = {other: MINE if other in layout else Mark("-", COVERED.style) for other in position.covered}
        marks[cell] = Mark(f"[{marks[cell].text}]", _CITED_STYLE)
        print_text()
        print_text(f"Here it is {holds}:")
        print_position(position, marks)
    print_text("* a mine in this layout   - no mine", "dim")


def _framed(position: Position, cell: Cell, frame: str, style: str) -> Mark:
    return Mark(frame[0] + plain_mark(position, cell).text.replace(".", "0") + frame[1], style)


def _surroundings(position: Position, cells: Collection[Cell]) -> tuple[range, range]:
    """The rows and columns that span `cells` and their neighbours."""
    near = [*cells, *(other for cell in cells for other in position.grid.neighbours(cell))]
    return _span(row for row, _ in near), _span(column for _, column in near)


def _span(numbers: Iterable[int]) -> range:
    ordered = sorted(numbers)
    return range(ordered[0], ordered[-1] + 1)
