"""What a picture of a position, an analysis or an explanation has to show, apart from how it looks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cspmine.analysis.flag_text import flag_caveat
from cspmine.base.errors import LimitError
from cspmine.board.grid import Cell, cell_name
from cspmine.board.position import Position
from cspmine.reasoning.wording.passages import Passage, counted_by, excerpt, passages
from cspmine.render.titles import size_words

if TYPE_CHECKING:
    from cspmine.analysis.analyze import Analysis
    from cspmine.analysis.probabilities import Probabilities
    from cspmine.analysis.results import Conflict
    from cspmine.reasoning.explain import Explanation

_MOST_STEPS = 12


@dataclass(frozen=True)
class Panel:
    """One board with its marks. `placed` holds the mines of an example layout, which are not forced.

    `window` is the rows and columns to show, if not all. `known` says which cells earlier steps proved to be mines.
    """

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
    letters: Mapping[Cell, str] = field(default_factory=dict)
    known: Mapping[Cell, bool] = field(default_factory=dict)
    differing: Collection[Cell] = ()
    window: tuple[range, range] | None = None
    clicked: Collection[Cell] = ()
    advised: Collection[Cell] = ()
    ruled: Collection[Cell] = ()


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
        lifted_flags=position.covered.intersection(analysis.flags or ()),
    )
    paragraphs = [f"Forced cells: {len(analysis.safe)} safe, {len(analysis.mined)} mined."]
    if analysis.method == "approx":
        paragraphs.append("A chance marked ~ is an estimate.")
    if position.mines is None:
        paragraphs.append(f"Chances need the {'whole board' if position.cut else 'mine total'}.")
    if caveat := flag_caveat(analysis.flags, analysis.safe_if_flags):
        paragraphs.append(caveat)
    if analysis.limit:
        paragraphs.append(f"The answer is incomplete: {LimitError(analysis.limit)}.")
    return Scene(_title(position), (panel,), (" ".join(paragraphs),))


def explanation_scene(explanation: Explanation) -> Scene:
    position = explanation.position
    if explanation.conflict:
        return _conflict_scene(position, explanation.conflict, others=len(explanation.conflicts) - 1)
    if explanation.cell is not None and explanation.layouts:
        return _disagreement_scene(position, explanation.cell, explanation.layouts)
    shown = list(passages(explanation.steps + explanation.sequel))
    numbered = list(enumerate(shown, 1)) if len(shown) > 1 else []
    whole = Panel(
        position,
        safe={cell for passage in shown for cell in passage.safe},
        mined={cell for passage in shown for cell in passage.mined},
        reasons={cell for passage in shown for cell in passage.clues},
        asked=() if explanation.cell is None else (explanation.cell,),
        step_numbers={cell: number for number, passage in numbered for cell in (*passage.safe, *passage.mined)},
        lifted_flags=position.covered.intersection(explanation.flags or ()),
        letters=shown[0].letters if len(shown) == 1 else {},
        ruled=shown[0].ruled if len(shown) == 1 else (),
    )
    paragraphs = [] if numbered else [passage.caption for passage in shown]
    if len(shown) > _MOST_STEPS:
        paragraphs.append(f"These are the first {_MOST_STEPS} of {len(shown)} steps.")
    if explanation.limit:
        paragraphs.append(f"The answer is incomplete: {LimitError(explanation.limit)}.")
    elif not shown:
        paragraphs.append("No cell is forced.")
    if caveat := flag_caveat(explanation.flags, explanation.safe_if_flags):
        paragraphs.append(caveat)
    return Scene(_title(position), (whole, *_excerpts(position, numbered[:_MOST_STEPS])), tuple(paragraphs))


def _excerpts(position: Position, numbered: list[tuple[int, Passage]]) -> Iterator[Panel]:
    known: dict[Cell, bool] = {}
    for number, passage in numbered:
        yield Panel(
            position,
            f"{number}. {passage.caption}",
            passage.safe,
            passage.mined,
            reasons=passage.clues,
            letters=passage.letters,
            known=known,
            ruled=passage.ruled,
            window=passage.excerpt(position),
        )
        known = known | dict.fromkeys(passage.safe, False) | dict.fromkeys(passage.mined, True)


def _disagreement_scene(position: Position, cell: Cell, layouts: tuple[frozenset[Cell], frozenset[Cell]]) -> Scene:
    name, differing = cell_name(cell), layouts[0] ^ layouts[1]
    panels = tuple(
        Panel(
            position,
            f"A layout in which {name} is {content}",
            placed=layout - position.flags,
            asked=(cell,),
            differing=differing - {cell},
            window=excerpt(position, differing),
        )
        for content, layout in zip(("a mine", "safe"), layouts, strict=True)
    )
    return Scene(
        _title(position),
        panels,
        (f"Both layouts fit, so {name} is not forced.", "Everywhere else the two are the same."),
    )


def _conflict_scene(position: Position, conflict: Conflict, others: int = 0) -> Scene:
    shaded = {near for clue in conflict.clues for near in counted_by(position, clue)} & (
        position.covered | position.flags
    )
    ruled = {cell for rule in conflict.rules for cell in rule.cells}
    panel = Panel(position, culprits={*conflict.clues, *conflict.flags}, shaded=shaded, ruled=ruled)
    more = (f"This is one of {others + 1} conflicts found.",) if others else ()
    return Scene(f"{_title(position)}: impossible", (panel,), (conflict.text, *more))


def _title(position: Position) -> str:
    total = {None: "mine total unknown", 1: "1 mine"}.get(position.mines, f"{position.mines} mines")
    return f"{size_words(position.grid)}, {total}"
