"""Every place where a drill's pattern stands, since a player may find any of them."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from cspmine.analysis.forced import forced_cells
from cspmine.analysis.results import Pattern, Step
from cspmine.base.budget import UNTIMED, Meter
from cspmine.board.grid import Cell
from cspmine.board.position import Position
from cspmine.drills.likely_positions import corner_triples
from cspmine.reasoning.deduction.rounds import Deducer
from cspmine.reasoning.explain import explain
from cspmine.reasoning.patterns import sight


class Answer(NamedTuple):
    """The pattern in one place. To have found it, a player must mark the `needed` cells, which it is known for."""

    steps: tuple[Step, ...]
    needed: frozenset[Cell]

    @property
    def safe(self) -> frozenset[Cell]:
        return settled(self.steps, "safe")

    @property
    def mined(self) -> frozenset[Cell]:
        return settled(self.steps, "mined")

    def to_dict(self) -> dict[str, Any]:
        return {"safe": sorted(self.safe), "mined": sorted(self.mined), "needed": sorted(self.needed)}


def settled(steps: tuple[Step, ...], kind: Literal["safe", "mined"]) -> frozenset[Cell]:
    return frozenset(cell for step in steps for cell in getattr(step, kind))


def answers_to(position: Position, pattern: Pattern, first: tuple[Step, ...]) -> tuple[Answer, ...]:
    """`first` holds the steps of one answer, which stays the first."""
    others = _long_ways(position) if pattern in ("chain", "mine counting") else _shapes(position, pattern)
    answers: dict[frozenset[Cell], Answer] = {}
    for steps in (first, *others):
        if steps and steps[0].pattern == pattern:
            needed = _needed(position, pattern, steps)
            answers.setdefault(needed, Answer(steps, needed))
    return tuple(answers.values())


def _shapes(position: Position, pattern: Pattern) -> Iterator[tuple[Step, ...]]:
    """The steps of each sighting, found by hiding every clue but its own."""
    grid, knowledge = position.grid, Deducer(position, Meter(UNTIMED)).knowledge
    pairs = [pair for clue, cells in knowledge.cells.items() if cells for pair in knowledge.by_pairs(clue)]
    sightings = [sight(grid, knowledge, deduction) for deduction in (*pairs, *corner_triples(knowledge))]
    for clues in sorted({tuple(sorted(each.clues)) for each in sightings if each and each.name == pattern}):
        hidden = {cell: "S" for cell in position.clues if grid.index(cell) not in clues}
        explanation = explain(position.with_cells(hidden).with_mines(None), flags="trust", budget=UNTIMED)
        yield explanation.steps + explanation.sequel


def _long_ways(position: Position) -> Iterator[tuple[Step, ...]]:
    """These patterns have no shape to look for, so take the first step towards each forced cell."""
    forced = forced_cells(position, flags="trust", budget=UNTIMED)
    for cell in sorted(forced.safe | forced.mined):
        yield explain(position, cell, flags="trust", budget=UNTIMED).steps[:1]


def _needed(position: Position, pattern: Pattern, steps: tuple[Step, ...]) -> frozenset[Cell]:
    safe, mined = settled(steps, "safe"), settled(steps, "mined")
    if pattern in ("1-2", "1-3-1 corner"):
        return mined
    if pattern == "2-2-2 corner":
        return safe
    if pattern in ("1-2-1", "1-2-2-1"):  # the wall beside the clues
        clues = {clue for step in steps for clue in step.clues}
        twos = sorted(clues)[1:-1]
        return (safe | mined).intersection(near for two in twos for near in position.grid.neighbours(two))
    return safe | mined
