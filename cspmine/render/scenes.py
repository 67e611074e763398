"""What a picture of a position, an analysis or an explanation has to show, apart from how it looks."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import COVERED, FLAG, Position

if TYPE_CHECKING:
    from cspmine.analysis.analyze import Analysis
    from cspmine.analysis.probabilities import Probabilities
    from cspmine.analysis.results import Conflict
    from cspmine.reasoning.explain import Explanation

_MOST_STEP_TEXTS = 12


@dataclass(frozen=True)
class Panel:
    """One board with its marks. `placed` holds the mines of an example layout, which are not forced."""

    position: Position
    heading: str = ""
    safe: Collection[Cell] = ()
    mined: Collection[Cell] = ()
    undecided: Collection[Cell] = ()
    placed: Collection[Cell] = ()
    chances: Probabilities | None = None
    culprits: Collection[Cell] = ()
    shaded: Collection[Cell] = ()
    reasons: Collection[Cell] = ()
    asked: Collection[Cell] = ()
    lifted_flags: Collection[Cell] = ()
    step_numbers: Mapping[Cell, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    title: str
    panels: tuple[Panel, ...]
    paragraphs: tuple[str, ...] = ()


def position_scene(position: Position) -> Scene:
    return Scene(_title(position), (Panel(position),))


def analysis_scene(analysis: Analysis) -> Scene:
    position = analysis.position
    if analysis.conflict:
        return _conflict_scene(position, analysis.conflict)
    panel = Panel(
        position,
        safe=analysis.safe,
        mined=analysis.mined,
        undecided=analysis.undecided,
        chances=analysis.probabilities,
        lifted_flags=analysis.flags or (),
    )
    paragraphs = [f"Forced cells: {len(analysis.safe)} safe, {len(analysis.mined)} mined."]
    if analysis.method == "approx":
        paragraphs.append("A chance marked ~ is an estimate.")
    if position.mines is None:
        paragraphs.append("Chances need the mine total.")
    if analysis.limit:
        paragraphs.append(f"The answer is incomplete: {LimitError(analysis.limit)}.")
    return Scene(_title(position), (panel,), (" ".join(paragraphs),))


def explanation_scene(explanation: Explanation) -> Scene:
    position, steps = explanation.position, explanation.steps
    if explanation.conflict:
        return _conflict_scene(position, explanation.conflict, others=len(explanation.conflicts) - 1)
    asked = () if explanation.cell is None else (explanation.cell,)
    if explanation.cell is not None and explanation.layouts:
        name = cell_name(explanation.cell)
        panels = tuple(
            Panel(position, f"A layout in which {name} is {content}", placed=layout - position.flags, asked=asked)
            for content, layout in zip(("a mine", "safe"), explanation.layouts, strict=True)
        )
        return Scene(_title(position), panels, (f"Both layouts fit, so {name} is not forced.",))
    numbered = list(enumerate(steps, 1)) if len(steps) > 1 else []
    panel = Panel(
        position,
        safe={cell for step in steps for cell in step.safe},
        mined={cell for step in steps for cell in step.mined},
        reasons={cell for step in steps for cell in step.clues},
        asked=asked,
        step_numbers={cell: number for number, step in numbered for cell in (*step.safe, *step.mined)},
    )
    paragraphs = [f"{number}. {step.text}" for number, step in numbered[:_MOST_STEP_TEXTS]] or [s.text for s in steps]
    if len(steps) > _MOST_STEP_TEXTS:
        paragraphs.append(f"These are the first {_MOST_STEP_TEXTS} of {len(steps)} steps.")
    if explanation.limit:
        paragraphs.append(f"The answer is incomplete: {LimitError(explanation.limit)}.")
    return Scene(_title(position), (panel,), tuple(paragraphs) or ("No cell is forced.",))


def _conflict_scene(position: Position, conflict: Conflict, others: int = 0) -> Scene:
    grid = position.grid
    near = {index for clue in conflict.clues for index in grid.adjacency[grid.index(clue)]}
    shaded = {grid.cell(index) for index in near if position.codes[index] in (COVERED, FLAG)}
    panel = Panel(position, culprits={*conflict.clues, *conflict.flags}, shaded=shaded)
    more = (f"This is one of {others + 1} conflicts found.",) if others else ()
    return Scene(f"{_title(position)}: impossible", (panel,), (conflict.text, *more))


def _title(position: Position) -> str:
    total = {None: "mine total unknown", 1: "1 mine"}.get(position.mines, f"{position.mines} mines")
    return f"{position.width}x{position.height}{' torus' * position.grid.torus}, {total}"
