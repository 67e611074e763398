"""Steps as they are shown: those of one pattern together, each beside the part of the board that it is about."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from cspmine.analysis.results import Pattern, Step, Technique
from cspmine.board.grid import Cell, Grid

GROUP_LETTERS = "ABCDE"  # F would pass for a flag


class Passage(NamedTuple):
    """A step, with those that continue its pattern. The fields are as in `Step`."""

    technique: Technique
    pattern: Pattern | None
    clues: tuple[Cell, ...]
    safe: tuple[Cell, ...]
    mined: tuple[Cell, ...]
    groups: tuple[tuple[Cell, ...], ...]
    text: str
    caption: str

    @property
    def letters(self) -> dict[Cell, str]:
        """The letters of the groups that each cell is in."""
        letters: dict[Cell, str] = {}
        for letter, group in zip(GROUP_LETTERS, self.groups, strict=False):
            letters |= {cell: letters.get(cell, "") + letter for cell in group}
        return letters

    def excerpt(self, grid: Grid) -> tuple[range, range]:
        return excerpt(grid, self.clues + self.safe + self.mined)


def passages(steps: Iterable[Step]) -> Iterator[Passage]:
    run: list[Step] = []
    for step in steps:
        if run and (step.groups or not step.continues):  # letters are good for one step
            yield _joined(run)
            run = []
        run.append(step)
    if run:
        yield _joined(run)


def excerpt(grid: Grid, centres: Collection[Cell]) -> tuple[range, range]:
    """The rows and columns that span some cells and their neighbours."""
    cells = [*centres, *(near for cell in centres for near in grid.neighbours(cell))]
    rows, columns = zip(*cells, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _joined(steps: list[Step]) -> Passage:
    return Passage(
        steps[0].technique,
        steps[0].pattern,
        tuple(sorted({cell for step in steps for cell in step.clues})),
        tuple(sorted(cell for step in steps for cell in step.safe)),
        tuple(sorted(cell for step in steps for cell in step.mined)),
        steps[0].groups,
        " ".join(step.text for step in steps),
        " ".join(step.caption or step.text for step in steps),  # the first release's pickles have no caption
    )
