"""Steps as they are shown: those of one pattern together, each beside the part of the board that it is about."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from cspmine.analysis.results import Pattern, Step, Technique
from cspmine.board.grid import Cell, cell_list
from cspmine.board.position import Position
from cspmine.board.variants.rule import cells_in
from cspmine.model.problem import Citation

GROUP_LETTERS = "ABCDE"  # F would pass for a flag
_MOST_OBVIOUS = 5  # steps that are told one by one on the way to a count of the mines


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
    rules: tuple[Citation, ...] = ()

    @property
    def letters(self) -> dict[Cell, str]:
        """The letters of the groups that each cell is in."""
        letters: dict[Cell, str] = {}
        for letter, group in zip(GROUP_LETTERS, self.groups, strict=False):
            letters |= {cell: letters.get(cell, "") + letter for cell in group}
        return letters

    @property
    def ruled(self) -> set[Cell]:
        """The cells of the rules that it uses."""
        return {cell for rule in self.rules for cell in rule.cells}

    def excerpt(self, position: Position) -> tuple[range, range]:
        return excerpt(position, self.clues + self.safe + self.mined, self.rules)


def passages(steps: Iterable[Step]) -> Iterator[Passage]:
    runs: list[list[Step]] = []
    for step in steps:
        if runs and step.continues and not step.groups:  # letters are good for one step
            runs[-1].append(step)
        else:
            runs.append([step])
    groups = [list(group) for _, group in groupby(map(_joined, runs), _is_obvious)]
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        if len(group) > _MOST_OBVIOUS and _is_obvious(group[0]) and following and following[0].technique == "total":
            mined = tuple(sorted(cell for passage in group for cell in passage.mined))
            clues = tuple(sorted(cell for passage in group for cell in passage.clues))
            text = f"First count off {len(mined)} mines that single clues show"
            yield Passage("count", None, clues, (), mined, (), f"{text}: {cell_list(mined)}.", f"{text}, as marked.")
        else:
            yield from group


def _is_obvious(passage: Passage) -> bool:
    return passage.technique == "count" and not passage.safe and not passage.rules


def excerpt(position: Position, centres: Collection[Cell], rules: Collection[Citation] = ()) -> tuple[range, range]:
    """The rows and columns that span some cells, all that they count, and the cells of some rules."""
    grid = position.grid
    cells = [*centres, *(near for cell in centres for near in counted_by(position, cell))]
    cells += [cell for rule in rules for cell in rule.cells or grid.cells]
    rows, columns = zip(*map(grid.place, cells), strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def counted_by(position: Position, cell: Cell) -> list[Cell]:
    """The cells that a clue is about. For any other cell, its neighbours."""
    grid = position.grid
    if position.has_plain_clues or (clue := position.clue_at(grid.index(cell))) is None:
        return grid.neighbours(cell)
    return list(map(grid.cell, cells_in((clue.rule or position.clue_rule).read_by(grid, cell))))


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
        tuple(rule for step in steps for rule in step.rules),
    )
